// Changing the visitor's own lecture.
import { token } from "../link/channel.js";
import { myLecture } from "../link/storage.js";
import { say } from "../words.js";

/** @import { Lecture, Scene } from "../link/storage.js" */

// The id tells a scene from its twin, wherever it is moved.
/** @param {Protocol.Slide} slide @returns {Scene} */
export const withId = (slide) => ({ ...slide, id: token() });

// Returns a warning if the lecture will not outlast the page, or else "".
/** @param {Lecture} lecture */
export function storeLecture(lecture) {
  if (myLecture.write(lecture)) return "";
  return say("This browser will not keep your lecture, so save it as a file before you leave the page.");
}
