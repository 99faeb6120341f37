// What to ask Python for a step of the link.
import { myLecture, myPlaces } from "./storage.js";
import { changed } from "./values.js";

/** @import { Page } from "../figure/unpack.js" */
/** @import { Step } from "./link.js" */

export const AS_LEFT = "as-left"; // as in engine/course.py
const SCENE_ADDRESS = ["slide", "lecture", "step"];

/** @param {Protocol.Query} values @returns {Protocol.OwnSlide | null} */
function ownSlide({ lecture, slide }) {
  const scenes = lecture === "own" ? myLecture.read().scenes : [];
  const scene = scenes[Number(slide) - 1];
  if (!scene) return null;
  const { id: _, ...written } = scene;
  return { ...written, last: scenes.length, following: scenes[Number(slide)]?.title ?? "" };
}

/** @param {Step} step @returns {Protocol.Request} */
export function requestFor({ values, base, gridEdits }) {
  const [slide, places] = [ownSlide(values), AS_LEFT in values ? myPlaces.read() : []];
  return {
    values,
    base,
    ...(gridEdits && { grid_edits: gridEdits }),
    ...(slide && { slide }),
    ...(places.length && { places }),
  };
}

// The changes that lay the answer open and drop a guess. A problem keeps its number, which the next one follows.
/** @param {Protocol.Query} values @returns {Protocol.Changes} */
export const revealing = (values) => ({ predict: null, guess: null, answered: values.practice ? "1" : null });

// Where a clicker's button leads from this page. Forward reveals a hidden answer before it turns the page.
/** @param {Page} page @param {keyof Protocol.AdjacentSlides} direction @returns {Step | null} */
export function stepFrom({ values, quiz, adjacent }, direction) {
  if (quiz && direction === "next") return { values: changed(values, revealing(values)), base: values };
  return adjacent?.[direction] ? { values: adjacent[direction], base: null } : null;
}

// Whether the reply to this change depends on the values before it. A slider at one of its stops is never refused, and
// changes the meaning of no other setting, unless it moves the points under a painting.
/** @param {Protocol.Query} values @param {Protocol.Query} base @param {Protocol.Control[]} controls */
function dependsOnBase(values, base, controls) {
  const names = Object.keys(values);
  if (names.length && names.every((name) => SCENE_ADDRESS.includes(name))) return true; // Alone, it opens the scene.
  // A presented scene may have a painting without its control.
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

// The request as all who want this page would put it, so that a cache can answer. Null if it holds the visitor's own.
/** @param {Protocol.PageRequest} request @param {Page | null} [page] the one on screen */
export function shareable(request, page) {
  const { values, base, grid_edits, slide, places } = request;
  if (slide || places) return null;
  return base && !grid_edits && !dependsOnBase(values, base, page?.controls ?? [])
    ? { ...request, base: null }
    : request;
}
