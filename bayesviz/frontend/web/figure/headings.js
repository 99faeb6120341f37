// A panel's title and legend.
import { LONGEST_NAME } from "./layout.js";
import { drawMark, fitted, swatch } from "./marks.js";

/** @import { Place, Surface } from "./layout.js" */
/** @import { Patch } from "./patches.js" */

/** @param {Place} place @param {Surface} surface @returns {Patch[]} */
export function headingOf({ panel, legend, heading, window }, { pen, em, colour }) {
  const fill = colour("ink");
  // On a whole pixel, so that a new title does not have the legend painted again.
  const split = Math.floor(heading.top + (panel.title ? 1.6 * em : -0.1 * em));
  const across = { left: heading.left - 2, width: heading.width + em };

  function drawTitle() {
    const [title, style] = fitted(pen, panel.title, { size: 1.1 * em, bold: true, fill }, heading.width - 0.3 * em);
    pen.text(title, heading.left, heading.top + 0.8 * em, style);
  }

  function drawLegend() {
    for (const { mark, x, row } of legend) {
      const left = heading.left + x;
      const top = heading.top + em * ((panel.title ? 1.7 : 0) + 1.25 * row);
      drawMark(swatch(mark), { pen, em, colour, scale: panel.scale, area: { left, top, width: 1.2 * em, height: em } });
      const [name, smaller] = fitted(pen, mark.name, { size: 0.9 * em, fill }, LONGEST_NAME * em);
      pen.text(name, left + 1.45 * em, top + 0.55 * em, smaller);
    }
  }

  const entries = legend.flatMap(({ mark, x, row }) => [x, row, ...Object.values(swatch(mark)).filter(isPlain)]);
  return [
    { area: { ...across, top: heading.top, height: split - heading.top }, contents: [panel.title], draw: drawTitle },
    { area: { ...across, top: split, height: window.top - 2 - split }, contents: entries, draw: drawLegend },
  ].filter(({ contents }) => contents.some(Boolean));
}

// A swatch's own positions are the same for all marks of a kind.
/** @param {unknown} value */
const isPlain = (value) => typeof value !== "object";
