// One scene in the lecture editor's list.
import { field, fileInput } from "../controls/fields.js";
import { h, once, setText } from "../dom.js";
import { showCover } from "../figure/cover.js";
import { say } from "../words.js";
import { TitleBox } from "./limited-box.js";
import { NoteBox } from "./note-box.js";
import { ownScene, sceneToChange } from "./scene-address.js";

/** @import { Scene } from "../link/storage.js" */
/** @import { Previews } from "./note-box.js" */
/**
 * @typedef {object} SceneActions
 * @property {(change: (scenes: Scene[], at: number) => Scene[], box?: Element) => void} edit
 * @property {(file: File) => void} supply
 * @property {() => void} insert a scene of text before this one
 * @property {Previews} previews
 */

/** @param {SceneActions} actions @param {Protocol.LectureLimits} limits @param {Protocol.Setup} setup */
export function sceneRow({ edit, supply, insert, previews }, limits, setup) {
  const picture = h(".bv-cover");
  const heading = h("h3");
  const title = new TitleBox(say("Title"), (text) => write({ title: text }, title.input));
  const note = new NoteBox(say("Note"), previews, (text) => write({ note: text }, note.input));
  const speaker = new NoteBox(say("Speaker notes"), previews, (text) => write({ speaker: text }, speaker.input));
  const needs = field(say("This scene was made from a file. Choose it again:"), fileInput(supply));
  const remark = h("p.disclosure");
  const up = once(say("Up"), () => move(-1));
  const down = once(say("Down"), () => move(1));
  const remove = once(say("Remove"), () => edit((scenes, at) => scenes.toSpliced(at, 1)));
  const above = once(say("Insert text above"), insert);
  const view = h("a", {}, say("Show"));
  const change = h("a", {}, say("Change its numbers"));
  /** @type {Protocol.Cover | undefined} */
  let drawn;

  /** @param {Partial<Scene>} typed @param {Element} box */
  function write(typed, box) {
    edit((scenes, at) => scenes.with(at, { ...scenes[at], ...typed }), box);
  }

  /** @param {number} by */
  function move(by) {
    edit((scenes, at) => scenes.toSpliced(at, 1).toSpliced(at + by, 0, scenes[at]));
  }

  /** @param {Scene} scene @param {number} number @param {number} last @param {Protocol.Cover} [cover] */
  function show(scene, number, last, cover) {
    const lesson = scene.link ? cover?.lesson : say("Text");
    setText(heading, lesson ? say("{number}. {lesson}", { number, lesson }) : `${number}.`);
    title.show(scene.title, limits.title);
    note.show(scene.note, limits.note);
    speaker.show(scene.speaker, limits.speaker);
    title.input.ariaLabel = say("Title of scene {number}", { number });
    note.input.ariaLabel = say("Note of scene {number}", { number });
    speaker.input.ariaLabel = say("Speaker notes of scene {number}", { number });
    up.disabled = number === 1;
    down.disabled = number === last;
    view.href = ownScene(number);
    change.href = sceneToChange(number, scene.link);
    change.hidden = !scene.link;
    needs.hidden = !cover?.missing.length;
    setText(remark, cover?.remark ?? "");
    picture.classList.toggle("words", !scene.link);
    if (!scene.link) setText(picture, scene.title);
    if (cover && cover !== drawn) showCover(picture, cover.frame, setup);
    drawn = cover;
  }

  const boxes = h(".pair", {}, note.element, speaker.element);
  const top = h(".top", {}, heading, h(".chips", {}, up, down, above, remove, view, change));
  const words = h(".stack", {}, top, title.element, boxes, needs, remark);
  return { element: h("li", {}, picture, words), title: title.input, show };
}
