// Asking what is to become of a lecture file that has been opened.
import { h, once } from "../dom.js";
import { myLecture } from "../link/storage.js";
import { say } from "../words.js";

/** @import { Dialog } from "./dialog.js" */
/** @typedef {Pick<Protocol.LectureFile, "title" | "scenes">} AnyLecture */

/** @param {AnyLecture} lecture */
export const titleOf = ({ title }) => title.trim() || say("Untitled lecture");

// The frontend has no plural forms, so the count stands after a colon.
/** @param {AnyLecture} lecture */
const described = (lecture) => ({ title: titleOf(lecture), count: lecture.scenes.length });

/** @param {Dialog} dialog @param {AnyLecture} lecture @param {{ add(): void, replace(): void }} choices */
export function offerOpened(dialog, lecture, { add, replace }) {
  /** @param {string} label @param {() => void} act */
  const choice = (label, act) =>
    once(label, () => {
      dialog.close();
      act();
    });
  const choices = [choice(say("Add its scenes after mine"), add), choice(say("Replace my lecture with it"), replace)];
  dialog.open(
    say("Add or replace?"),
    h("p", {}, say("The file holds “{title}” (scenes: {count}).", described(lecture))),
    h("p", {}, say("Your lecture is “{title}” (scenes: {count}).", described(myLecture.read()))),
    h(".chips", {}, ...choices),
  );
}
