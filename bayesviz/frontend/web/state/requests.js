// Builds the request for a page, and decides whether visitors can share the reply through a cache.
// A request's `base` is the values before the latest change, which Python falls back on if it rejects a new one.
import { storedLecture, storedVisitedLessons } from "../storage/stored-values.js";
import { changesToReveal, withChanges } from "./values.js";

// A URL with this name in its query opens a lesson as the visitor left it. `engine/course.py` has the same constant.
export const RESUME_PARAMETER = "as-left";
const SLIDE_PARAMETERS = ["slide", "lecture", "step"]; // These choose a slide, and are not settings of its lesson.

// A slide of the visitor's own lecture is stored only in the browser, so it is sent with the request.
/** @param {Protocol.Query} values @returns {Protocol.OwnSlide | null} */
function ownSlide({ lecture, slide: number }) {
  const slides = lecture === "own" ? storedLecture.read().scenes : []; // The stored format calls slides scenes.
  const slide = slides[Number(number) - 1];
  if (!slide) return null;
  const { id: _, ...fields } = slide;
  return { ...fields, slide_count: slides.length, next_title: slides[Number(number)]?.title ?? "" };
}

/** @param {string} slug @param {Snapshot} snapshot @returns {Protocol.PageRequest} */
export function requestFor(slug, { values, base, gridEdits }) {
  const [slide, visited] = [ownSlide(values), RESUME_PARAMETER in values ? storedVisitedLessons.read() : []];
  return {
    slug,
    values,
    base,
    ...(gridEdits && { grid_edits: gridEdits }),
    ...(slide && { slide }),
    ...(visited.length && { visited_lessons: visited }),
  };
}

// The values and base to which Next or Previous leads. If a quiz hides the answer, Next first reveals it.
/** @param {Page} page @param {keyof Protocol.AdjacentSlides} direction @returns {Snapshot | null} */
export function snapshotAfterPress({ values, quiz, adjacent_slides }, direction) {
  if (quiz && direction === "next") return { values: withChanges(values, changesToReveal(values)), base: values };
  return adjacent_slides?.[direction] ? { values: adjacent_slides[direction], base: null } : null;
}

// Whether the reply to a change depends on the values before it. It does not if only sliders have moved, each to one of
// its fixed positions. Python never refuses such a move, and it affects no other setting, unless the visitor
// has painted data points onto the picture, which a slider may shift.
/** @param {Protocol.Query} values @param {Protocol.Query} base @param {Protocol.Control[]} controls */
function dependsOnBase(values, base, controls) {
  const names = Object.keys(values);
  // Without a base, these values alone would open the slide afresh.
  if (names.length && names.every((name) => SLIDE_PARAMETERS.includes(name))) return true;
  // A slide may have painted points without showing the paint control.
  const isPainted = "paint" in values || controls.some(({ name, widget }) => widget.kind === "paint" && name in values);
  /** @param {string} name */
  function isAtSliderPosition(name) {
    const widget = controls.find((control) => control.name === name)?.widget;
    return widget?.kind === "slider" && (!(name in values) || widget.stops.some(([stop]) => stop === values[name]));
  }
  return Object.keys({ ...base, ...values }).some(
    (name) => values[name] !== base[name] && (isPainted || !isAtSliderPosition(name)),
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
