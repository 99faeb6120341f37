// A story builds its picture up, so its steps leave some of it out.

/** @param {string | undefined} text as a link lists things */
export const listed = (text) => text?.split(".") ?? [];

// The panels that are left spread out over the whole figure.
/** @param {Marks.Panel[]} panels @param {Protocol.Query} values @returns {Marks.Panel[]} */
export function shownOf(panels, { present, panels: numbers, hide }) {
  if (!present || (!numbers && !hide)) return panels;
  const chosen = panels.filter((_, i) => listed(numbers).includes(String(i)));
  const kept = chosen.length ? chosen : panels;
  const [left, top] = [0, 1].map((side) => Math.min(...kept.map(({ box }) => box[side])));
  const [right, bottom] = [2, 3].map((side) => Math.max(...kept.map(({ box }) => box[side])));
  const [width, height] = [right - left, bottom - top];
  const hidden = listed(hide);
  return kept.map(({ box, marks, ...panel }) => ({
    ...panel,
    box: [(box[0] - left) / width, (box[1] - top) / height, (box[2] - left) / width, (box[3] - top) / height],
    marks: marks.filter(({ part, tone }) => !hidden.includes(part || tone)),
  }));
}
