// Runs the frontend in an exported HTML file, and answers its requests from the slides that the file holds.
// Each slide comes with a sweep: its pictures at all the stops (positions) of its main slider.
import { decompress, fromBase64 } from "../bytes.js";
import { h } from "../dom.js";
import { unpack, unpackPage } from "../figure/unpack.js";
import { Frontend } from "../frontend.js";
import { say } from "../i18n.js";
import { leadSliderOf, sameValues, slideNumberOf } from "../state/values.js";
import { loadPlotly } from "./plotly.js";

/** @import { Call } from "../network/channel.js" */
/** @typedef {(values: Protocol.Query) => Page} PageLookup */

/** @param {string} id */
const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/** @type {Protocol.OfflineFile} */
const { setup, slides, plotly } = JSON.parse(byId("stored").textContent);
/** @type {Promise<PageLookup>[]} Each slide is unpacked when it is first shown. */
const unpacked = [];
const frontend = new Frontend(byId("frontend"), {
  kind: "offline",
  setup,
  call: /** @type {Call} */ (respond),
  slug: "",
  onConfirmed,
  plotly: decompress(fromBase64(plotly), "gzip").blob().then(loadPlotly),
});

// Returns a function that gives the slide's page, with its answer shown, at any stop of the main slider.
/** @param {Protocol.OfflineSlide} slide @returns {Promise<PageLookup>} */
async function answeredPages(slide) {
  const page = await unpackPage(slide.page);
  const slider = leadSliderOf(page);
  if (slider?.widget.kind !== "slider" || !slide.sweep) return (values) => ({ ...page, values });
  const frameAt = await unpack(fromBase64(slide.sweep));
  /** @type {Record<string, string>} */
  const htmlAt = await decompress(fromBase64(slide.html_by_stop)).json();
  const missingTablesHtml = page.html && h("p", say("The tables for this value did not fit in the file.")).outerHTML;
  slider.widget.stops = slider.widget.stops.filter(([stop]) => frameAt(stop));
  return (values) => {
    const stop = values[slider.name] ?? slider.default ?? slider.value;
    const challenge = page.story?.challenge
      ? { ...page.story.challenge, met: slide.challenge_stops.includes(stop) }
      : null;
    const story = page.story && { ...page.story, challenge };
    return { ...page, values, story, frame: frameAt(stop) ?? page.frame, html: htmlAt[stop] ?? missingTablesHtml };
  };
}

/** @param {Protocol.OfflineSlide} slide @returns {Promise<PageLookup>} */
async function unpackSlide(slide) {
  const answered = await answeredPages(slide);
  // A slide that asks for a guess opens with a quiz page, which hides the answer.
  const quizPage = slide.quiz_page && (await unpackPage(slide.quiz_page));
  return (values) => (quizPage && sameValues(values, quizPage.values) ? quizPage : answered(values));
}

/** @param {Protocol.OfflineSlide} slide */
const openingValues = ({ quiz_page: quizPage, page }) => (quizPage ?? page).values;

// Only requests for pages are answered. The frontend need not fetch sweeps, because each stop's page comes at once.
/** @param {string} kind @param {Protocol.Request} request */
async function respond(kind, { values, base }) {
  if (kind !== "page") return { problem: "" }; // An empty result would look like a busy server, and be requested again.
  const number = Number(slideNumberOf(values) ?? 1);
  const slide = slides[number - 1];
  unpacked[number] ??= unpackSlide(slide);
  // A request without a `base` (the values before a change) opens the slide afresh.
  return { page: (await unpacked[number])(base ? values : openingValues(slide)) };
}

// Records the number of the slide on screen in the address bar.
/** @param {Page} page */
function onConfirmed({ values }) {
  if (slides.length > 1 && location.hash !== `#${slideNumberOf(values)}`) location.replace(`#${slideNumberOf(values)}`);
}

matchMedia("(prefers-color-scheme: dark)").onchange = () => frontend.restyle();
frontend.state.followAddress(openingValues(slides[Number(location.hash.slice(1)) - 1] ?? slides[0]));
