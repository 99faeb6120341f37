// Changing the visitor's own lecture, and taking changes back.
import { token } from "../link/channel.js";
import { myEarlierLectures, myLecture, myLectureAsLeft } from "../link/storage.js";
import { say } from "../words.js";

/** @import { Lecture, Scene } from "../link/storage.js" */

const MOST_UNDO = 1_000_000; // characters, as the tab's store has other things to hold

// The id tells a scene from its twin, wherever it is moved.
/** @param {Protocol.Slide} slide @returns {Scene} */
export const withId = (slide) => ({ ...slide, id: token() });

// There are none after another tab's change, which must not be undone by an older state from here.
export function earlierLectures() {
  const untouched = JSON.stringify(myLectureAsLeft.read()) === JSON.stringify(myLecture.read());
  return untouched ? myEarlierLectures.read() : [];
}

// Returns a warning if the lecture will not outlast the page, or else "".
/** @param {Lecture} lecture @param {boolean} continuing whether it is undone with the change before */
export function storeLecture(lecture, continuing = false) {
  const past = earlierLectures();
  if (!continuing || !past.length) myEarlierLectures.write(trimmed([...past, myLecture.read()]));
  return write(lecture);
}

// Returns the same warning.
export function undoLecture() {
  const past = earlierLectures();
  const before = past.at(-1);
  if (!before) return "";
  myEarlierLectures.write(past.slice(0, -1));
  return write(before);
}

// The latest stays, however large it is.
/** @param {Lecture[]} past @returns {Lecture[]} */
function trimmed(past) {
  let size = 0;
  const overflowing = past.findLastIndex((lecture) => {
    size += JSON.stringify(lecture).length;
    return size > MOST_UNDO;
  });
  return past.slice(Math.min(overflowing + 1, past.length - 1));
}

/** @param {Lecture} lecture */
function write(lecture) {
  const lasting = myLecture.write(lecture);
  myLectureAsLeft.write(myLecture.read());
  return lasting ? "" : say("This browser will not keep your lecture, so save it as a file before you leave the page.");
}
