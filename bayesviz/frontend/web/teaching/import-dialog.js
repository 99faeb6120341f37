// The dialog that asks whether a lecture file should be added to the visitor's lecture, or replace it.
// A lecture's scenes are its slides.
import { h, singleClickButton } from "../dom.js";
import { say } from "../i18n.js";
import { storedLecture } from "../storage/stored-values.js";

/** @typedef {Pick<Protocol.LectureFile, "title" | "scenes">} LectureContent */
/** @typedef {(lecture: LectureContent) => void} Choice */

/** @param {LectureContent} lecture */
export const titleOf = ({ title }) => title.trim() || say("Untitled lecture");

/** @param {LectureContent} lecture */
const titleAndCount = (lecture) => ({ title: titleOf(lecture), count: lecture.scenes.length });

/** @param {Dialog} dialog @param {LectureContent} lecture @param {Choice} onAdd @param {Choice} onReplace */
export function openImportDialog(dialog, lecture, onAdd, onReplace) {
  /** @param {string} label @param {Choice} onChoose */
  const choice = (label, onChoose) =>
    singleClickButton(label, () => {
      dialog.close();
      onChoose(lecture);
    });
  const addButton = choice(say("Add its scenes after mine"), onAdd);
  // The browser's messages have no plural forms, so each count comes after a colon.
  dialog.open(
    say("Add or replace?"),
    h("p", say("The file holds “{title}” (scenes: {count}).", titleAndCount(lecture))),
    h("p", say("Your lecture is “{title}” (scenes: {count}).", titleAndCount(storedLecture.read()))),
    h(".chips", addButton, choice(say("Replace my lecture with it"), onReplace)),
  );
}
