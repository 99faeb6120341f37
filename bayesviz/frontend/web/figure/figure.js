// The figure on a page. Plotly draws the axes, which seldom change, and a canvas above them draws each frame's marks.
// A frame is one picture from Python, made of panels (charts), and marks are their lines, dots, labels and so on.
// We compute the layout ourselves, so the marks can be drawn in their final positions before Plotly has loaded.
import { h, setHtml } from "../dom.js";
import { sameItems } from "../utils.js";
import { plotlyFigure, tickChanges } from "./axes.js";
import { themeColours } from "./colours.js";
import { previewDrag } from "./drag-preview.js";
import { Layers } from "./layers.js";
import { baseFontSize, figureHeight, layOutPanels, PHONE_WIDTH_PX, wholeArea, withMargin } from "./layout.js";
import { drawMark } from "./marks.js";
import { placeholderAxes } from "./placeholder-axes.js";
import { CanvasRenderer, createRenderer } from "./renderers.js";
import { repaintChanged } from "./repaint.js";
import { extendedAxis, rescaled } from "./rescaling.js";
import { titleAndLegendRegions } from "./title-and-legend.js";
import { Zoom } from "./zoom.js";

/** @import { Region } from "./repaint.js" */
/** @import { Axes } from "./rescaling.js" */

export class Figure {
  axes = h(".axes", { ariaHidden: "true" });
  canvas = h("canvas", { role: "img" });
  zoom = new Zoom(this.canvas, () => this.draw());
  element = h(".figure", this.axes, this.canvas, this.zoom.element);
  presenting = false; // The text is sized for a projector while this is true.
  maxHeight = Infinity; // The height in pixels that the figure should fit into on a phone.
  onShow = () => {};
  /** @type {Marks.Panel[]} */
  panels = [];
  /** @type {Marks.Panel[]} The dashed outlines of a result that the visitor has pinned for comparison. */
  pinnedPanels = [];
  /** @type {Marks.Dots[]} Dots that controls/pointer-tools.js shows at once, without waiting for Python. */
  overlay = [];
  /** @type {Point[]} The positions that a dragged data point has passed through. */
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

  // A panel is identified by its box (its place in the figure), as the one on screen may be a rescaled copy.
  /** @param {Marks.Panel} panel */
  indexOf(panel) {
    return this.panels.findIndex(({ box }) => box === panel.box);
  }

  // Keeps a panel's axes still during a drag, so that a position on the screen goes on meaning the same value.
  /** @param {Marks.Panel} panel @param {Axes} axes */
  fixAxes(panel, axes) {
    this.fixedAxes = { panel: this.indexOf(panel), axes };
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

  // Returns a panel's pinned result, if that has comparable axes. A slider can change them, so each frame is checked.
  /** @param {Marks.Panel} panel */
  pinnedOn(panel) {
    const pinned = this.pinnedPanels[this.indexOf(panel)];
    return pinned?.x.scale_id === panel.x.scale_id && pinned.y.scale_id === panel.y.scale_id ? pinned : null;
  }

  // Returns the panels on the axes that they are drawn with: those of a drag, or ones with room for a pinned result.
  rescaledPanels() {
    return this.panels.map((panel, i) => {
      const pinned = this.pinnedOn(panel);
      const extended = pinned && { x: extendedAxis(panel.x, pinned.x), y: extendedAxis(panel.y, pinned.y) };
      const fixed = i === this.fixedAxes?.panel ? this.fixedAxes.axes : null;
      return extended || fixed ? rescaled(panel, { ...extended, ...fixed }) : panel;
    });
  }

  draw() {
    if (!this.element.isConnected) return;
    this.surface ??= this.resize();
    if (!this.surface.width) return;
    this.layouts = this.zoom.applyTo(layOutPanels(this.rescaledPanels(), this.surface, this.maxHeight));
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
    const pinned = this.pinnedOn(panel);
    const pinnedMarks = pinned ? rescaled(pinned, panel).marks : [];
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
    return [
      { area: clip, contents, draw: () => renderer.clipped(clip, draw) },
      ...titleAndLegendRegions(layout, surface),
    ];
  }

  close() {
    this.observer.disconnect();
    this.plotlyFinished.then(() => this.plotly?.purge(this.axes)); // Plotly throws if purged while busy.
  }
}
