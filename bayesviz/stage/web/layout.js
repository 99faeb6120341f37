// Where panels stand, and the Plotly layout that draws their axes there.
import { clamp, escapeMarkup } from "./dom.js";

const NARROW = 600;
const TICKS = ["range", "tickvals", "ticktext"];

const hasTicks = (axis) => axis.ticks?.length !== 0;

// About as long as the outermost ticks that Plotly will pick.
function endsOf({ low, high }) {
  const decimals = clamp(Math.ceil(Math.log10(4 / Math.abs(high - low))), 0, 12);
  return [low, high].map((end) => end.toFixed(decimals));
}

function emFor(width, height) {
  return width < NARROW ? 13 : Math.round(clamp(Math.min(Math.max(width / 64, height / 40), height / 28), 12, 30));
}

function legendFor(panel, width, em, pen) {
  let [x, row] = [0, 0];
  return panel.marks
    .filter((mark) => panel.legend && mark.name)
    .map((mark) => {
      const length = Math.min(pen.measure(mark.name, { size: 0.9 * em }), 11 * em) + 2.2 * em;
      if (x && x + length > width + 0.7 * em) [x, row] = [0, row + 1];
      return { mark, x: (x += length) - length, row };
    });
}

// A panel's plotting area within its box, leaving room for title, legend and ticks.
function place(panel, box, em, pen) {
  const { x, y } = panel;
  const ticks = y.ticks?.map(([, text]) => text) ?? endsOf(y);
  const tickWidth = Math.max(0, ...ticks.map((text) => pen.measure(text, { size: 0.9 * em })));
  const left = (hasTicks(y) ? tickWidth + 0.7 * em : 2) + (y.title ? 1.5 * em : 0);
  const overhang = x.ticks ? 0 : pen.measure(endsOf(x)[1], { size: 0.9 * em }) / 2 + 0.3 * em;
  const right = hasTicks(x) ? clamp(overhang, 1.1 * em, 3 * em) : 2;
  const indent = Math.min(left, 3 * em);
  const legend = legendFor(panel, box.width - indent, em, pen);
  const top = em * (1.7 * Boolean(panel.title) + 1.25 * (legend.length && legend.at(-1).row + 1.2));
  const bottom =
    em * (0.3 + 1.4 * hasTicks(x) + 1.1 * Boolean(x.ticks?.[0]?.[1].includes("\n")) + 1.3 * Boolean(x.title));
  let [width, height] = [Math.max(box.width - left - right, 10), Math.max(box.height - top - bottom, 10)];
  if (panel.square) {
    const shape = Math.abs((x.high - x.low) / (y.high - y.low));
    [width, height] = [Math.min(width, height * shape), Math.min(height, width / shape)];
  }
  const spare = Math.max(box.width - left - right - width, 0) / 2;
  const area = {
    left: Math.round(box.left + left + spare),
    top: Math.round(box.top + top),
    width: Math.round(width),
    height: Math.round(height),
  };
  const heading = { left: box.left + indent + spare, top: box.top, width: box.width - indent - spare };
  return { panel, area, legend, heading, end: Math.ceil(area.top + area.height + bottom) };
}

// Side by side on a wide screen, and one below the other on a phone.
function placeAll(panels, width, height, em, pen) {
  let end = 0;
  return panels.map((panel) => {
    const [left, top, right, low] = panel.box;
    const box =
      width < NARROW
        ? { left: 0, top: end + 8, width, height: panel.tall * width }
        : { left: left * width, top: top * height, width: (right - left) * width, height: (low - top) * height };
    const placed = place(panel, box, em, pen);
    end = placed.end;
    return placed;
  });
}

function plotlyAxis(axis, domain, anchor, em, colour) {
  const ticks = axis.ticks
    ? {
        range: [0, 1],
        tickvals: axis.ticks.map(([at]) => at),
        ticktext: axis.ticks.map(([, text]) => escapeMarkup(text).replace("\n", "<br>")),
        tickangle: 0,
      }
    : { range: [axis.low, axis.high] };
  return {
    ...ticks,
    domain: domain.map((end) => clamp(end, 0, 1)),
    anchor,
    type: "linear",
    visible: hasTicks(axis),
    zeroline: false,
    showgrid: axis.grid,
    gridcolor: colour("faint"),
    showline: true,
    linecolor: colour("faint"),
    ticklabelstandoff: 3,
    ticklabeloverflow: "allow",
    tickfont: { size: 0.9 * em },
    title: { text: escapeMarkup(axis.title), standoff: 0.4 * em, font: { size: 0.95 * em } },
  };
}

function plotlyFigure(places, width, height, { em, colour, pen }) {
  const layout = {
    width,
    height,
    margin: { l: 0, r: 0, t: 0, b: 0, autoexpand: false },
    showlegend: false,
    paper_bgcolor: "rgba(0,0,0,0)",
    plot_bgcolor: "rgba(0,0,0,0)",
    font: { family: pen.family, color: colour("ink") },
    xaxis: { visible: false },
    yaxis: { visible: false },
  };
  const data = places.map(({ panel, area }, i) => {
    const n = i ? i + 1 : "";
    layout[`xaxis${n}`] = plotlyAxis(
      panel.x,
      [area.left / width, (area.left + area.width) / width],
      `y${n}`,
      em,
      colour,
    );
    layout[`yaxis${n}`] = plotlyAxis(
      panel.y,
      [1 - (area.top + area.height) / height, 1 - area.top / height],
      `x${n}`,
      em,
      colour,
    );
    return { type: "scatter", x: [], y: [], xaxis: `x${n}`, yaxis: `y${n}` };
  });
  return { data, layout, config: { staticPlot: true, typesetMath: false } };
}

// The changes of ticks that turn one layout into another, or null if more than that differs.
function tickChanges(before, after) {
  const rest = (layout) => JSON.stringify(layout, (name, value) => (TICKS.includes(name) ? true : value));
  if (rest(before) !== rest(after)) return null;
  return Object.keys(after).flatMap((axis) =>
    TICKS.filter((name) => String(before[axis][name]) !== String(after[axis][name])).map((name) => [
      `${axis}.${name}`,
      after[axis][name],
    ]),
  );
}

export { NARROW, emFor, placeAll, plotlyFigure, tickChanges };
