// Finds the curve, dot or cell under the pointer, and writes the text of its tooltip.
// A mark is a line, a set of dots or a raster of cells. Its coordinates are fractions of the axes.
import { localizeNumeral, say } from "../i18n.js";
import { clamp } from "../utils.js";
import { formatDate } from "./dates.js";
import { contains, hasTicks, toFractions, toPixels } from "./layout.js";

/** @typedef {Point & { text: string }} HoverInfo This is a tooltip's text and its position in pixels. */

const MAX_DISTANCE_PX = 14;

// Formats the value at a fraction of the axis, with no more digits than the positions from Python are accurate to.
// The axis's `value_type` says whether to write a number, a percentage, or the name at the nearest tick.
/** @param {Marks.Axis} axis @param {number} fraction */
function formatValue({ low, high, log, value_type, ticks, tooltip_decimals: decimals }, fraction) {
  if (value_type === "name") {
    const nearest = [...(ticks ?? [])].sort((a, b) => Math.abs(a[0] - fraction) - Math.abs(b[0] - fraction))[0];
    return nearest?.[1] ?? "";
  }
  if (log) return formatNumber(Number((low * (high / low) ** fraction).toPrecision(3)), 12);
  const factor = value_type === "percent" ? 100 : 1;
  const value = Math.round(factor * (low + fraction * (high - low)) * 10 ** decimals) / 10 ** decimals;
  return formatNumber(value || 0, decimals) + (factor > 1 ? "%" : "");
}

/** @param {number} value @param {number} decimals */
const formatNumber = (value, decimals) =>
  localizeNumeral(value.toLocaleString("en", { maximumFractionDigits: clamp(decimals, 0, 20) })).replace("-", "−");

// A map shows a classifier's regions in the plane. Only maps can be zoomed.
/** @param {Marks.Panel} panel */
const isMap = (panel) => panel.zoom;

/** @param {Marks.Axis} axis */
const isNumeric = (axis) => hasTicks(axis) && axis.value_type !== "name";

/** @param {Marks.Axis} axis @param {number} fraction */
const coordinateText = (axis, fraction, value = formatValue(axis, fraction)) =>
  axis.title ? say("{axis}: {value}", { axis: axis.title, value }) : value;

/** @param {string[]} lines */
const joinLines = (lines) => lines.filter(Boolean).join("\n");

// Returns the curves and dots that get a tooltip. Hollow or tiny dots, decision boundaries (the `smooth` lines)
// and unnamed straight guide lines get none.
/** @param {PanelLayout} layout @returns {(Marks.Line | Marks.Dots)[]} */
export function marksWithValues({ panel }) {
  if (!isNumeric(panel.x) && !isMap(panel)) return [];
  const shapes = panel.marks.filter((mark) => mark.kind === "Dots" || mark.kind === "Line");
  return shapes.filter((mark) => {
    if (mark.kind === "Dots") return mark.x.length && !mark.hollow && mark.size > 0.2;
    return mark.width && !mark.smooth && !isMap(panel) && (mark.name || mark.x.length > 2);
  });
}

/** @param {Marks.Panel} panel @param {string} tone */
const legendNameOfColour = (panel, tone) => panel.marks.find((mark) => mark.tone === tone && mark.name)?.name ?? "";

// Returns a dot's name, with a count if other points coincide with it, or a count per class if their classes differ.
/** @param {Marks.Panel} panel @param {string} name @param {number} x @param {number} y */
function nameWithCount(panel, name, x, y) {
  const counts = panel.marks.find((mark) => mark.kind === "Counts");
  const i = counts?.texts.findIndex((_, j) => counts.x[j] === x && counts.y[j] === y) ?? -1;
  if (!counts || i < 0) return name;
  return counts.by_class[i] || `${name} ${counts.texts[i]}`.trim();
}

/** @param {PanelLayout} layout @param {Marks.Line | Marks.Dots} mark @param {number} i @returns {HoverInfo} */
export function hoverInfoOf({ panel, area }, mark, i) {
  const [x, y] = [mark.x[i], mark.y[i]];
  const name = mark.name || legendNameOfColour(panel, mark.tone);
  const isHorizontal = mark.kind === "Line" && mark.x.length === 2 && mark.y[0] === mark.y[1];
  const date = panel.x.dates ? formatDate(panel.x, x, mark.kind === "Dots") : undefined;
  const text = joinLines([
    mark.kind === "Dots" ? nameWithCount(panel, name, x, y) : name,
    isHorizontal ? "" : coordinateText(panel.x, x, date),
    isNumeric(panel.y) || isMap(panel) ? coordinateText(panel.y, y) : "",
  ]);
  return { text, ...toPixels(area, x, y) };
}

/**
 * Returns the distance in pixels to dot `i`, or to the segment of a line that starts at point `i`, together with the
 * index of the nearer end.
 * @param {PanelLayout} layout @param {Marks.Line | Marks.Dots} mark
 * @param {number} i @param {number} x @param {number} y
 */
function distanceTo({ area }, mark, i, x, y) {
  const next = mark.kind === "Line" && i + 1 < mark.x.length ? i + 1 : i;
  const [toX, toY] = [x - area.left - mark.x[i] * area.width, y - area.top - (1 - mark.y[i]) * area.height];
  const [segmentX, segmentY] = [(mark.x[next] - mark.x[i]) * area.width, (mark.y[i] - mark.y[next]) * area.height];
  // The pointer is projected onto the segment, which runs from 0 to 1.
  const along = clamp((toX * segmentX + toY * segmentY) / (segmentX ** 2 + segmentY ** 2 || 1), 0, 1);
  return { distance: Math.hypot(toX - along * segmentX, toY - along * segmentY), i: along > 0.5 ? next : i };
}

// A map shows the pointer's coordinates and the class predicted there. A heatmap shows its cell's value.
/** @param {PanelLayout} layout @param {number} x @param {number} y @returns {HoverInfo | null} */
function backgroundInfo({ panel, area }, x, y) {
  const raster = panel.marks.find((mark) => mark.kind === "Raster");
  const { x: xFraction, y: yFraction } = toFractions(area, x, y);
  /** @param {string} heading */
  const info = (heading, atX = xFraction, atY = yFraction) => {
    return { text: joinLines([heading, coordinateText(panel.x, atX), coordinateText(panel.y, atY)]), x, y };
  };
  if (!raster) return isMap(panel) ? info("") : null;
  const { rows, columns } = raster;
  const column = Math.min(Math.floor(xFraction * columns), columns - 1);
  const row = Math.min(Math.floor(yFraction * rows), rows - 1);
  const index = row * columns + column;
  if (!isMap(panel)) return info(raster.tooltips[index], (column + 0.5) / columns, (row + 0.5) / rows);
  // Each class has a colour in `tones`, with `levels` shades. A cell holds the colour's index × levels + the shade.
  const label = legendNameOfColour(panel, raster.tones[Math.floor(raster.cells[index] / raster.levels)]);
  return info(label && say("The model says {label}", { label }));
}

/** @param {PanelLayout[]} layouts @param {number} x @param {number} y @returns {HoverInfo | null} */
export function hoverInfoAt(layouts, x, y) {
  const layout = layouts.find(({ viewport }) => contains(viewport, x, y));
  if (!layout) return null;
  const isHeatmap = !isMap(layout.panel) && layout.panel.marks.some((mark) => mark.kind === "Raster");
  const maxDistance = isMap(layout.panel) ? MAX_DISTANCE_PX / 2 : MAX_DISTANCE_PX;
  let nearest = null;
  for (const mark of isHeatmap ? [] : marksWithValues(layout)) {
    for (let i = 0; i < mark.x.length; i++) {
      const candidate = distanceTo(layout, mark, i, x, y);
      if (candidate.distance < (nearest?.distance ?? maxDistance)) nearest = { ...candidate, mark };
    }
  }
  if (!nearest) return backgroundInfo(layout, x, y);
  const info = hoverInfoOf(layout, nearest.mark, nearest.i);
  // A straight line has only its two ends, so its tooltip stays at the pointer.
  return nearest.mark.x.length === 2 ? { ...info, x, y } : info;
}
