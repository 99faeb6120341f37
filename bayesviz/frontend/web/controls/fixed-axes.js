// Keeps a panel's axes still during a drag, so that a position on the screen goes on meaning the same value.

/** @import { Figure } from "../figure/figure.js" */
/** @import { Axes } from "../figure/rescaling.js" */
/** @import { Link } from "../link/link.js" */

// The panel is identified by its box, because the panel on screen may be a rescaled copy of the one in the frame.
/** @param {Figure} figure @param {Marks.Panel} panel @param {Axes} axes */
export function fixAxes(figure, panel, axes) {
  figure.fixedAxes = { panel: figure.panels.findIndex(({ box }) => box === panel.box), axes };
}

/** @param {Figure} figure @param {Link} link */
export function releaseAxes(figure, link) {
  figure.fixedAxes = null;
  // If the final frame is already here, no other will come to redraw the picture on its own axes.
  if (link.frame()) figure.show(figure.panels);
}
