// The figure on a page. Plotly draws the axes, which seldom change, and a canvas above them draws each frame's marks.
// A frame is one picture from Python, made of panels (charts), and marks are their lines, dots, labels and so on.
// We compute the layout ourselves, so the marks can be drawn in their final positions before Plotly has loaded.
import { h, setHtml } from "../dom.js";
import { plotlyFigure, tickChanges } from "./axes.js";
import { themeColours } from "./colours.js";
import { previewDrag } from "./drag-preview.js";
import { headingRegions } from "./headings.js";
import { Layers } from "./layers.js";
import { baseFontSize, layOutPanels, PHONE_WIDTH_PX } from "./layout.js";
import { drawMark } from "./marks.js";
import { placeholderAxes } from "./placeholder-axes.js";
import { CanvasRenderer, contextOf, createRenderer, SvgRenderer } from "./renderers.js";
import { repaintChanged, sameItems } from "./repaint.js";
import { rescaled } from "./rescaling.js";
import { Zoom } from "./zoom.js";

/** @import { Plotly } from "./axes.js" */
/** @import { PanelLayout, Surface } from "./layout.js" */
/** @import { Region } from "./repaint.js" */
/** @import { Area } from "./renderers.js" */
/** @import { Axes } from "./rescaling.js" */

// A saved file cannot use the page's font, so the figure is laid out again in a font that every computer has.
const SAVED_FONT = "Arial, Helvetica, 'Liberation Sans', sans-serif";

// On a phone, the figure is as tall as its stacked panels. An empty figure gets Plotly's minimum of 10 pixels.
/** @param {PanelLayout[]} layouts @param {Surface} surface */
const figureHeight = (layouts, { width, height }) => (width < PHONE_WIDTH_PX ? layouts.at(-1)?.bottom : height) || 10;

/** @param {Area} area @param {number} margin */
function withMargin({ left, top, width, height }, margin) {
  return { left: left - margin, top: top - margin, width: width + 2 * margin, height: height + 2 * margin };
}

/** @param {PanelLayout} layout */
function panelBounds({ box, bottom }) {
  const top = Math.round(box.top);
  return { left: Math.round(box.left), top, width: Math.round(box.width), height: bottom - top };
}

/** @param {Surface} surface */
const wholeArea = ({ width, height }) => ({ left: 0, top: 0, width, height });

export class Figure {
  axes = h(".axes", { ariaHidden: "true" });
  canvas = h("canvas", { role: "img" });
  zoom = new Zoom(this.canvas, () => this.draw());
  element = h(".figure", this.axes, this.canvas, this.zoom.element);
  presenting = false;
  maxHeight = Infinity; // The height in pixels that the figure should fit into on a phone.
  onShow = () => {};
  /** @type {Marks.Panel[]} */
  panels = [];
  /** @type {Marks.Panel[]} The dashed outlines of a result that the visitor has pinned for comparison. */
  pinnedPanels = [];
  /** @type {Marks.Dots[]} Dots that controls/pointer-tools.js shows at once, without waiting for Python. */
  overlay = [];
  /** @type {{ x: number, y: number }[]} The positions that a dragged data point has passed through. */
  dragPath = [];
  /** @type {{ panel: number, axes: Axes } | null} The axes that stay still during a drag. */
  fixedAxes = null;
  /** @type {PanelLayout[]} */
  layouts = [];
  /** @type {(Surface & { renderer: CanvasRenderer }) | null} The size, font size and colours. Null until measured. */
  surface = null;
  /** @type {Plotly | null} */
  plotly = null;
  /** @type {Record<string, unknown> | null} */
  plotlyLayout = null;
  /** @type {Promise<unknown>} */
  plotlyFinished = Promise.resolve();
  /** @type {unknown[]} The axes are drawn again only if one of these values changes. */
  axesInputs = [];
  /** @type {Region[]} */
  paintedRegions = [];
  /** @type {Layers[]} Each panel's cache of marks that are slow to draw. */
  layers = [];
  observer = new ResizeObserver(() => this.refresh());
  resolveReady = () => {};
  /** @type {Promise<void>} Resolves once the first frame's marks are drawn, whether or not Plotly has arrived. */
  ready = new Promise((resolve) => {
    this.resolveReady = resolve;
  });

  /** @param {Promise<Plotly>} plotlyPromise @param {Protocol.Setup} setup */
  constructor(plotlyPromise, setup) {
    this.setup = setup;
    this.plotlyPromise = plotlyPromise;
    plotlyPromise.then((plotly) => {
      this.plotly = plotly;
      this.axes.replaceChildren();
      this.draw();
    });
    this.observer.observe(this.element);
    document.fonts.ready.then(() => this.refresh());
  }

  get isPhoneSized() {
    return this.surface !== null && this.surface.width < PHONE_WIDTH_PX;
  }

  // Keeps a panel's axes still during a drag, so that a position on the screen goes on meaning the same value.
  // The panel is identified by its box, because the panel on screen may be a rescaled copy of the one in the frame.
  /** @param {Marks.Panel} panel @param {Axes} axes */
  fixAxes(panel, axes) {
    this.fixedAxes = { panel: this.panels.findIndex(({ box }) => box === panel.box), axes };
  }

  // If the drag's final frame is already here, no other will come to redraw the picture on its own axes.
  /** @param {boolean} hasFinalFrame */
  releaseAxes(hasFinalFrame) {
    this.fixedAxes = null;
    if (hasFinalFrame) this.draw();
  }

  // Draws everything again, as is needed after a change of size, theme or font.
  refresh() {
    this.surface = null;
    this.draw();
  }

  /** @param {boolean} presenting */
  setPresenting(presenting) {
    if (presenting !== this.presenting) this.surface = null;
    this.presenting = presenting;
  }

  resize(width = this.element.clientWidth, height = this.element.clientHeight) {
    this.element.style.minHeight = width < PHONE_WIDTH_PX ? `${height}px` : "";
    const renderer = createRenderer(this.canvas, width, height);
    this.paintedRegions = [];
    const em = baseFontSize(width, height, this.presenting);
    return { width, height, renderer, em, colour: themeColours(this.element, this.setup) };
  }

  /** @param {Marks.Panel[]} panels */
  show(panels) {
    this.panels = panels;
    this.draw();
    this.resolveReady();
  }

  draw() {
    const { fixedAxes } = this;
    if (!this.element.isConnected) return;
    this.surface ??= this.resize();
    if (!this.surface.width) return;
    const panels = this.panels.map((panel, i) => (i === fixedAxes?.panel ? rescaled(panel, fixedAxes.axes) : panel));
    this.layouts = this.zoom.applyTo(layOutPanels(panels, this.surface, this.maxHeight));
    const height = figureHeight(this.layouts, this.surface);
    if (height !== this.surface.height) this.surface = this.resize(this.surface.width, height);
    if (this.plotly) this.drawAxes(this.plotly, this.surface);
    else setHtml(this.axes, placeholderAxes(this.layouts, this.surface));
    this.repaint();
    this.zoom.showButtons();
    this.onShow();
  }

  // If only the ticks have changed, updating them is far quicker than drawing a new plot.
  /** @param {Plotly} plotly @param {Surface} surface */
  drawAxes(plotly, surface) {
    const inputs = [surface, ...this.layouts.flatMap(({ panel, area }) => [panel.x, panel.y, ...Object.values(area)])];
    if (sameItems(inputs, this.axesInputs)) return;
    this.axesInputs = inputs;
    const figure = plotlyFigure(this.layouts, surface);
    const changes = this.plotlyLayout && tickChanges(this.plotlyLayout, figure.layout);
    this.plotlyLayout = structuredClone(figure.layout); // Plotly modifies the object that it is given.
    if (!changes) this.plotlyFinished = plotly.react(this.axes, figure);
    else if (changes.length) this.plotlyFinished = plotly.relayout(this.axes, Object.fromEntries(changes));
  }

  repaint() {
    const { surface } = this;
    if (!surface) return;
    this.layers = this.layouts.map((_, i) => this.layers[i] ?? new Layers());
    const regions = this.layouts.flatMap((layout, i) => this.panelRegions(layout, surface, this.layers[i]));
    repaintChanged(surface.renderer, wholeArea(surface), regions, this.paintedRegions);
    this.paintedRegions = regions;
  }

  // Returns the regions of the canvas that a panel draws: its plot area, its title and its legend.
  /** @param {PanelLayout} layout @param {Surface} surface @param {Layers} [layers] @returns {Region[]} */
  panelRegions(layout, surface, layers) {
    const { renderer, em, colour } = surface;
    const { panel, area, viewport } = layout; // Zooming enlarges `area`, and `viewport` is its visible part.
    const pinned = this.pinnedPanels[this.panels.indexOf(panel)];
    // The pinned result is drawn only on comparable axes. A slider can change the axes, so each frame is checked.
    const isComparable = pinned?.x.scale_id === panel.x.scale_id && pinned.y.scale_id === panel.y.scale_id;
    const pinnedMarks = isComparable ? rescaled(pinned, panel).marks : [];
    // A Handle (a place to drag) and an Influence (how a curve follows a dragged point) are not painted on the canvas.
    const marks = previewDrag(panel.marks, this.dragPath).filter(
      ({ kind }) => kind !== "Handle" && kind !== "Influence",
    );
    const allMarks = [...marks, ...pinnedMarks, ...(panel.clickable ? this.overlay : [])];
    const clip = withMargin(viewport, 2); // The margin keeps a line along the edge from being cut in half.
    const inputs = [surface, ...Object.values(area), ...Object.values(viewport), panel.scale];

    function draw() {
      const context = { renderer, em, colour, area, viewport, marks, scale: panel.scale };
      layers?.assignTo(marks);
      for (const mark of allMarks) {
        const paint = () => drawMark(mark, context);
        if (layers && renderer instanceof CanvasRenderer) layers.paint(mark, renderer, clip, inputs, paint);
        else paint();
      }
    }

    const contents = [...allMarks, ...inputs];
    return [{ area: clip, contents, draw: () => renderer.clipped(clip, draw) }, ...headingRegions(layout, surface)];
  }

  // A single panel is cut out of the whole figure, so that it keeps the shape and the font size that it has on screen.
  /** @param {number} [panel] the index of the only panel to save */
  async svg(panel) {
    const plotly = await this.plotlyPromise;
    this.surface ??= this.resize();
    const renderer = new SvgRenderer(new CanvasRenderer(contextOf(h("canvas")), SAVED_FONT, 1));
    const all = this.zoom.applyTo(layOutPanels(this.panels, { ...this.surface, renderer }));
    const surface = { ...this.surface, renderer, height: figureHeight(all, this.surface) };
    const { width, height } = surface;
    const single = all.find((layout) => panel !== undefined && layout.panel === this.panels[panel]);
    const layouts = single ? [single] : all;
    const view = single ? withMargin(panelBounds(single), Math.round(surface.em / 2)) : wholeArea(surface);
    const size = `width="${view.width}" height="${view.height}"`;
    for (const { draw } of layouts.flatMap((layout) => this.panelRegions(layout, surface))) draw();
    const parts = [
      `<svg xmlns="http://www.w3.org/2000/svg" ${size} viewBox="${view.left} ${view.top} ${view.width} ${view.height}">`,
      `<rect x="${view.left}" y="${view.top}" ${size} fill="${surface.colour("paper")}"/>`,
      await plotly.toImage(plotlyFigure(layouts, surface), { format: "svg", width, height, imageDataOnly: true }),
      ...renderer.parts,
      "</svg>",
    ];
    return new Blob(parts, { type: "image/svg+xml" });
  }

  /** @param {number} [panel] the index of the only panel to save @returns {Promise<Blob>} */
  async png(panel) {
    const image = h("img", { src: URL.createObjectURL(await this.svg(panel)) });
    await image.decode();
    const scale = panel === undefined ? 2 : 4; // A single panel is likely to be shown enlarged.
    const canvas = h("canvas", { width: scale * image.width, height: scale * image.height });
    contextOf(canvas).drawImage(image, 0, 0, canvas.width, canvas.height);
    URL.revokeObjectURL(image.src);
    return new Promise((resolve) => canvas.toBlob((blob) => blob && resolve(blob)));
  }

  close() {
    this.observer.disconnect();
    this.plotlyFinished.then(() => this.plotly?.purge(this.axes)); // Plotly throws if purged while busy.
  }
}
