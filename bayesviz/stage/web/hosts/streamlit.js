// The stage as Streamlit components. Python calls each export by name, again at every run and change of theme.
import { forgetWithOtherTab } from "../data/forget.js";
import { h } from "../dom.js";
import { showCover } from "../figure/cover.js";
import { namesMyFile } from "../link/files.js";
import { requestFor, shareable } from "../link/requests.js";
import { myFiles, myPlaces } from "../link/storage.js";
import { same, withLanguage } from "../link/values.js";
import { vault } from "../link/vault.js";
import { Stage } from "../stage.js";
import { Editor } from "../teaching/editor.js";
import { guideLink, progressLink } from "../teaching/guide.js";
import { useWords } from "../words.js";
import { addressValues, isAt, writeAddress } from "./address.js";
import { callsTo, written } from "./calls.js";
import { languageMenu, overdueChoice } from "./language-menu.js";
import { loadPlotly } from "./plotly.js";

/** @import { Told } from "../teaching/guide.js" */
/** @import { Plotly } from "../figure/axes.js" */
/** @import { Page } from "../figure/unpack.js" */
/** @import { Cause } from "../link/link.js" */
/** @import { Server } from "./calls.js" */
/** @import { Carry } from "./streamlit-loader.js" */
/**
 * @template Data
 * @typedef {{ data: Data, parentElement: Element, setTriggerValue(name: string, value: unknown): void }} Component
 */
/** @typedef {{ setup: Protocol.Setup, build: string, course: string, address: string }} Run */

const HEARTBEAT = 25_000; // ms between pings, without which the server drops the visitor's files

/** @type {Stage | Editor | undefined} */
let current;
/** @type {Component<Run> | undefined} The latest call for it. */
let mounted;
/** @type {Server | undefined} */
let server;
/** @type {Protocol.Query} What the address held when the stage last read or wrote it. */
let known = {};
/** @type {Promise<Plotly> | undefined} */
let plotly;

const shownLink = () => (current instanceof Stage && current.root.isConnected ? current.link : null);

/** @param {Run} run @param {Carry} carry @returns {Server} */
function serverOf({ build, course, setup }, carry) {
  /** @type {Server["publicForm"]} */
  function publicForm(kind, details) {
    if (namesMyFile(details)) return null;
    if (kind === "page") return shareable(/** @type {Protocol.PageRequest} */ (details), shownLink()?.page);
    return kind === "sweep" ? details : null;
  }
  // The address holds the visitor's settings, and the tab their files, so a reload loses nothing.
  const onNewBuild = () => shownLink()?.whenSettled(() => location.reload());
  return { carry, build, query: { lang: setup.language, course }, publicForm, onNewBuild };
}

// Whether this is a call for another element or language than the last. If so, the part has to be built anew.
/** @param {Component<Run>} component */
function isNew(component) {
  const before = mounted;
  mounted = component;
  return (
    before?.parentElement !== component.parentElement || before.data.setup.language !== component.data.setup.language
  );
}

// Streamlit also cleans up after a call that a newer one has overtaken, while the part is still in use.
const closeIfGone = () => current?.root.isConnected || current?.close();

/** @param {Component<Run>} component @param {Carry} carry */
export function stage(component, carry) {
  if (isNew(component)) openStage(component, serverOf(component.data, carry));
  else if (current instanceof Stage) current.restyle();
  followAddress();
  return closeIfGone;
}

/** @param {Component<Run>} component @param {Server} next */
async function openStage({ parentElement: parent, data: { setup, address } }, next) {
  server = next;
  const [call, values] = [callsTo(next), addressValues()];
  const before = current instanceof Stage && parent.contains(current.root) ? current : null;
  // The stage in another language stays at work until this one has its page.
  const first = before && (await call("page", { ...requestFor({ values, base: null }), address }));
  if (server !== next) return;
  const handOverTo = before?.handOver();
  current?.close();
  parent.replaceChildren();

  /** @param {Page} page @param {Cause} cause */
  function onSettle(page, cause) {
    const { lesson, values } = page;
    if (lesson && !page.turns)
      myPlaces.write([...myPlaces.read().filter(([other]) => other !== lesson), [lesson, values]]);
    // A lecture's scene keeps the short address by which it was opened.
    if (!isAt(address) || same(values, addressValues()) || (cause === "address" && page.cue)) return;
    writeAddress(values, cause === "step");
    known = values;
  }

  // Plotly is most of a first visit's bytes, so it waits for the first picture.
  const fetchPlotly = () => next.carry({ address: `./_bayesviz/${next.build}/plotly.js`, body: null, prefetch: false });
  /** @type {Promise<Plotly>} */
  const later = Promise.resolve().then(async () => {
    await new Promise((resolve) => made.link.whenSettled(resolve));
    plotly ??= fetchPlotly().then(loadPlotly);
    return plotly;
  });
  const can = { edit: true, share: true };
  const made = new Stage(parent, { setup, plotly: plotly ?? later, call, address, onSettle, can, keys: window });
  current = made;
  known = addressValues();
  made.link.follow(values, first && "page" in first ? first : undefined);
  handOverTo?.(made);
}

/** @param {Component<Run & { editing: Protocol.Editing, problem: string }>} component @param {Carry} carry */
export function editor(component, carry) {
  const { parentElement: parent, data } = component;
  if (!isNew(component)) return closeIfGone;
  current?.close();
  parent.replaceChildren();
  server = serverOf(data, carry);
  current = new Editor(parent, { setup: data.setup, call: callsTo(server) }, data.editing);
  current.report(data.problem);
  current.show();
  return closeIfGone;
}

/** @param {Component<{ setup: Protocol.Setup, frame: string }>} component */
export function cover({ parentElement, data }) {
  const card = parentElement.querySelector(".bv-cover") ?? parentElement.appendChild(h(".bv-cover"));
  showCover(card, data.frame, data.setup);
}

/** @param {Component<{ setup: Protocol.Setup, stories: Told[] }>} component */
export function guide({ parentElement, data }) {
  useWords(data.setup);
  parentElement.replaceChildren(guideLink(data.stories));
}

/** @param {Component<{ setup: Protocol.Setup, story: Told }>} component */
export function progress({ parentElement, data }) {
  useWords(data.setup);
  parentElement.replaceChildren(progressLink(data.story));
}

/** @param {Component<Protocol.Surroundings>} component */
export function page({ parentElement, data, setTriggerValue }) {
  document.documentElement.lang = data.language;
  if (overdueChoice(data)) return setTriggerValue("choice", overdueChoice(data));
  if (parentElement.querySelector("select")?.ariaLabel === data.label) return; // It may be open.
  parentElement.replaceChildren(languageMenu(data));
}

// After Back or Forward, or a link to the page that is open.
function followAddress() {
  const link = shownLink();
  if (!link || !isAt(link.address) || same(known, addressValues())) return;
  known = addressValues();
  link.follow(known);
}

// Streamlit's dialog on a lost connection would lock the page, while the lead slider needs no server.
function dismissConnectionError() {
  const closer = document.querySelector("[data-testid=stDialog] button");
  if (!(closer instanceof HTMLElement) || !current?.root.isConnected) return;
  if (document.querySelector("[data-test-connection-state=CONNECTED]")) return;
  closer.click();
  (current instanceof Stage ? current.link : current.channel).check();
}

// Another page opens with what this one was left at, so a link to it waits for a change that is still on its way.
/** @param {MouseEvent} event */
function delayPageLink(event) {
  const anchor = event.target instanceof Element && event.target.closest("[data-testid=stPageLink-NavLink]");
  const link = shownLink();
  if (!(anchor instanceof HTMLElement) || !link?.page || link.settled || link.lost) return;
  event.preventDefault();
  event.stopPropagation();
  link.whenPressed(() => anchor.click());
}

// The stage's links to other pages load them afresh, so they have to name the language.
/** @param {Event} event */
function carryLanguage({ target }) {
  const anchor = target instanceof Element && target.closest(".bv a, a.bv-guide, a.bv-progress");
  if (anchor instanceof HTMLAnchorElement && anchor.href && anchor.origin === location.origin) {
    anchor.href = withLanguage(anchor.href);
  }
}

function reloadLecture() {
  if (current instanceof Editor && current.root.isConnected) current.reload();
}

// The server keeps copies of the visitor's files only for as long as it hears from them.
/** @param {"ping" | "leave"} kind */
function tellServer(kind) {
  if (!server || !Object.keys(myFiles.read().keys).length) return;
  const call = written(server, kind, {});
  if (kind === "leave") navigator.sendBeacon(call.address, new Blob([call.body ?? ""], { type: "application/json" }));
  else server.carry({ ...call, prefetch: false }, AbortSignal.timeout(HEARTBEAT)).catch(() => {});
}

new MutationObserver(dismissConnectionError).observe(document.body, { childList: true });
setInterval(tellServer, HEARTBEAT, "ping");
addEventListener("pagehide", () => tellServer("leave"));
addEventListener("click", delayPageLink, true);
for (const kind of ["pointerdown", "click"]) addEventListener(kind, carryLanguage, true);
addEventListener("popstate", followAddress);
addEventListener("storage", reloadLecture);
addEventListener("pageshow", reloadLecture);
addEventListener("storage", forgetWithOtherTab);
vault.start();
