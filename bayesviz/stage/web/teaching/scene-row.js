// One scene in the lecture editor's list.
import { field, fileInput } from "../controls/fields.js";
import { h, once, setText } from "../dom.js";
import { showCover } from "../figure/cover.js";
import { say } from "../words.js";

/** @import { Scene } from "../link/storage.js" */
/**
 * @typedef {object} SceneActions
 * @property {(change: (scenes: Scene[], at: number) => Scene[], box?: Element) => void} edit
 * @property {(file: File) => void} supply
 */

/** @param {number} number */
export const ownScene = (number) => `lecture?lecture=own&slide=${number}`;

/** @param {SceneActions} actions @param {Protocol.LectureLimits} limits @param {Protocol.Setup} setup */
export function sceneRow({ edit, supply }, limits, setup) {
  const picture = h(".bv-cover");
  const heading = h("h3");
  const title = h("input", { type: "text", maxLength: limits.title });
  const note = h("textarea", { rows: 2, maxLength: limits.note });
  const needs = field(say("This scene was made from a file. Choose it again:"), fileInput(supply));
  const remark = h("p.disclosure");
  const up = once(say("Up"), () => move(-1));
  const down = once(say("Down"), () => move(1));
  const remove = once(say("Remove"), () => edit((scenes, at) => scenes.toSpliced(at, 1)));
  const view = h("a", {}, say("Show"));
  /** @type {Protocol.Cover | undefined} */
  let drawn;

  title.oninput = () => edit((scenes, at) => scenes.with(at, { ...scenes[at], title: title.value }), title);
  note.oninput = () => edit((scenes, at) => scenes.with(at, { ...scenes[at], note: note.value }), note);

  /** @param {number} by */
  function move(by) {
    edit((scenes, at) => scenes.toSpliced(at, 1).toSpliced(at + by, 0, scenes[at]));
  }

  /** @param {Scene} scene @param {number} number @param {number} last @param {Protocol.Cover} [cover] */
  function show(scene, number, last, cover) {
    setText(heading, cover ? say("{number}. {lesson}", { number, lesson: cover.lesson }) : `${number}.`);
    if (title.value !== scene.title) title.value = scene.title;
    if (note.value !== scene.note) note.value = scene.note;
    title.ariaLabel = say("Title of scene {number}", { number });
    note.ariaLabel = say("Note of scene {number}", { number });
    up.disabled = number === 1;
    down.disabled = number === last;
    view.href = ownScene(number);
    needs.hidden = !cover?.missing.length;
    setText(remark, cover?.remark ?? "");
    if (cover && cover !== drawn) showCover(picture, cover.frame, setup);
    drawn = cover;
  }

  const boxes = h(".pair", {}, field(say("Title"), title), field(say("Note"), note));
  const words = h(".stack", {}, heading, boxes, needs, remark);
  return { element: h("li", {}, picture, words, h(".chips", {}, up, down, remove, view)), show };
}
