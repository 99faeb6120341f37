// Turns the figure on screen, or one of its panels, into an SVG or PNG file.
import { h } from "../dom.js";
import { plotlyFigure } from "./axes.js";
import { figureHeight, layOutPanels, wholeArea, withMargin } from "./layout.js";
import { CanvasRenderer, contextOf, SvgRenderer } from "./renderers.js";

// A saved file cannot use the page's font, so the figure is laid out again in a font that every computer has.
const SAVED_FONT = "Arial, Helvetica, 'Liberation Sans', sans-serif";

/** @param {PanelLayout} layout */
function panelBounds({ box, bottom }) {
  const top = Math.round(box.top);
  return { left: Math.round(box.left), top, width: Math.round(box.width), height: bottom - top };
}

// A single panel is cut out of the whole figure, so that it keeps the shape and the font size that it has on screen.
/** @param {Figure} figure @param {number} [panelIndex] */
export async function toSvg(figure, panelIndex) {
  const plotly = await figure.plotlyPromise;
  figure.surface ??= figure.resize(); // the figure's size, font size and colours
  const renderer = new SvgRenderer(new CanvasRenderer(contextOf(h("canvas")), SAVED_FONT, 1));
  const all = figure.zoom.applyTo(layOutPanels(figure.rescaledPanels(), { ...figure.surface, renderer }));
  const surface = { ...figure.surface, renderer, height: figureHeight(all, figure.surface) };
  const { width, height } = surface;
  const single = all.find(({ panel }) => figure.indexOf(panel) === panelIndex);
  const layouts = single ? [single] : all;
  const crop = single ? withMargin(panelBounds(single), Math.round(surface.em / 2)) : wholeArea(surface);
  const size = `width="${crop.width}" height="${crop.height}"`;
  for (const { draw } of layouts.flatMap((layout) => figure.panelRegions(layout, surface))) draw();
  const parts = [
    `<svg xmlns="http://www.w3.org/2000/svg" ${size} viewBox="${crop.left} ${crop.top} ${crop.width} ${crop.height}">`,
    `<rect x="${crop.left}" y="${crop.top}" ${size} fill="${surface.colour("paper")}"/>`,
    await plotly.toImage(plotlyFigure(layouts, surface), { format: "svg", width, height, imageDataOnly: true }),
    ...renderer.parts,
    "</svg>",
  ];
  return new Blob(parts, { type: "image/svg+xml" });
}

/** @param {Figure} figure @param {number} [panelIndex] @returns {Promise<Blob>} */
export async function toPng(figure, panelIndex) {
  const image = h("img", { src: URL.createObjectURL(await toSvg(figure, panelIndex)) });
  await image.decode();
  const scale = panelIndex === undefined ? 2 : 4; // A single panel is likely to be shown enlarged.
  const canvas = h("canvas", { width: scale * image.width, height: scale * image.height });
  contextOf(canvas).drawImage(image, 0, 0, canvas.width, canvas.height);
  URL.revokeObjectURL(image.src);
  return new Promise((resolve) => canvas.toBlob((blob) => blob && resolve(blob)));
}
