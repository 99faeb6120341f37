// A story builds its picture up, so its steps leave some of it out.

/** @param {string | undefined} text as a link lists things */
export const listed = (text) => text?.split(".") ?? [];

// Panels spread out over the whole figure: as they stand if they fill a rectangle, and else side by side.
/** @param {Marks.Panel["box"][]} boxes @returns {Marks.Panel["box"][]} */
function spread(boxes) {
  const [left, top] = [0, 1].map((side) => Math.min(...boxes.map((box) => box[side])));
  const [right, bottom] = [2, 3].map((side) => Math.max(...boxes.map((box) => box[side])));
  const [width, height] = [right - left, bottom - top];
  const covered = boxes.reduce((sum, box) => sum + (box[2] - box[0]) * (box[3] - box[1]), 0);
  if (covered < 0.9 * width * height) return boxes.map((_, i) => [i / boxes.length, 0, (i + 0.96) / boxes.length, 1]);
  return boxes.map((box) => [
    (box[0] - left) / width,
    (box[1] - top) / height,
    (box[2] - left) / width,
    (box[3] - top) / height,
  ]);
}

/** @param {Marks.Panel[]} panels @param {Protocol.Query} values @returns {Marks.Panel[]} */
export function shownOf(panels, { present, panels: numbers, hide }) {
  if (!present || (!numbers && !hide)) return panels;
  const chosen = panels.filter((_, i) => listed(numbers).includes(String(i)));
  const kept = chosen.length ? chosen : panels;
  const [boxes, hidden] = [spread(kept.map(({ box }) => box)), listed(hide)];
  return kept.map((panel, i) => ({
    ...panel,
    box: boxes[i],
    marks: panel.marks.filter(({ part, tone }) => !hidden.includes(part || tone)),
  }));
}
