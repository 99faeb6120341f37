// Builds the request for a state of the link (the settings in the URL), and decides whether visitors can share the
// reply through a cache. A state holds the wanted values and their `base`: the values before the latest change, which
// Python falls back on if it refuses a new one. A slide that is opened afresh has no base. `gridEdits` says where each
// row and column of an edited table was in the base.
import { storedLecture, storedVisitedLessons } from "./storage.js";
import { withChanges } from "./values.js";

/** @import { Page } from "../figure/unpack.js" */
/** @import { State } from "./link.js" */

// A link with this name in its query opens a lesson as the visitor left it. `engine/course.py` has the same constant.
export const AS_LEFT = "as-left";
const SLIDE_PARAMETERS = ["slide", "lecture", "step"]; // These choose a slide, and are not settings of its lesson.

// A slide of the visitor's own lecture is stored only in the browser, so it is sent with the request.
/** @param {Protocol.Query} values @returns {Protocol.OwnSlide | null} */
function ownSlide({ lecture, slide: number }) {
  const slides = lecture === "own" ? storedLecture.read().scenes : [];
  const slide = slides[Number(number) - 1];
  if (!slide) return null;
  const { id: _, ...fields } = slide;
  return { ...fields, slide_count: slides.length, next_title: slides[Number(number)]?.title ?? "" };
}

/** @param {State} state @returns {Protocol.Request} */
export function requestFor({ values, base, gridEdits }) {
  const [slide, visited] = [ownSlide(values), AS_LEFT in values ? storedVisitedLessons.read() : []];
  return {
    values,
    base,
    ...(gridEdits && { grid_edits: gridEdits }),
    ...(slide && { slide }),
    ...(visited.length && { visited_lessons: visited }),
  };
}

// The changes that reveal the answer and clear the guess. A practice problem is marked as `answered`, and keeps its
// number in `practice`, from which the number of the next problem follows.
/** @param {Protocol.Query} values @returns {Protocol.Changes} */
export const changesToReveal = (values) => ({ predict: null, guess: null, answered: values.practice ? "1" : null });

// The state to which Next or Previous leads from this page. Next reveals a hidden answer before it leaves the slide.
/** @param {Page} page @param {keyof Protocol.AdjacentSlides} direction @returns {State | null} */
export function stateAfterPress({ values, quiz, adjacent }, direction) {
  if (quiz && direction === "next") return { values: withChanges(values, changesToReveal(values)), base: values };
  return adjacent?.[direction] ? { values: adjacent[direction], base: null } : null;
}

// Whether the reply to a change depends on the values before it. It does not if only sliders have moved, each to one of
// its stops (fixed positions). Python never refuses such a move, and it affects no other setting, unless the visitor
// has painted data points onto the picture, which a slider may shift.
/** @param {Protocol.Query} values @param {Protocol.Query} base @param {Protocol.Control[]} controls */
function dependsOnBase(values, base, controls) {
  const names = Object.keys(values);
  // Without a base, these values alone would open the slide afresh.
  if (names.length && names.every((name) => SLIDE_PARAMETERS.includes(name))) return true;
  // A slide may have painted points without showing the paint control.
  const isPainted = "paint" in values || controls.some(({ name, widget }) => widget.kind === "paint" && name in values);
  /** @param {string} name */
  function isAtStop(name) {
    const widget = controls.find((control) => control.name === name)?.widget;
    return widget?.kind === "slider" && (!(name in values) || widget.stops.some(([stop]) => stop === values[name]));
  }
  return Object.keys({ ...base, ...values }).some(
    (name) => values[name] !== base[name] && (isPainted || !isAtStop(name)),
  );
}

// The request in the form that every visitor who wants this page would send, so that a shared cache can answer it.
// Returns null if the request holds the visitor's own slide or browsing history.
/** @param {Protocol.PageRequest} request @param {Page | null} [page] This is the page on screen. */
export function cacheableRequest(request, page) {
  const { values, base } = request;
  if (request.slide || request.visited_lessons) return null;
  const canDropBase = base && !request.grid_edits && !dependsOnBase(values, base, page?.controls ?? []);
  return canDropBase ? { ...request, base: null } : request;
}
