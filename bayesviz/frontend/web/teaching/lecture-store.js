// Stores changes to the visitor's own lecture in the browser, with a history for Undo.

import { say } from "../i18n.js";
import { storedLastWrittenLecture, storedLecture, storedLectureHistory } from "../storage/stored-values.js";
import { randomId } from "../utils.js";

/** @import { Lecture, StoredSlide } from "../storage/stored-values.js" */

const MAX_HISTORY_CHARACTERS = 1_000_000; // The browser tab's sessionStorage has other things to hold too.

// The id tells equal slides apart, wherever they are moved.
/** @param {Protocol.Slide} slide @returns {StoredSlide} */
export const withId = (slide) => ({ ...slide, id: randomId() });

// Returns the Undo history. It is empty after another tab has changed the lecture, as Undo would overwrite that change.
export function earlierLectures() {
  const isUnchanged = JSON.stringify(storedLastWrittenLecture.read()) === JSON.stringify(storedLecture.read());
  return isUnchanged ? storedLectureHistory.read() : [];
}

// Returns a warning if the browser cannot store the lecture, or else "".
/** @param {Lecture} lecture @param {boolean} isSameChange whether Undo takes this back with the previous change */
export function storeLecture(lecture, isSameChange = false) {
  const past = earlierLectures();
  if (!isSameChange || !past.length) storedLectureHistory.write(trimHistory([...past, storedLecture.read()]));
  return write(lecture);
}

// Returns a warning if the browser cannot store the lecture, or else "".
export function undoLecture() {
  const past = earlierLectures();
  const before = past.at(-1);
  if (!before) return "";
  storedLectureHistory.write(past.slice(0, -1));
  return write(before);
}

// Drops the oldest lectures from a history that is too large. The latest one always stays.
/** @param {Lecture[]} past @returns {Lecture[]} */
function trimHistory(past) {
  let size = 0;
  const lastDropped = past.findLastIndex((lecture) => {
    size += JSON.stringify(lecture).length;
    return size > MAX_HISTORY_CHARACTERS;
  });
  return past.slice(Math.min(lastDropped + 1, past.length - 1));
}

/** @param {Lecture} lecture */
function write(lecture) {
  const isStored = storedLecture.write(lecture);
  storedLastWrittenLecture.write(storedLecture.read());
  return isStored
    ? ""
    : say("This browser will not keep your lecture, so save it as a file before you leave the page.");
}
