// Small helpers for arithmetic.

/** @param {number} value @param {number} low @param {number} high */
export const clamp = (value, low, high) => Math.min(Math.max(value, low), high);

/** @param {number} value */
export const roundToTenth = (value) => Math.round(value * 10) / 10;
