// Small helpers that belong to no part of the page in particular.

/** @param {number} value @param {number} low @param {number} high */
export const clamp = (value, low, high) => Math.min(Math.max(value, low), high);

/** @param {number} value */
export const roundToTenth = (value) => Math.round(value * 10) / 10;

/** @param {unknown[]} a @param {unknown[]} b */
export const sameItems = (a, b) => a.length === b.length && a.every((item, i) => item === b[i]);

export const randomId = () => Math.random().toString(36).slice(2);

// Returns a function that starts a job once all the jobs that it was given earlier have ended.
export function createQueue() {
  /** @type {Promise<unknown>} */
  let last = Promise.resolve();
  /** @template T @param {() => Promise<T>} job */
  return (job) => {
    const result = Promise.allSettled([last]).then(job);
    last = result;
    return result;
  };
}
