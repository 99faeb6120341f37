// The frontend in a notebook's cell. The kernel answers its calls.
import { inflated } from "../bytes.js";
import { h } from "../dom.js";
import { Frontend } from "../frontend.js";
import { token } from "../link/channel.js";
import { fileCache } from "../link/file-cache.js";
import { say } from "../words.js";
import { callsTo } from "./calls.js";
import { loadPlotly } from "./plotly.js";

/** @import { Plotly } from "../figure/axes.js" */
/** @import { Model } from "./notebook-loader.js" */

const SHARED = Symbol.for("bayesviz Plotly"); // each cell has its own copy of these modules, but one Plotly serves all
const can = { edit: true, share: false };

fileCache.start();

// To Jupyter, an arrow means the next cell, “dd” deletes this one, and Shift+Enter would run it and so start afresh.
/** @param {KeyboardEvent} event */
function keepKey(event) {
  const saves = event.key === "s" && (event.ctrlKey || event.metaKey);
  if (!saves) event.stopPropagation();
}

export class Cell {
  element = h(".bv-cell", { onkeydown: keepKey });
  // JupyterLab hides everything for a moment as it changes its theme, and a hidden figure has no size.
  theme = new MutationObserver(() => requestAnimationFrame(() => this.frontend?.restyle()));
  /** @type {Map<string, (body: Promise<ArrayBuffer>) => void>} For each call that awaits its answer. */
  open = new Map();
  /** @type {Frontend | undefined} */
  frontend = undefined;

  /**
   * @param {HTMLElement} parent @param {Model} model @param {string} output @param {Protocol.Code} code
   * @param {Protocol.Shown} shown @param {string} style
   */
  constructor(parent, model, output, { build, setup }, shown, style) {
    this.model = model;
    this.output = output;
    this.setup = setup;
    this.reset = shown.reset;
    // The kernel holds the files, so each call must name its visitor.
    this.call = callsTo({ carry: this.carry, build, query: { lang: setup.language }, publicForm: () => null });
    parent.replaceChildren(h("style", {}, style), this.element);
    this.theme.observe(document.body, { attributes: true });
    /** @type {Promise<Plotly>} */
    this.plotly = Reflect.get(window, SHARED) ?? this.fetchPlotly(build);
    this.show(shown);
  }

  /** @param {string} build */
  async fetchPlotly(build) {
    const plotly = await loadPlotly(await this.carry({ address: `${build}/plotly.js`, body: null, prefetch: false }));
    Reflect.set(window, SHARED, Promise.resolve(plotly));
    return plotly;
  }

  /** @type {import("./streamlit-loader.js").Carry} */
  carry = (call, signal) =>
    new Promise((resolve, reject) => {
      const id = token();
      this.open.set(id, resolve);
      signal?.addEventListener("abort", () => reject(signal.reason));
      this.send({ kind: "call", output: this.output, call: { id, ...call } });
    });

  /** @param {Protocol.FromCell} message */
  send(message) {
    try {
      this.model.send(message);
    } catch {
      // The kernel has gone, as the silence will tell.
    }
  }

  /** @param {Protocol.ToCell} message @param {DataView<ArrayBuffer>} buffer */
  hear({ kind, output, shown, id = "" }, buffer) {
    if (kind === "moved" && output !== this.output && shown) this.show(shown);
    this.open.get(id)?.(inflated(buffer, "gzip").arrayBuffer());
    this.open.delete(id);
  }

  /** @param {Protocol.Shown} shown */
  show({ lesson, values, reset }) {
    this.reset = reset;
    // Another lesson gets a new frontend, since Undo cannot lead from one to the other.
    if (!this.frontend || lesson !== this.frontend.link.address) this.frontend = this.newFrontend(lesson);
    this.frontend.link.follow(values);
  }

  /** @param {string} address @returns {Frontend} */
  newFrontend(address) {
    const { setup, plotly, output } = this;
    const outage = say("The kernel is busy, or gone. After a restart, run this cell again.");
    /** @type {Frontend["link"]["onSettle"]} */
    const onSettle = (page, cause) => {
      if (!page.adjacent) page.reset = this.reset;
      if (cause !== "address") this.send({ kind: "settled", output, values: page.values });
    };
    this.frontend?.close();
    this.element.replaceChildren();
    return new Frontend(this.element, { setup, plotly, call: this.call, address, onSettle, can, outage });
  }

  close() {
    this.theme.disconnect();
    this.frontend?.close();
  }
}
