// Loads Plotly from the text of its script, which the app, a notebook and the offline file each get in their own way.
import { h } from "../dom.js";

/** @param {BlobPart} source @returns {Promise<import("../figure/axes.js").Plotly>} */
export async function loadPlotly(source) {
  const src = URL.createObjectURL(new Blob([source], { type: "text/javascript" }));
  await new Promise((onload, onerror) => document.head.append(h("script", { src, onload, onerror })));
  URL.revokeObjectURL(src);
  return Reflect.get(window, "Plotly");
}
