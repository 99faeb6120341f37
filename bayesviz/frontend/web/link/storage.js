// What the browser keeps for its visitor: a lecture for good, and files and places for as long as the tab lives.
import { say } from "../words.js";
import { escaped } from "./plain.js";

/** @template T @typedef {{ read(): T, write(value: T): boolean }} Kept */
/** @typedef {Protocol.Slide & { id: string }} Scene */
/** @typedef {{ title: string, scenes: Scene[] }} Lecture */
/** @typedef {{ values: Protocol.Query, base: Protocol.Query | null }} Step */
/**
 * @typedef {object} FileNotes
 * @property {Record<string, string>} keys the fileCache's key for each fingerprint
 * @property {{ key: string, lesson: string } | null} offer the file that is on its way to a lesson
 * @property {{ file: string, reading: Protocol.Query } | null} latest the file that was last used in one
 */

/**
 * A value in one of the browser's stores. Where that is blocked or full, it lasts as long as the page.
 * @template T @param {"localStorage" | "sessionStorage"} store @param {string} name @param {() => T} initial
 * @returns {Kept<T>}
 */
function kept(store, name, initial) {
  /** @type {T | null} */
  let spare = null;
  return {
    read() {
      try {
        return spare ?? JSON.parse(globalThis[store].getItem(name) ?? "null") ?? initial();
      } catch {
        return initial();
      }
    },
    // Returns whether the value will outlast the page.
    write(value) {
      try {
        globalThis[store].setItem(name, JSON.stringify(value));
        spare = null;
      } catch {
        spare = value;
      }
      return !spare;
    },
  };
}

/** @typedef {Omit<Scene, "speaker" | "id"> & Partial<Scene>} OldScene */
/** @typedef {{ title: string, scenes: OldScene[] }} OldLecture */

/** @type {Kept<OldLecture>} Release 0.1.0 kept it for the tab alone, and without ids. */
const tabLecture = kept("sessionStorage", "bayesviz-lecture", () => ({ title: say("My lecture"), scenes: [] }));
const lastingLecture = kept("localStorage", "bayesviz-lecture", () => tabLecture.read());

// A scene without `speaker` is of version 1. Each tells for itself, as a tab with older code may have added it.
/** @param {OldScene} scene @param {number} at @returns {Scene} */
function upgraded({ title, note, speaker, link, id }, at) {
  return { title, note: speaker === undefined ? escaped(note) : note, speaker: speaker ?? "", link, id: id ?? `${at}` };
}

/** @type {Kept<Lecture>} */
export const myLecture = {
  read() {
    const { title, scenes } = lastingLecture.read();
    return { title, scenes: scenes.map(upgraded) };
  },
  write: lastingLecture.write,
};

/** @type {Kept<Lecture[]>} For Undo, the lecture before each of this tab's changes, the latest last. */
export const myEarlierLectures = kept("sessionStorage", "bayesviz-lecture-past", () => []);

/** @type {Kept<Lecture | null>} The lecture as this tab left it, which tells whether another has changed it. */
export const myLectureAsLeft = kept("sessionStorage", "bayesviz-lecture-left", () => null);

/** Typed for a scene that is not added yet. @param {string} lesson @returns {Kept<Partial<Protocol.Slide>>} */
export const myDraft = (lesson) => kept("sessionStorage", `bayesviz-draft-${lesson}`, () => ({}));

/** @type {Kept<{ began: number } | null>} The speaker's window that was left open, with the start of its clock. */
export const mySpeakerWindow = kept("sessionStorage", "bayesviz-speaker", () => null);

/** @type {Kept<[string, Protocol.Query][]>} Each lesson with its values, the latest last. */
export const myPlaces = kept("sessionStorage", "bayesviz-places", () => []);

/** For Undo, the present step last. @param {string} lesson @returns {Kept<Step[]>} */
export const mySteps = (lesson) => kept("sessionStorage", `bayesviz-steps-${lesson}`, () => []);

/** @type {Kept<Record<string, Protocol.Query>>} What a choice in a menu took out of the link. */
export const mySetAside = kept("sessionStorage", "bayesviz-set-aside", () => ({}));

/** @typedef {{ values: Protocol.Query, cells: string, label: string }} OwnTable with the settings at the time */

/**
 * The visitor's own table that is on the page, and those that they can go back to.
 * @param {string} lesson @returns {Kept<{ inUse: OwnTable | null, aside: OwnTable[] }>}
 */
export const myTables = (lesson) =>
  kept("sessionStorage", `bayesviz-tables-${lesson}`, () => ({ inUse: null, aside: [] }));

/** @type {Kept<FileNotes>} */
export const myFiles = kept("sessionStorage", "bayesviz-files", () => ({ keys: {}, offer: null, latest: null }));

/** @typedef {{ name: string } & ({ secret: string } | { content: string })} FileEntry both in base 64 */

/** @type {Kept<Record<string, FileEntry>>} What the fileCache needs to give a file back, by its key. */
export const myFileEntries = kept("sessionStorage", "bayesviz-file-entries", () => ({}));

/** @type {Kept<number | null>} When this tab left a page of the app, until the next one has loaded. */
export const myTabLeftAt = kept("sessionStorage", "bayesviz-left-at", () => null);

export const FORGOTTEN = "bayesviz-forgotten";

/** @type {Kept<number>} When the visitor last had their work forgotten. Writing it tells the other tabs. */
export const myForgottenAt = kept("localStorage", FORGOTTEN, () => 0);

/** @type {Kept<Record<string, number>>} The furthest step reached in each lesson's story. */
export const myStories = kept("localStorage", "bayesviz-stories", () => ({}));

/** @type {Kept<string>} What was last picked in the menu of languages. */
export const myLanguage = kept("localStorage", "bayesviz-language", () => "");

// Deletes the lecture and all that this tab has stored. The language and the progress in the stories stay.
export function forgetWork() {
  try {
    localStorage.removeItem("bayesviz-lecture");
    for (const name of Object.keys(sessionStorage)) if (name.startsWith("bayesviz-")) sessionStorage.removeItem(name);
  } catch {
    // A browser that blocks its stores has nothing in them.
  }
}
