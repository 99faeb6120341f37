// Shows a page of the app inside a Streamlit component, and keeps it in step with the address bar.
// Streamlit calls `mount` again whenever it reruns the script or the theme changes.
import { forgetWithOtherTab } from "../data/forget.js";
import { Channel } from "../network/channel.js";
import { mentionsOwnFile } from "../network/uploads.js";
import { closeAndHandOver } from "../site/language-switch.js";
import { SitePage } from "../site/site.js";
import { cacheableRequest, requestFor } from "../state/requests.js";
import { isSlide, sameValues } from "../state/values.js";
import { fileCache } from "../storage/file-cache.js";
import { storedFileRecords, storedLanguage, storedVisitedLessons } from "../storage/stored-values.js";
import { addressValues, goTo, isAt, linkedLanguage, writeAddress, writeHomeAddress } from "./address.js";
import { createCaller, encodeCall } from "./calls.js";
import { loadPlotly } from "./plotly.js";

/** @import { Cause } from "../state/page-state.js" */
/** @import { Server } from "./calls.js" */
/** @import { Transport, Component } from "./streamlit-loader.js" */

const HEARTBEAT_INTERVAL_MS = 25_000; // Without regular pings, the server drops the visitor's files.

/** @type {{ parent: Element, pageLoad: Protocol.PageLoad, transport: Transport }} From the latest `mount`. */
let mounted;
/** @type {Server | undefined} */
let server;
/** @type {SitePage | undefined} */
let sitePage;
/** @type {Protocol.Query} The values in the URL when the frontend last read or wrote it. */
let lastValues = {};
/** @type {Promise<Plotly> | undefined} */
let plotly;

// A `frontend` is the part of a page that shows a lesson. The home page and the lecture editor have none.
const lessonState = () => (sitePage?.root.isConnected ? sitePage.frontend?.state : null);
const isConnected = () => Boolean(document.querySelector("[data-test-connection-state=CONNECTED]"));

/** @param {Component} component @param {Protocol.PageLoad} pageLoad @param {Transport} transport */
export function mount({ parentElement: parent }, pageLoad, transport) {
  const { slug, site } = pageLoad;
  if (!mounted && !slug) writeHomeAddress(); // Streamlit also shows the home page for a mistyped address.
  if (!isAt(slug)) return; // The visitor has pressed Back since, and Streamlit is about to mount that page instead.
  const isSamePage =
    mounted?.parent === parent &&
    mounted.pageLoad.slug === slug &&
    mounted.pageLoad.site.shows_lesson === site.shows_lesson;
  mounted = { parent, pageLoad, transport };
  if (isSamePage) followAddress();
  else showPage();
  sitePage?.frontend?.restyle();
  if (isSamePage && sitePage) document.title = sitePage.site.title;
  // Streamlit also calls this clean-up when a newer `mount` has replaced this one, while the page is still in use.
  return () => sitePage?.root.isConnected || sitePage?.close();
}

// The language is that of the address, or else the visitor's last choice, or else the one that the server picked.
function wantedLanguage() {
  const { languages, setup } = mounted.pageLoad.site;
  const code = linkedLanguage() ?? storedLanguage.read();
  return Object.hasOwn(languages, code) ? code : setup.language;
}

// Returns a call's arguments to send by GET if anyone may have the answer, or null if it is private to this visitor.
/** @type {Server["publicDetailsOf"]} */
function publicDetailsOf(kind, details) {
  if (mentionsOwnFile(details)) return null;
  if (kind === "page") return cacheableRequest(/** @type {Protocol.PageRequest} */ (details), lessonState()?.page);
  return ["sweep", "site", "contents"].includes(kind) ? details : null;
}

// When the server has new code, the page reloads. It first lets the latest change reach the URL, unless it fails to
// read the new server's reply. The tab keeps the visitor's files.
function onNewBuild() {
  const state = lessonState();
  const reload = () => location.reload();
  addEventListener("unhandledrejection", reload);
  if (state?.page) state.whenUpToDate(reload);
  else reload();
}

async function showPage() {
  const { parent, pageLoad, transport } = mounted;
  const { slug, build, course_build: courseBuild } = pageLoad;
  const [lang, values] = [wantedLanguage(), addressValues()];
  const newServer = { transport, build, query: { lang, course: courseBuild }, publicDetailsOf, onNewBuild };
  server = newServer;
  const call = createCaller(newServer);
  const channel = new Channel(call);
  // After a change of language, the old frontend keeps working until the new one has its page.
  const oldFrontend = pageLoad.site.shows_lesson && lessonState()?.slug === slug ? sitePage?.frontend : null;
  // The site's texts are fetched again if Streamlit sent them in another language. A lesson's page, which has a
  // `course_position`, asks for them without its settings.
  const [site, firstReply] = await Promise.all([
    lang === pageLoad.site.setup.language
      ? pageLoad.site
      : channel.call("site", { slug, values: pageLoad.site.course_position ? {} : values }),
    oldFrontend && channel.call("page", requestFor(slug, { values, base: null })), // no earlier values to fall back on
  ]);
  if (server !== newServer) return; // A later `showPage` has taken over.
  const handOverTo = oldFrontend && closeAndHandOver(oldFrontend); // It passes on half-typed text and the focus.
  sitePage?.close();
  const host = { call, slug, onConfirmed, plotly: plotly ?? Promise.resolve().then(plotlyAfterPicture) };
  sitePage = new SitePage(parent, site && "setup" in site ? site : pageLoad.site, host, { chooseLanguage, openPage });
  document.title = sitePage.site.title;
  lastValues = addressValues();
  sitePage.frontend?.state.followAddress(firstReply ? values : lastValues, firstReply ?? undefined);
  if (sitePage.frontend) handOverTo?.(sitePage.frontend);
}

// Plotly is most of the bytes of a first visit, so it is fetched only after the first picture is drawn.
async function plotlyAfterPicture() {
  await sitePage?.frontend?.figure.ready;
  const url = `./_bayesviz/${mounted.pageLoad.build}/plotly.js`;
  plotly ??= mounted.transport({ url, body: null, prefetch: false }).then(loadPlotly);
  return plotly;
}

// Once Python has accepted the settings, this writes them into the URL and stores them for the next visit.
/** @param {Page} page @param {Cause} cause */
function onConfirmed(page, cause) {
  const { lesson, values } = page;
  if (lesson && !isSlide(page)) {
    const others = storedVisitedLessons.read().filter(([other]) => other !== lesson);
    storedVisitedLessons.write([...others, [lesson, values]]);
  }
  // A lecture's slide, which alone has `speaker_notes`, keeps the short URL with which it was opened.
  const keepsAddress = cause === "url" && page.speaker_notes;
  if (!isAt(mounted.pageLoad.slug) || sameValues(values, addressValues()) || keepsAddress) return;
  const addToHistory = cause === "visitor";
  writeAddress(values, addToHistory);
  lastValues = values;
}

/** @param {string} code */
function chooseLanguage(code) {
  // The current history entry gets the old language, so that Back returns to it. A new entry gets the new one.
  if (!linkedLanguage()) writeAddress(addressValues(), false, wantedLanguage());
  storedLanguage.write(code);
  writeAddress(addressValues(), true, code);
  followAddress();
}

// Updates the page after Back or Forward, a change of language, or a click on a link to the page that is open.
function followAddress() {
  if (!isAt(mounted.pageLoad.slug)) return reloadIfBackWasMissed();
  if (!sameValues(lastValues, addressValues())) lessonState()?.followAddress(addressValues());
  lastValues = addressValues();
  if (wantedLanguage() !== server?.query.lang) showPage();
}

// While Streamlit is reconnecting, another page can be opened only by loading it afresh.
/** @param {string} href */
const openPage = (href) => (isConnected() ? goTo(href) : location.assign(href));

// Streamlit misses a press of Back while it is disconnected. So the page is reloaded as soon as the server answers.
async function reloadIfBackWasMissed() {
  if (!isConnected() && (await sitePage?.channel.call("ping", {})) && !isAt(mounted.pageLoad.slug)) location.reload();
}

// Streamlit's dialog about a lost connection would block the page, although sliders with prefetched pictures work.
function dismissConnectionError() {
  const closeButton = document.querySelector("[data-testid=stDialog] button");
  if (!(closeButton instanceof HTMLElement) || !sitePage || isConnected()) return;
  closeButton.click();
  sitePage.channel.checkConnection();
}

// The server keeps copies of the visitor's files only for as long as it hears from this tab.
/** @param {"ping" | "leave"} kind */
function sendPresence(kind) {
  if (!server || !Object.keys(storedFileRecords.read().keys).length) return;
  const call = encodeCall(server, kind, {});
  if (kind === "leave") navigator.sendBeacon(call.url, new Blob([call.body ?? ""], { type: "application/json" }));
  else server.transport({ ...call, prefetch: false }, AbortSignal.timeout(HEARTBEAT_INTERVAL_MS)).catch(() => {});
}

new MutationObserver(dismissConnectionError).observe(document.body, { childList: true });
setInterval(sendPresence, HEARTBEAT_INTERVAL_MS, "ping");
addEventListener("pagehide", () => sendPresence("leave"));
addEventListener("popstate", followAddress);
for (const kind of ["storage", "pageshow"]) addEventListener(kind, () => sitePage?.editor?.reload());
addEventListener("storage", forgetWithOtherTab);
fileCache.start();
