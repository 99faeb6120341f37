// Draws a chart's title and legend. They fill its `heading`, the strip above the `viewport` in which it plots the data.
import * as SIZES from "./dimensions.js";
import { LEGEND_ROW_EM, MAX_LEGEND_NAME_EM } from "./layout.js";
import { drawMark, legendSymbol } from "./marks.js";
import { fitText } from "./text-layout.js";

/** @import { Region } from "./repaint.js" */

// Returns a region of the canvas for the title and one for the legend. Each is repainted when its `contents` change.
/** @param {PanelLayout} layout @param {Surface} surface @returns {Region[]} */
export function titleAndLegendRegions({ panel, legend, heading, viewport }, { renderer, em, colour }) {
  const fill = colour("ink"); // The colour of ordinary text.
  // The border between the two regions lies on a whole pixel, so that a new title does not repaint the legend.
  const border = Math.floor(heading.top + (panel.title ? 1.6 * em : -0.1 * em));
  const span = { left: heading.left - 2, width: heading.width + em };

  function drawTitle() {
    const fullSize = { size: SIZES.TITLE_FONT_EM * em, bold: true, fill };
    const [title, style] = fitText(renderer, panel.title, fullSize, heading.width - 0.3 * em);
    renderer.text(title, heading.left, heading.top + 0.8 * em, style);
  }

  function drawLegend() {
    const nameStyle = { size: SIZES.LABEL_FONT_EM * em, fill };
    for (const { mark, x, row } of legend) {
      const left = heading.left + x;
      const top = heading.top + em * ((panel.title ? SIZES.TITLE_HEIGHT_EM : 0) + LEGEND_ROW_EM * row);
      const area = { left, top, width: 1.2 * em, height: em };
      drawMark(legendSymbol(mark), { renderer, em, colour, area, scale: panel.scale });
      const [name, style] = fitText(renderer, mark.name, nameStyle, MAX_LEGEND_NAME_EM * em);
      renderer.text(name, left + 1.45 * em, top + 0.55 * em, style);
    }
  }

  const entries = legend.flatMap(({ mark, x, row }) => [x, row, ...symbolStyle(mark)]);
  return [
    { area: { ...span, top: heading.top, height: border - heading.top }, contents: [panel.title], draw: drawTitle },
    { area: { ...span, top: border, height: viewport.top - 2 - border }, contents: entries, draw: drawLegend },
  ].filter(({ contents }) => contents.some(Boolean));
}

// The arrays in a legend symbol are the same for all marks of one kind, so they need not be compared.
/** @param {Marks.Mark} mark */
const symbolStyle = (mark) => Object.values(legendSymbol(mark)).filter((value) => typeof value !== "object");
