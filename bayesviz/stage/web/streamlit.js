// The stage as Streamlit components. ui/components.py loads this bundle and calls these by name.
import { h } from "./dom.js";
import { drawCover } from "./figure.js";
import { loadPlotly } from "./plotly.js";
import { Stage } from "./stage.js";
import { fromBase64, unpack } from "./unpack.js";

let plotly, current;

function preload() {
  return (plotly ??= loadPlotly(new URL("plotly.js.gz", import.meta.url)).catch(() =>
    new Promise((retry) => setTimeout(retry, 2000)).then(() => ((plotly = null), preload())),
  ));
}

// Streamlit's dialog on a lost connection would lock the page, while the lead slider needs no server.
new MutationObserver(() => {
  const dialog = document.querySelector("[data-testid=stDialog]");
  if (!current?.root.isConnected || dialog?.querySelector("h2")?.textContent !== "Connection error") return;
  dialog.querySelector("[aria-label=Close]").click();
  current.link.lose();
}).observe(document.body, { childList: true });

export function early() {
  preload();
}

export function stage({ parentElement, data, setTriggerValue }) {
  const mounted = (current = parentElement.stage ??= new Stage(parentElement, preload()));
  mounted.link.send = (request) => setTriggerValue("request", request);
  mounted.restyle();
  // A change of theme calls again with the same data. Without any, Python has no answer yet, and the picture stays.
  if (data.run && data.run !== mounted.run) mounted.link.receive(data);
  mounted.run = data.run;
  return () => mounted.close();
}

// A line of JSON on which sweep this is, and then its bytes.
export function courier({ data }) {
  const end = data.indexOf(10);
  current?.link.addSweep(JSON.parse(new TextDecoder().decode(data.subarray(0, end))), data.subarray(end + 1));
}

export async function cover({ parentElement, data }) {
  const { panels } = (await unpack(fromBase64(data)))("");
  const canvas = h("canvas", { "aria-hidden": "true" });
  const card = h(".bv-cover", {}, canvas);
  parentElement.querySelector(".bv-cover")?.remove();
  parentElement.append(card);
  new ResizeObserver(() => card.isConnected && drawCover(canvas, panels[0])).observe(card);
}

// The tab keeps the visitor's lecture, and hands it back after a reload or a restart of the server.
export function keeper({ data, setTriggerValue }) {
  const kept = sessionStorage.getItem("bayesviz-lecture");
  if (data.lecture) sessionStorage.setItem("bayesviz-lecture", data.lecture);
  else if (kept) setTriggerValue("restore", kept);
}
