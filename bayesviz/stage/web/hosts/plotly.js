// Plotly comes gzipped already: packing it anew for each student would take the server longer than the lesson.
import { inflated } from "../bytes.js";
import { h } from "../dom.js";

/** @import { Plotly } from "../figure/axes.js" */

/** @param {string} address @returns {Promise<Plotly>} */
export async function loadPlotly(address) {
  const packed = await fetch(address);
  if (!packed.ok) throw new Error(`Plotly did not load: ${packed.status}`);
  const script = await inflated(await packed.blob(), "gzip").blob();
  const src = URL.createObjectURL(new Blob([script], { type: "text/javascript" }));
  await new Promise((onload, onerror) => document.head.append(h("script", { src, onload, onerror })));
  URL.revokeObjectURL(src);
  return Reflect.get(window, "Plotly");
}
