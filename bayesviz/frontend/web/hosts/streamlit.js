// A page of the app as a Streamlit component. Streamlit calls `mount` again at every run and change of theme.
import { forgetWithOtherTab } from "../data/forget.js";
import { Channel } from "../link/channel.js";
import { fileCache } from "../link/file-cache.js";
import { namesMyFile } from "../link/files.js";
import { requestFor, shareable } from "../link/requests.js";
import { myFiles, myLanguage, myPlaces } from "../link/storage.js";
import { same } from "../link/values.js";
import { SitePage } from "../site/site.js";
import { addressValues, goTo, isAt, linkedLanguage, writeAddress, writeHomeAddress } from "./address.js";
import { callsTo, written } from "./calls.js";
import { loadPlotly } from "./plotly.js";

/** @import { Plotly } from "../figure/axes.js" */
/** @import { Page } from "../figure/unpack.js" */
/** @import { Cause } from "../link/link.js" */
/** @import { Server } from "./calls.js" */
/** @import { Carry, Component } from "./streamlit-loader.js" */

const HEARTBEAT = 25_000; // ms between pings, without which the server drops the visitor's files

/** @type {{ parent: Element, run: Protocol.Run, carry: Carry }} By the latest call. */
let mounted;
/** @type {Server | undefined} */
let server;
/** @type {SitePage | undefined} */
let shown;
/** @type {Protocol.Query} What the address held when the frontend last read or wrote it. */
let known = {};
/** @type {Promise<Plotly> | undefined} */
let plotly;

const shownLink = () => (shown?.root.isConnected ? shown.frontend?.link : null);
const isConnected = () => Boolean(document.querySelector("[data-test-connection-state=CONNECTED]"));

/** @param {Component} component @param {Protocol.Run} run @param {Carry} carry */
export function mount({ parentElement: parent }, run, carry) {
  const { address, site } = run;
  if (!mounted && !address) writeHomeAddress(); // Streamlit runs the home page for a mistyped address too.
  if (!isAt(address)) return; // Back has overtaken this run, and another is on its way.
  const isSame =
    mounted?.parent === parent &&
    mounted.run.address === address &&
    mounted.run.site.has_frontend === site.has_frontend;
  mounted = { parent, run, carry };
  if (isSame) followAddress();
  else open();
  shown?.frontend?.restyle();
  if (isSame && shown) document.title = shown.site.title;
  // Streamlit also cleans up after a call that a newer one has overtaken, while the page is still in use.
  return () => shown?.root.isConnected || shown?.close();
}

// The link's, the visitor's last choice, or the one that the server took.
function wantedLanguage() {
  const { languages, setup } = mounted.run.site;
  const code = linkedLanguage() ?? myLanguage.read();
  return Object.hasOwn(languages, code) ? code : setup.language;
}

/** @type {Server["publicForm"]} */
function publicForm(kind, details) {
  if (namesMyFile(details)) return null;
  if (kind === "page") return shareable(/** @type {Protocol.PageRequest} */ (details), shownLink()?.page);
  return ["sweep", "site", "contents"].includes(kind) ? details : null;
}

async function open() {
  const { parent, run, carry } = mounted;
  const { address, build, course } = run;
  const [lang, values] = [wantedLanguage(), addressValues()];
  // The address holds the visitor's settings, and the tab their files, so a reload loses nothing.
  const onNewBuild = () => shownLink()?.whenSettled(() => location.reload());
  const next = { carry, build, query: { lang, course }, publicForm, onNewBuild };
  server = next;
  const call = callsTo(next);
  const channel = new Channel(call);
  // A frontend in another language stays at work until this one has its page.
  const before = run.site.has_frontend && shownLink()?.address === address ? shown?.frontend : null;
  const [site, first] = await Promise.all([
    lang === run.site.setup.language
      ? run.site
      : channel.call("site", { address, values: run.site.place ? {} : values }),
    before && channel.call("page", { ...requestFor({ values, base: null }), address }),
  ]);
  if (server !== next) return;
  const handOverTo = before?.handOver();
  shown?.close();
  const host = { call, address, onSettle, plotly: plotly ?? Promise.resolve().then(plotlyAfterPicture) };
  shown = new SitePage(parent, site && "setup" in site ? site : run.site, host, { chooseLanguage, openPage });
  document.title = shown.site.title;
  known = addressValues();
  shown.frontend?.link.follow(first ? values : known, first ?? undefined);
  if (shown.frontend) handOverTo?.(shown.frontend);
}

// Plotly is most of a first visit's bytes, so the picture goes first.
async function plotlyAfterPicture() {
  await shown?.frontend?.figure.ready;
  const address = `./_bayesviz/${mounted.run.build}/plotly.js`;
  plotly ??= mounted.carry({ address, body: null, prefetch: false }).then(loadPlotly);
  return plotly;
}

/** @param {Page} page @param {Cause} cause */
function onSettle({ lesson, values, adjacent, speaker_notes }, cause) {
  if (lesson && !adjacent) myPlaces.write([...myPlaces.read().filter(([other]) => other !== lesson), [lesson, values]]);
  // A lecture's scene keeps the short address by which it was opened.
  if (!isAt(mounted.run.address) || same(values, addressValues()) || (cause === "address" && speaker_notes)) return;
  writeAddress(values, cause === "step");
  known = values;
}

/** @param {string} code */
function chooseLanguage(code) {
  if (!linkedLanguage()) writeAddress(addressValues(), false, wantedLanguage()); // for Back to return to
  myLanguage.write(code);
  writeAddress(addressValues(), true, code);
  followAddress();
}

// After Back or Forward, a choice of language, or a link to the page that is open.
function followAddress() {
  if (!isAt(mounted.run.address)) return catchUp();
  if (!same(known, addressValues())) shownLink()?.follow(addressValues());
  known = addressValues();
  if (wantedLanguage() !== server?.query.lang) open();
}

// While Streamlit is still connecting again, only loading the page anew can open it.
/** @param {string} address */
const openPage = (address) => (isConnected() ? goTo(address) : location.assign(address));

// Streamlit misses a press of Back while it is not connected. So that page is loaded once the server answers.
async function catchUp() {
  if (!isConnected() && (await shown?.channel.call("ping", {})) && !isAt(mounted.run.address)) location.reload();
}

// Streamlit's dialog on a lost connection would lock the page, while the lead slider needs no server.
function dismissConnectionError() {
  const closer = document.querySelector("[data-testid=stDialog] button");
  if (!(closer instanceof HTMLElement) || !shown || isConnected()) return;
  closer.click();
  shown.channel.check();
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
addEventListener("popstate", followAddress);
for (const kind of ["storage", "pageshow"]) addEventListener(kind, () => shown?.editor?.reload());
addEventListener("storage", forgetWithOtherTab);
fileCache.start();
