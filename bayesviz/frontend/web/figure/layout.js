// Works out where each panel goes in the figure, and where its plot area, title and legend go. Units are pixels.
// A panel is one chart, and its marks are the lines, dots and labels in it.

import { clamp, roundToTenth } from "../utils.js";
import * as SIZES from "./dimensions.js";

/** @import { Colours } from "./colours.js" */
/** @import { Renderer } from "./renderers.js" */
// A surface is what the figure is drawn on. Its em is the base font size in pixels, which all other sizes scale with.
/** @typedef {{ width: number, height: number, em: number, renderer: Renderer, colour: Colours }} Surface */
/** @typedef {ReturnType<typeof layOutPanel>} PanelLayout */

export const PHONE_WIDTH_PX = 600; // A narrower figure stacks its panels.
export const MAX_LEGEND_NAME_EM = 14;
export const LEGEND_ROW_EM = 1.25;
const PHONE_FONT_PX = 13;
const PHONE_PANEL_GAP_PX = 8;
const MIN_PHONE_HEIGHT_FACTOR = 0.62;

// An axis without ticks is hidden altogether.
/** @param {Marks.Axis} axis */
export const hasTicks = (axis) => axis.ticks?.length !== 0;

/** @param {Area} area @param {number} x @param {number} y */
export const contains = ({ left, top, width, height }, x, y) =>
  x >= left && x <= left + width && y >= top && y <= top + height;

// A mark's coordinates are fractions of the plot area, counted from its bottom left corner.
/** @param {Area} area @param {number} x @param {number} y */
export const toPixels = ({ left, top, width, height }, x, y) => ({ x: left + x * width, y: top + (1 - y) * height });

/** @param {Area} area @param {number} x @param {number} y */
export const toFractions = ({ left, top, width, height }, x, y) => ({
  x: (x - left) / width,
  y: 1 - (y - top) / height,
});

/** @param {Area} area @param {number} margin */
export function withMargin({ left, top, width, height }, margin) {
  return { left: left - margin, top: top - margin, width: width + 2 * margin, height: height + 2 * margin };
}

/** @param {Surface} surface */
export const wholeArea = ({ width, height }) => ({ left: 0, top: 0, width, height });

// On a phone, the figure is as tall as its stacked panels. An empty figure gets Plotly's minimum of 10 pixels.
/** @param {PanelLayout[]} layouts @param {Surface} surface */
export const figureHeight = (layouts, { width, height }) =>
  (width < PHONE_WIDTH_PX ? layouts.at(-1)?.bottom : height) || 10;

// The base font size grows with the figure. It is a fraction of the width, kept between two fractions of the height,
// and is larger during a presentation.
/** @param {number} width @param {number} height @param {boolean} presenting */
export function baseFontSize(width, height, presenting) {
  if (width < PHONE_WIDTH_PX) return PHONE_FONT_PX;
  const size = presenting ? clamp(width / 56, height / 32, height / 24) : clamp(width / 64, height / 40, height / 28);
  return Math.round(clamp(size, 12, 40));
}

/** @param {string[]} labels @param {Surface} surface */
export const widestLabel = (labels, { em, renderer }) =>
  Math.max(0, ...labels.map((label) => renderer.measure(label, { size: SIZES.LABEL_FONT_EM * em })));

/** @param {Marks.Panel} panel @param {number} width @param {Surface} surface */
function layOutLegend(panel, width, surface) {
  const { em } = surface;
  let [x, row] = [0, 0];
  return panel.marks
    .filter((mark) => panel.legend && mark.name)
    .map((mark) => {
      // An entry holds a symbol, a name and a gap. The gap after a row's last entry may stick out.
      const entryWidth = Math.min(widestLabel([mark.name], surface), MAX_LEGEND_NAME_EM * em) + 2.2 * em;
      if (x && x + entryWidth > width + 0.7 * em) [x, row] = [0, row + 1];
      const entry = { mark, x, row, right: x + entryWidth };
      x += entryWidth;
      return entry;
    });
}

// In the result, marks are scaled to `area` and clipped to `viewport`. The two differ only once the visitor zooms in.
/** @param {Marks.Panel} panel @param {Area} box @param {Surface} surface */
function layOutPanel(panel, box, surface) {
  const { em } = surface;
  const { x, y } = panel;
  // Where Plotly chooses the ticks, `end_labels` are estimates of the first and last labels.
  // Long labels on the y axis get a smaller font, so that half of the box is left for the marks.
  const labelWidth = widestLabel(y.ticks?.map(([, label]) => label) ?? y.end_labels, surface);
  const labelScale = clamp(box.width / 2 / labelWidth, 0.75, 1);
  const left = y.left_margin_em * em + (hasTicks(y) ? labelScale * labelWidth : SIZES.HIDDEN_AXIS_MARGIN_PX);
  // The label at the right end of the x axis is centred on its tick, so half of it sticks out.
  const overhang = widestLabel(x.end_labels.slice(1), surface) / 2 + 0.3 * em;
  const right = hasTicks(x)
    ? clamp(overhang, SIZES.MIN_RIGHT_MARGIN_EM * em, SIZES.MAX_RIGHT_MARGIN_EM * em)
    : SIZES.HIDDEN_AXIS_MARGIN_PX;
  const indent = Math.min(left, SIZES.MAX_HEADING_INDENT_EM * em);
  const legend = layOutLegend(panel, box.width - indent, surface);
  const lastEntry = legend.at(-1);
  const legendHeight = lastEntry ? LEGEND_ROW_EM * (lastEntry.row + 1.2) : 0;
  const top = em * ((panel.title ? SIZES.TITLE_HEIGHT_EM : 0) + legendHeight);
  const bottom = em * x.bottom_margin_em;
  let width = Math.max(box.width - left - right, SIZES.MIN_PLOT_SIZE_PX);
  let height = Math.max(box.height - top - bottom, SIZES.MIN_PLOT_SIZE_PX);
  if (panel.square) {
    const aspectRatio = Math.abs((x.high - x.low) / (y.high - y.low));
    [width, height] = [Math.min(width, height * aspectRatio), Math.min(height, width / aspectRatio)];
  }

  // A plot that is narrower than its box is centred, and its title and legend follow as far as they fit.
  const centring = Math.max(box.width - left - right - width, 0) / 2;
  const area = {
    left: Math.round(box.left + left + centring),
    top: Math.round(box.top + top),
    width: Math.round(width),
    height: Math.round(height),
  };
  const shift = clamp(box.width - indent - Math.max(0, ...legend.map((entry) => entry.right)), 0, centring);
  return {
    panel,
    box,
    area,
    viewport: area,
    legend,
    heading: { left: box.left + indent + shift, top: box.top, width: box.width - indent - shift },
    bottom: Math.ceil(area.top + area.height + bottom),
    yTickSize: roundToTenth(labelScale * SIZES.LABEL_FONT_EM * em),
  };
}

// On a wide screen, each panel fills the box that Python gave it. On a phone the panels are stacked, with the one
// marked `first` on top, and are flattened somewhat if they would exceed the height limit.
/** @param {Marks.Panel[]} panels @param {Surface} surface */
export function layOutPanels(panels, surface, maxHeight = Infinity) {
  const { width, height } = surface;
  if (width >= PHONE_WIDTH_PX) {
    return panels.map((panel) => {
      const [x, y, x2, y2] = panel.box;
      const box = { left: x * width, top: y * height, width: (x2 - x) * width, height: (y2 - y) * height };
      return layOutPanel(panel, box, surface);
    });
  }
  const totalHeight = panels.reduce((sum, { aspect }) => sum + aspect * width, 0); // `aspect` is height / width.
  const heightFactor = clamp(maxHeight / totalHeight, MIN_PHONE_HEIGHT_FACTOR, 1);
  let bottom = 0;
  return [...panels]
    .sort((a, b) => Number(b.first) - Number(a.first))
    .map((panel) => {
      const box = { left: 0, top: bottom + PHONE_PANEL_GAP_PX, width, height: heightFactor * panel.aspect * width };
      const layout = layOutPanel(panel, box, surface);
      bottom = layout.bottom;
      return layout;
    });
}
