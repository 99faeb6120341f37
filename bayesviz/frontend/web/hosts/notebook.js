// Runs the frontend in a notebook's cell, with the kernel answering its calls.
import { decompress } from "../bytes.js";
import { h } from "../dom.js";
import { Frontend } from "../frontend.js";
import { say } from "../i18n.js";
import { isSlide } from "../state/values.js";
import { fileCache } from "../storage/file-cache.js";
import { randomId } from "../utils.js";
import { createCaller } from "./calls.js";
import { loadPlotly } from "./plotly.js";

/** @import { Model } from "./notebook-loader.js" */

// Each cell has its own copy of these modules. They share one Plotly, which is kept on `window` under this key.
const PLOTLY_KEY = Symbol.for("bayesviz Plotly");

fileCache.start();

// Jupyter would act on our keys: an arrow moves to the next cell, "dd" deletes this one, and Shift+Enter reruns it.
/** @param {KeyboardEvent} event */
function hideKeyFromJupyter(event) {
  const saves = event.key === "s" && (event.ctrlKey || event.metaKey);
  if (!saves) event.stopPropagation();
}

export class Cell {
  element = h(".bv-cell", { onkeydown: hideKeyFromJupyter });
  // Restyling waits a frame: JupyterLab hides everything while it changes theme, and a hidden figure has no size.
  themeObserver = new MutationObserver(() => requestAnimationFrame(() => this.frontend?.restyle()));
  /** @type {Map<string, (body: Promise<ArrayBuffer>) => void>} The `resolve` of each unanswered call, by its id. */
  pendingCalls = new Map();
  /** @type {Frontend | undefined} */
  frontend = undefined;

  /**
   * @param {HTMLElement} parent @param {Model} model @param {string} output @param {Protocol.FrontendCode} code
   * @param {Protocol.CellState} state @param {string} style
   */
  constructor(parent, model, output, { build, setup }, state, style) {
    this.model = model;
    this.output = output; // A random id. One widget may be shown in the outputs of several cells.
    this.setup = setup;
    this.resetValues = state.reset_values;
    const query = { lang: setup.language };
    // No call is marked as public (safe to share), since the kernel holds files that the browser does not know of.
    this.call = createCaller({ transport: this.transport, build, query, publicDetailsOf: () => null });
    parent.replaceChildren(h("style", style), this.element);
    this.themeObserver.observe(document.body, { attributes: true });
    /** @type {Promise<Plotly>} */
    this.plotly = Reflect.get(window, PLOTLY_KEY) ?? this.fetchPlotly(build);
    this.show(state);
  }

  /** @param {string} build an id of this version of the code */
  async fetchPlotly(build) {
    const source = await this.transport({ url: `${build}/plotly.js`, body: null, prefetch: false });
    const plotly = await loadPlotly(source);
    Reflect.set(window, PLOTLY_KEY, Promise.resolve(plotly));
    return plotly;
  }

  /** @type {import("./streamlit-loader.js").Transport} */
  transport = (call, signal) =>
    new Promise((resolve, reject) => {
      const id = randomId();
      this.pendingCalls.set(id, resolve);
      signal?.addEventListener("abort", () => reject(signal.reason));
      this.send({ kind: "call", output: this.output, call: { id, ...call } });
    });

  /** @param {Protocol.MessageFromCell} message */
  send(message) {
    try {
      this.model.send(message);
    } catch {
      // The kernel has gone. network/channel.js will notice that there is no answer, and report an outage.
    }
  }

  /** @param {Protocol.MessageToCell} message @param {DataView<ArrayBuffer>} buffer */
  onMessage({ kind, output, state, id = "" }, buffer) {
    // "moved" says that the settings were changed elsewhere, such as in another output of this widget.
    if (kind === "moved" && output !== this.output && state) this.show(state);
    this.pendingCalls.get(id)?.(decompress(buffer, "gzip").arrayBuffer());
    this.pendingCalls.delete(id);
  }

  /** @param {Protocol.CellState} state */
  show({ lesson, values, reset_values: resetValues }) {
    this.resetValues = resetValues;
    // Another lesson gets a new frontend, since Undo cannot lead from one lesson to another.
    if (!this.frontend || lesson !== this.frontend.state.slug) this.frontend = this.newFrontend(lesson);
    this.frontend.state.followAddress(values);
  }

  /** @param {string} slug @returns {Frontend} */
  newFrontend(slug) {
    const { setup, plotly, call, output } = this;
    const outageMessage = say("The kernel is busy, or gone. After a restart, run this cell again.");
    /** @type {PageState["onConfirmed"]} */
    const onConfirmed = (page, cause) => {
      if (!isSlide(page)) page.reset_values = this.resetValues; // A slide keeps its own values for Reset.
      // The kernel is told of the user's changes. The cause "url" means that the values came from it, through `show`.
      if (cause !== "url") this.send({ kind: "settled", output, values: page.values });
    };
    this.frontend?.close();
    this.element.replaceChildren();
    return new Frontend(this.element, { setup, plotly, call, slug, onConfirmed, kind: "notebook", outageMessage });
  }

  close() {
    this.themeObserver.disconnect();
    this.frontend?.close();
  }
}
