// The picture: Plotly draws the axes, which seldom change, and a canvas over them takes the marks of each frame.
// The layout is ours alone, so before Plotly has arrived the marks are drawn in their final places, on interim axes.
import { h, setHtml } from "../dom.js";
import { plotlyFigure, tickChanges } from "./axes.js";
import { coloursAt } from "./colours.js";
import { headingOf } from "./headings.js";
import { interimAxes } from "./interim-axes.js";
import { Layers } from "./layers.js";
import { emFor, NARROW, placeAll } from "./layout.js";
import { drawMark, ghostOf } from "./marks.js";
import { alike, repaintPatches } from "./patches.js";
import { CanvasPen, contextOf, penFor, SvgPen } from "./pens.js";
import { pulled } from "./pulling.js";
import { rescaled, sameRange } from "./rescaling.js";
import { Zoom } from "./zoom.js";

/** @import { Plotly } from "./axes.js" */
/** @import { Place, Surface } from "./layout.js" */
/** @import { Patch } from "./patches.js" */
/** @import { Axes } from "./rescaling.js" */

// A saved figure cannot reach the page's font, so it is laid out anew in one that every computer has.
const SAVED_FONT = "Arial, Helvetica, 'Liberation Sans', sans-serif";

// On a phone the panels decide the height.
/** @param {Place[]} places @param {Surface} surface */
const heightFor = (places, { width, height }) => (width < NARROW ? places.at(-1)?.end : height) || 10;

// All that a panel draws, with a margin.
/** @param {Place} place @param {number} em */
function around({ box, end }, em) {
  const margin = Math.round(em / 2);
  const [left, top] = [Math.round(box.left) - margin, Math.round(box.top) - margin];
  return { left, top, width: Math.round(box.width) + 2 * margin, height: end + margin - top };
}

export class Figure {
  axes = h(".axes", { "aria-hidden": "true" });
  canvas = h("canvas", { role: "img" });
  zoom = new Zoom(this.canvas, () => this.draw());
  element = h(".figure", {}, this.axes, this.canvas, this.zoom.element);
  presenting = false; // labels are larger then
  room = Infinity; // px that a phone has for the picture, where all of it should be in view
  onShow = () => {};
  /** @type {Marks.Panel[]} */
  panels = [];
  /** @type {Marks.Panel[]} Of the pinned frame. */
  ghosts = [];
  /** @type {Marks.Dots[]} The pointer's own marks, drawn on the panels that take it. */
  overlay = [];
  /** @type {{ x: number, y: number }[]} Where a point that is being dragged has been. */
  trail = [];
  /** @type {{ panel: number, axes: Axes } | null} The axes that stay still while a handle is dragged along them. */
  fixed = null;
  /** @type {Place[]} */
  places = [];
  /** @type {(Surface & { pen: CanvasPen }) | null} */
  surface = null;
  /** @type {Plotly | null} */
  plotly = null;
  /** @type {Record<string, unknown> | null} The layout that Plotly has drawn. */
  drawn = null;
  /** @type {Promise<unknown>} Plotly's work on that. */
  drawing = Promise.resolve();
  /** @type {unknown[]} What that layout was made from. */
  axesBasis = [];
  /** @type {Patch[]} */
  painted = [];
  /** @type {Layers[]} For each place. */
  layers = [];
  observer = new ResizeObserver(() => this.refresh());
  resolveReady = () => {};
  /** @type {Promise<void>} Resolves once the first frame's marks are drawn, whether or not Plotly has arrived. */
  ready = new Promise((resolve) => {
    this.resolveReady = resolve;
  });

  /** @param {Promise<Plotly>} loading @param {Protocol.Setup} setup */
  constructor(loading, setup) {
    this.setup = setup;
    this.loading = loading;
    loading.then((plotly) => {
      this.plotly = plotly;
      this.axes.replaceChildren();
      this.draw();
    });
    this.observer.observe(this.element);
    document.fonts.ready.then(() => this.refresh());
  }

  // After a change of size, theme or font.
  refresh() {
    this.surface = null;
    this.draw();
  }

  /** @param {boolean} presenting */
  present(presenting) {
    if (presenting !== this.presenting) this.surface = null;
    this.presenting = presenting;
  }

  resize(width = this.element.clientWidth, height = this.element.clientHeight) {
    this.element.style.minHeight = width < NARROW ? `${height}px` : "";
    const pen = penFor(this.canvas, width, height);
    this.painted = [];
    return {
      width,
      height,
      pen,
      em: emFor(width, height, this.presenting),
      colour: coloursAt(this.element, this.setup),
    };
  }

  /** @param {Marks.Panel[]} panels */
  show(panels) {
    this.panels = panels;
    this.draw();
    this.resolveReady();
  }

  draw() {
    const { panels } = this;
    if (!this.element.isConnected) return;
    this.surface ??= this.resize();
    if (!this.surface.width) return;
    const drawn = panels.map((panel, i) => (i === this.fixed?.panel ? rescaled(panel, this.fixed.axes) : panel));
    this.places = this.zoom.applied(placeAll(drawn, this.surface, this.room));
    const height = heightFor(this.places, this.surface);
    if (height !== this.surface.height) this.surface = this.resize(this.surface.width, height);
    if (this.plotly) this.drawAxes(this.plotly, this.surface);
    else setHtml(this.axes, interimAxes(this.places, this.surface));
    this.repaint();
    this.zoom.showButtons();
    this.onShow();
  }

  // New ticks alone are far quicker than a new plot.
  /** @param {Plotly} plotly @param {Surface} surface */
  drawAxes(plotly, surface) {
    const basis = [surface, ...this.places.flatMap(({ panel, area }) => [panel.x, panel.y, ...Object.values(area)])];
    if (alike(basis, this.axesBasis)) return;
    this.axesBasis = basis;
    const figure = plotlyFigure(this.places, surface);
    const changes = this.drawn && tickChanges(this.drawn, figure.layout);
    this.drawn = structuredClone(figure.layout); // Plotly writes into what it is given
    if (!changes) this.drawing = plotly.react(this.axes, figure);
    else if (changes.length) this.drawing = plotly.relayout(this.axes, Object.fromEntries(changes));
  }

  repaint() {
    const { surface } = this;
    if (!surface) return;
    this.layers = this.places.map((_, i) => this.layers[i] ?? new Layers());
    const patches = this.places.flatMap((place, i) => this.patchesOf(place, surface, this.layers[i]));
    repaintPatches(
      surface.pen,
      { left: 0, top: 0, width: surface.width, height: surface.height },
      patches,
      this.painted,
    );
    this.painted = patches;
  }

  /** @param {Place} place @param {Surface} surface @param {Layers} [layers] only on screen @returns {Patch[]} */
  patchesOf(place, surface, layers) {
    const { pen, em, colour } = surface;
    const { panel, area, window } = place;
    const pinned = this.ghosts[this.panels.indexOf(panel)];
    const ghostly = pinned && sameRange(pinned.x, panel.x) && sameRange(pinned.y, panel.y) ? pinned.marks : [];
    const marks = pulled(panel.marks, this.trail).filter(({ kind }) => kind !== "Handle" && kind !== "Pull");
    const overlay = panel.pointer ? this.overlay : [];
    const within = { left: window.left - 2, top: window.top - 2, width: window.width + 4, height: window.height + 4 };
    const basis = [surface, ...Object.values(area), ...Object.values(window), panel.scale];

    function draw() {
      const on = { pen, em, colour, area, window, marks, scale: panel.scale };
      layers?.allot(marks);
      for (const mark of [...marks, ...ghostly.flatMap((each) => ghostOf(each) ?? []), ...overlay]) {
        if (layers && pen instanceof CanvasPen) layers.paint(mark, pen, within, basis, () => drawMark(mark, on));
        else drawMark(mark, on);
      }
    }

    const contents = [...marks, ...ghostly, ...overlay, ...basis];
    return [{ area: within, contents, draw: () => pen.clipped(within, draw) }, ...headingOf(place, surface)];
  }

  // A panel alone is cut out of the whole, so it keeps the shape and the type that it has on screen.
  /** @param {number} [panel] its index */
  async svg(panel) {
    const plotly = await this.loading;
    this.surface ??= this.resize();
    const pen = new SvgPen(new CanvasPen(contextOf(h("canvas")), SAVED_FONT, 1));
    const all = this.zoom.applied(placeAll(this.panels, { ...this.surface, pen }));
    const surface = { ...this.surface, pen, height: heightFor(all, this.surface) };
    const { width, height } = surface;
    const alone = all.find((place) => panel !== undefined && place.panel === this.panels[panel]);
    const places = alone ? [alone] : all;
    const view = alone ? around(alone, surface.em) : { left: 0, top: 0, width, height };
    const size = `width="${view.width}" height="${view.height}"`;
    for (const { draw } of places.flatMap((place) => this.patchesOf(place, surface))) draw();
    const parts = [
      `<svg xmlns="http://www.w3.org/2000/svg" ${size} viewBox="${view.left} ${view.top} ${view.width} ${view.height}">`,
      `<rect x="${view.left}" y="${view.top}" ${size} fill="${surface.colour("paper")}"/>`,
      await plotly.toImage(plotlyFigure(places, surface), { format: "svg", width, height, imageDataOnly: true }),
      ...pen.parts,
      "</svg>",
    ];
    return new Blob(parts, { type: "image/svg+xml" });
  }

  /** @param {number} [panel] its index @returns {Promise<Blob>} */
  async png(panel) {
    const image = h("img", { src: URL.createObjectURL(await this.svg(panel)) });
    await image.decode();
    const scale = panel === undefined ? 2 : 4; // a panel alone is likely to be shown larger
    const canvas = h("canvas", { width: scale * image.width, height: scale * image.height });
    contextOf(canvas).drawImage(image, 0, 0, canvas.width, canvas.height);
    URL.revokeObjectURL(image.src);
    return new Promise((resolve) => canvas.toBlob((blob) => blob && resolve(blob)));
  }

  close() {
    this.observer.disconnect();
    this.drawing.then(() => this.plotly?.purge(this.axes)); // Plotly throws if it is purged at work.
  }
}
