// The frontend in an exported file. Requests are answered from the pages and frames that are stored in it.
import { fromBase64, inflated } from "../bytes.js";
import { h } from "../dom.js";
import { unpack, unpackPage } from "../figure/unpack.js";
import { Frontend } from "../frontend.js";
import { same, sceneOf } from "../link/values.js";
import { say } from "../words.js";
import { loadPlotly } from "./plotly.js";

/** @import { Page } from "../figure/unpack.js" */
/** @import { Call } from "../link/channel.js" */
/** @typedef {(values: Protocol.Query) => Page} Pages */

/** @param {string} id */
const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/** @type {Protocol.Stored} */
const { setup, scenes, plotly } = JSON.parse(byId("stored").textContent);
/** @type {Promise<Pages>[]} A scene is unpacked when it is first shown. */
const unpacked = [];
const can = { edit: false, share: false };
const host = { setup, call: /** @type {Call} */ (answer), address: "", onSettle, can, keys: window };
const frontend = new Frontend(byId("frontend"), {
  ...host,
  plotly: inflated(fromBase64(plotly), "gzip").blob().then(loadPlotly),
});

// The page at each stop of its lead slider.
/** @param {Protocol.OfflineSlide} scene @returns {Promise<Pages>} */
async function openPages(scene) {
  const page = await unpackPage(scene.page);
  const lead = page.controls.find((control) => control.lead);
  if (lead?.widget.kind !== "slider" || !scene.sweep) return (values) => ({ ...page, values });
  const frameAt = await unpack(fromBase64(scene.sweep));
  /** @type {Record<string, string>} */
  const htmlAt = await inflated(fromBase64(scene.html)).json();
  const lacking = page.html && h("p", {}, say("The tables for this value did not fit in the file.")).outerHTML;
  lead.widget.stops = lead.widget.stops.filter(([stop]) => frameAt(stop));
  return (values) => {
    const stop = values[lead.name] ?? lead.default ?? lead.value;
    const challenge = page.story?.challenge ? { ...page.story.challenge, met: scene.met.includes(stop) } : null;
    const story = page.story && { ...page.story, challenge };
    return { ...page, values, story, frame: frameAt(stop) ?? page.frame, html: htmlAt[stop] ?? lacking };
  };
}

/** @param {Protocol.OfflineSlide} scene @returns {Promise<Pages>} */
async function unpackScene(scene) {
  const open = await openPages(scene);
  const hidden = scene.hidden && (await unpackPage(scene.hidden));
  return (values) => (hidden && same(values, hidden.values) ? hidden : open(values));
}

/** @param {Protocol.OfflineSlide} scene */
const openingOf = ({ hidden, page }) => (hidden ?? page).values;

// Pages are all that this host is asked for, besides sweeps, which it has no need of.
/** @param {string} kind @param {Protocol.Request} request */
async function answer(kind, { values, base }) {
  if (kind !== "page") return { problem: "" }; // An empty answer would be asked for again.
  const number = Number(sceneOf(values) ?? 1);
  const scene = scenes[number - 1];
  unpacked[number] ??= unpackScene(scene);
  return { page: (await unpacked[number])(base ? values : openingOf(scene)) };
}

/** @param {Page} page */
function onSettle({ values }) {
  if (scenes.length > 1 && location.hash !== `#${sceneOf(values)}`) location.replace(`#${sceneOf(values)}`);
}

matchMedia("(prefers-color-scheme: dark)").onchange = () => frontend.restyle();
frontend.link.follow(openingOf(scenes[Number(location.hash.slice(1)) - 1] ?? scenes[0]));
