// Keeping a panel's axes still during a drag, so that a place under the hand goes on meaning the same value.

/** @import { Figure } from "../figure/figure.js" */
/** @import { Axes } from "../figure/rescaling.js" */
/** @import { Link } from "../link/link.js" */

// A panel is found by its box, because the one on screen may be a rescaled copy of the frame's.
/** @param {Figure} figure @param {Marks.Panel} panel @param {Axes} axes */
export function fixAxes(figure, panel, axes) {
  figure.fixed = { panel: figure.panels.findIndex(({ box }) => box === panel.box), axes };
}

/** @param {Figure} figure @param {Link} link */
export function releaseAxes(figure, link) {
  figure.fixed = null;
  // After a rest no further frame will come, so the picture must return to its own axes now.
  if (link.frame()) figure.show(figure.panels);
}
