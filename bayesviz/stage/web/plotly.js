import { h } from "./dom.js";
import { inflated } from "./unpack.js";

// Plotly comes packed already: packing it anew for each student would take the server longer than the lesson.
async function loadPlotly(address) {
  const packed = await fetch(address);
  if (!packed.ok) throw new Error(`Plotly did not load: ${packed.status}`);
  const src = URL.createObjectURL(new Blob([await inflated(packed.body, "gzip").blob()], { type: "text/javascript" }));
  await new Promise((onload, onerror) => document.head.append(h("script", { src, onload, onerror })));
  URL.revokeObjectURL(src);
  return window.Plotly;
}

export { loadPlotly };
