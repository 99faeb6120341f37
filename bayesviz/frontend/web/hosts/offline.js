// Runs the frontend in an exported HTML file. Requests are answered from the pages and frames that the file holds.
import { fromBase64, inflated } from "../bytes.js";
import { h } from "../dom.js";
import { unpack, unpackPage } from "../figure/unpack.js";
import { Frontend } from "../frontend.js";
import { same, sceneOf } from "../link/values.js";
import { say } from "../words.js";
import { loadPlotly } from "./plotly.js";

/** @import { Page } from "../figure/unpack.js" */
/** @import { Call } from "../link/channel.js" */
/** @typedef {(values: Protocol.Query) => Page} PageLookup */

/** @param {string} id */
const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/** @type {Protocol.Stored} */
const { setup, scenes: slides, plotly } = JSON.parse(byId("stored").textContent);
/** @type {Promise<PageLookup>[]} Each slide is unpacked when it is first shown. */
const unpacked = [];
const can = { edit: false, share: false };
const host = { setup, call: /** @type {Call} */ (answer), address: "", onSettle, can, keys: window };
const frontend = new Frontend(byId("frontend"), {
  ...host,
  plotly: inflated(fromBase64(plotly), "gzip").blob().then(loadPlotly),
});

// Returns a function that gives the slide's page, with its answer shown, at any stop of the lead slider.
/** @param {Protocol.OfflineSlide} slide @returns {Promise<PageLookup>} */
async function answeredPages(slide) {
  const page = await unpackPage(slide.page);
  const lead = page.controls.find((control) => control.lead);
  if (lead?.widget.kind !== "slider" || !slide.sweep) return (values) => ({ ...page, values });
  const frameAt = await unpack(fromBase64(slide.sweep));
  /** @type {Record<string, string>} */
  const htmlAt = await inflated(fromBase64(slide.html)).json();
  const missingTablesHtml =
    page.html && h("p", {}, say("The tables for this value did not fit in the file.")).outerHTML;
  lead.widget.stops = lead.widget.stops.filter(([stop]) => frameAt(stop));
  return (values) => {
    const stop = values[lead.name] ?? lead.default ?? lead.value;
    const challenge = page.story?.challenge ? { ...page.story.challenge, met: slide.met.includes(stop) } : null;
    const story = page.story && { ...page.story, challenge };
    return { ...page, values, story, frame: frameAt(stop) ?? page.frame, html: htmlAt[stop] ?? missingTablesHtml };
  };
}

/** @param {Protocol.OfflineSlide} slide @returns {Promise<PageLookup>} */
async function unpackSlide(slide) {
  const answered = await answeredPages(slide);
  const hidden = slide.hidden && (await unpackPage(slide.hidden));
  return (values) => (hidden && same(values, hidden.values) ? hidden : answered(values));
}

/** @param {Protocol.OfflineSlide} slide */
const openingValues = ({ hidden, page }) => (hidden ?? page).values;

// This host answers only requests for pages. It needs no sweeps, because it answers at once for every stop.
/** @param {string} kind @param {Protocol.Request} request */
async function answer(kind, { values, base }) {
  if (kind !== "page") return { problem: "" }; // An empty result would look like a busy server, and be requested again.
  const number = Number(sceneOf(values) ?? 1);
  const slide = slides[number - 1];
  unpacked[number] ??= unpackSlide(slide);
  return { page: (await unpacked[number])(base ? values : openingValues(slide)) };
}

/** @param {Page} page */
function onSettle({ values }) {
  if (slides.length > 1 && location.hash !== `#${sceneOf(values)}`) location.replace(`#${sceneOf(values)}`);
}

matchMedia("(prefers-color-scheme: dark)").onchange = () => frontend.restyle();
frontend.link.follow(openingValues(slides[Number(location.hash.slice(1)) - 1] ?? slides[0]));
