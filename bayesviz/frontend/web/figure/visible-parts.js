// Removes the panels and marks that a slide hides. The browser does this, so that the server can compute a slider's
// pictures once for all slides. exports/link_figure.py does the same for exported figures.
import { splitList } from "../state/values.js";
import * as SIZES from "./dimensions.js";

// Stretches the boxes over the whole figure. If they do not fill a rectangle, they are put side by side instead.
// A box is [left, top, right, bottom], in fractions of the figure.
/** @param {Marks.Panel["box"][]} boxes @returns {Marks.Panel["box"][]} */
export function fillFigure(boxes) {
  const [left, top] = [0, 1].map((side) => Math.min(...boxes.map((box) => box[side])));
  const [right, bottom] = [2, 3].map((side) => Math.max(...boxes.map((box) => box[side])));
  const [width, height] = [right - left, bottom - top];
  const covered = boxes.reduce((sum, box) => sum + (box[2] - box[0]) * (box[3] - box[1]), 0);
  if (covered < SIZES.MIN_FILLED_FRACTION * width * height) {
    return boxes.map((_, i) => [i / boxes.length, 0, (i + SIZES.COLUMN_FILLED_FRACTION) / boxes.length, 1]);
  }
  return boxes.map((box) => [
    (box[0] - left) / width,
    (box[1] - top) / height,
    (box[2] - left) / width,
    (box[3] - top) / height,
  ]);
}

// In the URL, `panels` lists the indices of the panels to keep. `hide` lists marks (lines, dots and so on) by their
// group's name, `part`, or else by their colour's name, `tone`. Both apply only in presentation mode (`present`).
/** @param {Marks.Panel[]} panels @param {Protocol.Query} values @returns {Marks.Panel[]} */
export function visiblePanels(panels, { present, panels: indices, hide }) {
  if (!present || (!indices && !hide)) return panels;
  const chosen = panels.filter((_, i) => splitList(indices).includes(String(i)));
  const kept = chosen.length ? chosen : panels;
  const [boxes, hidden] = [fillFigure(kept.map(({ box }) => box)), splitList(hide)];
  return kept.map((panel, i) => ({
    ...panel,
    box: boxes[i],
    marks: panel.marks.filter(({ part, tone }) => !hidden.includes(part || tone)),
  }));
}
