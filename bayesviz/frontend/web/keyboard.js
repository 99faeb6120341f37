// Defines what the arrow keys, the modifier keys and a presentation clicker's keys mean.

/** @type {Record<string, number[] | undefined>} The direction of each arrow key, as [right, up]. */
export const ARROW_KEYS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, 1], ArrowDown: [0, -1] };

/** @type {Record<string, keyof Protocol.AdjacentSlides | undefined>} The slide that each key of a clicker leads to. */
export const CLICKER_KEYS = { PageDown: "next", PageUp: "previous" };

// Whether Alt, Control or Meta is held. Such key presses and clicks are left to the browser.
/** @param {KeyboardEvent | MouseEvent} event */
export const isShortcut = (event) => event.altKey || event.ctrlKey || event.metaKey;
