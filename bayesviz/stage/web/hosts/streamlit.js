// The stage as Streamlit components. Python calls each export by name, again at every run and change of theme.
import { forgetWithOtherTab } from "../data/forget.js";
import { h } from "../dom.js";
import { showCover } from "../figure/cover.js";
import { myPlaces } from "../link/storage.js";
import { same, withLanguage } from "../link/values.js";
import { vault } from "../link/vault.js";
import { Stage } from "../stage.js";
import { Editor } from "../teaching/editor.js";
import { guideLink, progressLink } from "../teaching/guide.js";
import { useWords } from "../words.js";
import { browsing } from "./history.js";
import { languageMenu, overdueChoice } from "./language-menu.js";
import { loadPlotly } from "./plotly.js";

/** @import { Told } from "../teaching/guide.js" */
/** @import { Plotly } from "../figure/axes.js" */
/**
 * @template Data
 * @typedef {{ data: Data, parentElement: Element, setTriggerValue(name: string, value: unknown): void }} Component
 */
/** @typedef {{ setup: Protocol.Setup, reply: Protocol.Reply, run: string, address: string }} Run */
/** @typedef {Stage | Editor} Part */

const REDRAW = 100; // ms for Streamlit to renew the rest of the page
const RETRY = 2000; // ms before a file that did not load is fetched again
const HOSTS_OWN = ["lang", "embed", "embed_options"]; // names in an address that are no settings

/** @type {WeakMap<Element, { part: Part, component: Component<Run> }>} With the latest call for each. */
const mounted = new WeakMap();
/** @type {Part | undefined} */
let current;
let address = ""; // of the page that it stands on
/** @type {Promise<Plotly> | undefined} */
let plotly;
/** @type {(choice: Protocol.LanguageChoice) => void} By the latest call. */
let chooseLanguage;
/** @type {Protocol.LanguageChoice | null} A choice in the menu, until the stage is in that language. */
let awaitedChoice = null;

/** @template T @param {() => Promise<T>} load */
async function untilLoaded(load) {
  while (true) {
    try {
      return await load();
    } catch {
      await new Promise((resume) => setTimeout(resume, RETRY));
    }
  }
}

/** @param {string} address */
function preloadPlotly(address) {
  plotly ??= untilLoaded(() => loadPlotly(address));
  return plotly;
}

/** @param {Component<Run>} component @param {(send: (request: Protocol.Request) => void) => Part} build */
function mount(component, build) {
  const { parentElement: parent, data } = component;
  let before = mounted.get(parent);
  const replaced = before?.component.data.setup.language === data.setup.language ? null : before?.part;
  const handOverTo = replaced instanceof Stage ? replaced.handOver() : null;
  if (replaced instanceof Editor) replaced.close();
  if (replaced) before = undefined; // its words are built in
  if (awaitedChoice?.code === data.setup.language) awaitedChoice = null;

  /** @param {Protocol.Request} request */
  function send(request) {
    if (!part.root.isConnected) return part.close();
    if (browsing.retracing && !isAt(address)) return; // it would cut short the run of the page that is wanted
    // A request would carry the old address, and so undo the choice. The next stage will make it instead.
    if (awaitedChoice) return chooseLanguage(awaitedChoice);
    browsing.amended ||= request.changed;
    mounted.get(parent)?.component.setTriggerValue("request", request);
  }

  if (!before) parent.replaceChildren(); // after an upgrade, it holds what an older copy of this module mounted
  const part = before?.part ?? build(send);
  mounted.set(parent, { part, component });
  current = part;
  address = data.address;
  if (part instanceof Stage) part.restyle();
  if (data.run !== before?.component.data.run) part.receive(data.reply);
  if (part instanceof Stage) handOverTo?.(part);
  if (!before && browsing.retracing && !same(addressValues(), data.reply.values)) followAddress();
  // Streamlit also cleans up after a call that a newer one has overtaken, while the part is still in use.
  return () => parent.isConnected || part.close();
}

/** @param {Component<Run & { plotly: string }>} component */
export function stage(component) {
  const { setup, reply } = component.data;
  const host = { setup, plotly: preloadPlotly(component.data.plotly), can: { edit: true, share: true }, keys: window };
  if (reply.page?.lesson && !reply.page.turns) notePlace(reply.page);
  return mount(component, (send) => new Stage(component.parentElement, { ...host, send }));
}

/** @param {Component<Run & { editing: Protocol.Editing }>} component */
export function editor(component) {
  const { setup, editing } = component.data;
  return mount(component, (send) => new Editor(component.parentElement, { setup, send }, editing));
}

// A line of JSON on which sweep this is, and then its frames.
/** @param {Component<Uint8Array<ArrayBuffer>>} component */
export function sweep({ data }) {
  const end = data.indexOf("\n".charCodeAt(0));
  const about = JSON.parse(new TextDecoder().decode(data.subarray(0, end)));
  if (current instanceof Stage) current.receiveSweep(about, data.subarray(end + 1));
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
  preloadPlotly(data.plotly); // while Python computes
  // After a reload or a restart, the server does not know where the visitor has been.
  if (myPlaces.read().some(([lesson]) => !data.known.includes(lesson))) setTriggerValue("places", myPlaces.read());
  document.documentElement.lang = data.language;
  chooseLanguage = (choice) => setTriggerValue("choice", choice);
  const overdue = overdueChoice(data);
  if (overdue) return chooseLanguage(overdue);
  if (parentElement.querySelector("select")?.ariaLabel === data.label) return; // it may be open
  parentElement.replaceChildren(languageMenu(data, switchLanguage));
}

/** @param {Protocol.LanguageChoice} choice */
function switchLanguage(choice) {
  function choose() {
    awaitedChoice = shownLink() ? choice : null;
    chooseLanguage(choice);
  }
  // While an earlier choice is awaited, the stage's requests are held back, so it cannot settle.
  if (awaitedChoice) choose();
  else whenSettled(choose);
}

const shownLink = () => (current instanceof Stage && current.root.isConnected ? current.link : null);

/** @param {() => void} step for when the address holds every change */
function whenSettled(step) {
  const link = shownLink();
  if (link?.page) link.whenSettled(step);
  else step();
}

/** @param {Protocol.Page} page */
function notePlace({ lesson, values }) {
  myPlaces.write([...myPlaces.read().filter(([other]) => other !== lesson), [lesson, values]]);
}

// Streamlit's dialog on a lost connection would lock the page, while the lead slider needs no server.
function dismissConnectionError() {
  const dialog = document.querySelector("[data-testid=stDialog]");
  if (!current?.root.isConnected || dialog?.querySelector("h2")?.textContent !== "Connection error") return;
  /** @type {HTMLElement | null} */
  const closer = dialog.querySelector("[aria-label=Close]");
  closer?.click();
  (current instanceof Stage ? current.link : current.channel).lose();
}

// A link to another page carries this page's settings, so it waits for a change that is still on its way.
/** @param {MouseEvent} event */
function delayPageLink(event) {
  const anchor = event.target instanceof Element && event.target.closest("[data-testid=stPageLink-NavLink]");
  const link = shownLink();
  if (!(anchor instanceof HTMLElement) || !link?.page || link.settled || link.lost) return;
  event.preventDefault();
  event.stopPropagation();
  link.whenSettled(() => setTimeout(() => anchor.click(), REDRAW));
}

// The stage's links to other pages load them afresh, so they have to name the language.
/** @param {Event} event */
function carryLanguage({ target }) {
  const anchor = target instanceof Element && target.closest(".bv a, a.bv-guide, a.bv-progress");
  if (anchor instanceof HTMLAnchorElement && anchor.href && anchor.origin === location.origin) {
    anchor.href = withLanguage(anchor.href);
  }
}

/** @param {string} page */
const isAt = (page) => decodeURIComponent(location.pathname).endsWith(`/${page}`);

const addressValues = () =>
  Object.fromEntries([...new URLSearchParams(location.search)].filter(([name]) => !HOSTS_OWN.includes(name)));

// Streamlit runs the new address too, but the stage's next request would cut that run short.
function followAddress() {
  awaitedChoice = null;
  if (isAt(address)) shownLink()?.follow(addressValues());
}

function reloadLecture() {
  if (current instanceof Editor && current.root.isConnected) current.reload();
}

new MutationObserver(dismissConnectionError).observe(document.body, { childList: true });
addEventListener("click", delayPageLink, true);
for (const kind of ["pointerdown", "click"]) addEventListener(kind, carryLanguage, true);
addEventListener("popstate", followAddress);
addEventListener("storage", reloadLecture);
addEventListener("pageshow", reloadLecture);
addEventListener("storage", forgetWithOtherTab);
vault.start();
