// Everything that the app keeps in the browser's storage. The lecture, the language and the progress in stories (guided
// tours) are in localStorage. The rest is in sessionStorage, and so lasts only as long as the tab.
import { say } from "../i18n.js";
import { escapeMarkdown } from "../teaching/markdown.js";

/** @template T @typedef {{ read(): T, write(value: T): boolean, update(fields: Partial<T>): void }} StoredValue */
/** @typedef {Protocol.Slide & { id: string }} StoredSlide */
/** @typedef {{ title: string, scenes: StoredSlide[] }} Lecture The stored format calls its slides "scenes". */
/**
 * @typedef {object} FileRecords
 * @property {Record<string, string>} keys each file's key in the file cache, by its fingerprint (the server's hash)
 * @property {{ key: string, lesson: string } | null} offer a file that was chosen for a lesson, and is not in use yet
 * @property {{ file: string, reading: Protocol.Query } | null} latest the file last used, and its read options
 */

/**
 * A JSON value in the browser's storage. If that is blocked or full, the value is kept in memory until the page closes.
 * @template T @param {"localStorage" | "sessionStorage"} store @param {string} name @param {() => T} initial
 * @returns {StoredValue<T>}
 */
function storedValue(store, name, initial) {
  /** @type {T | null} */
  let fallback = null;
  return {
    read() {
      try {
        return fallback ?? JSON.parse(globalThis[store].getItem(name) ?? "null") ?? initial();
      } catch {
        return initial();
      }
    },
    // Returns whether the value will survive a reload.
    write(value) {
      try {
        globalThis[store].setItem(name, JSON.stringify(value));
        fallback = null;
      } catch {
        fallback = value;
      }
      return !fallback;
    },
    update(fields) {
      this.write({ ...this.read(), ...fields });
    },
  };
}

/** @typedef {Omit<StoredSlide, "speaker" | "id"> & Partial<StoredSlide>} OldSlide */
/** @typedef {{ title: string, scenes: OldSlide[] }} OldLecture */

/** @type {StoredValue<OldLecture>} Release 0.1.0 kept the lecture in sessionStorage, and its slides had no ids. */
const legacyLecture = storedValue("sessionStorage", "bayesviz-lecture", () => ({
  title: say("My lecture"),
  scenes: [],
}));
const currentLecture = storedValue("localStorage", "bayesviz-lecture", () => legacyLecture.read());

// A slide without `speaker` (the speaker's notes) is in version 1 of the format, whose `note` is plain text. Each slide
// is checked separately, because a tab with older code may have added one.
/** @param {OldSlide} slide @param {number} index @returns {StoredSlide} */
function upgradeSlide({ title, note, speaker, link, id }, index) {
  const markdown = speaker === undefined ? escapeMarkdown(note) : note;
  return { title, note: markdown, speaker: speaker ?? "", link, id: id ?? `${index}` };
}

/** @type {Omit<StoredValue<Lecture>, "update">} */
export const storedLecture = {
  read() {
    const { title, scenes } = currentLecture.read();
    return { title, scenes: scenes.map(upgradeSlide) };
  },
  write: currentLecture.write,
};

// The lecture before each of this tab's changes, for Undo. The latest is last.
/** @type {StoredValue<Lecture[]>} */
export const storedLectureHistory = storedValue("sessionStorage", "bayesviz-lecture-past", () => []);

/** @type {StoredValue<Lecture | null>} The lecture as this tab left it, to detect a change by another tab. */
export const storedLastWrittenLecture = storedValue("sessionStorage", "bayesviz-lecture-left", () => null);

// The text of a slide that is not added yet.
/** @param {string} lesson @returns {StoredValue<Partial<Protocol.Slide>>} */
export const storedSlideDraft = (lesson) => storedValue("sessionStorage", `bayesviz-draft-${lesson}`, () => ({}));

// When the clock in the speaker's window began. It is stored only if the page closes while that window stays open.
/** @type {StoredValue<{ began: number } | null>} */
export const storedSpeakerWindow = storedValue("sessionStorage", "bayesviz-speaker", () => null);

/** @type {StoredValue<[string, Protocol.Query][]>} The visited lessons with their settings, the latest last. */
export const storedVisitedLessons = storedValue("sessionStorage", "bayesviz-places", () => []);

// The Undo history of a lesson, which ends with the current settings.
/** @param {string} lesson @returns {StoredValue<Snapshot[]>} */
export const storedUndoSteps = (lesson) => storedValue("sessionStorage", `bayesviz-steps-${lesson}`, () => []);

// The input that the visitor had entered for each choice in a menu. See controls/saved-input.js.
/** @type {StoredValue<Record<string, Protocol.Query>>} */
export const storedSavedInput = storedValue("sessionStorage", "bayesviz-set-aside", () => ({}));

/** @typedef {{ values: Protocol.Query, cells: string, label: string }} TypedTable `values` are its page's settings. */

/**
 * The tables that the visitor has typed: the one `inUse`, and the earlier ones, which are set `aside`.
 * @param {string} lesson @returns {StoredValue<{ inUse: TypedTable | null, aside: TypedTable[] }>}
 */
export const storedTables = (lesson) =>
  storedValue("sessionStorage", `bayesviz-tables-${lesson}`, () => ({ inUse: null, aside: [] }));

/** @type {StoredValue<FileRecords>} */
export const storedFileRecords = storedValue("sessionStorage", "bayesviz-files", () => ({
  keys: {},
  offer: null,
  latest: null,
}));

// An entry has the `secret` that decrypts the cached file, or the `content` itself if the page cannot use encryption.
/** @typedef {{ name: string } & ({ secret: string } | { content: string })} FileEntry Both are in base 64. */

// What the file cache needs to restore each file, by its key.
/** @type {StoredValue<Record<string, FileEntry>>} */
export const storedFileEntries = storedValue("sessionStorage", "bayesviz-file-entries", () => ({}));

// When the tab left a page of the app. It is null once the next page loads.
/** @type {StoredValue<number | null>} */
export const storedPageHideTime = storedValue("sessionStorage", "bayesviz-left-at", () => null);

export const FORGOTTEN_AT_KEY = "bayesviz-forgotten";

/** @type {StoredValue<number>} When the visitor last deleted their work. Writing it notifies the other tabs. */
export const storedForgottenAt = storedValue("localStorage", FORGOTTEN_AT_KEY, () => 0);

/** @type {StoredValue<Record<string, number>>} The furthest step that was reached in each lesson's story. */
export const storedStoryProgress = storedValue("localStorage", "bayesviz-stories", () => ({}));

/** @type {StoredValue<string>} The language that was last picked in the menu. */
export const storedLanguage = storedValue("localStorage", "bayesviz-language", () => "");

// Deletes the lecture and all that this tab has stored. The language and the progress in the stories stay.
export function forgetWork() {
  try {
    localStorage.removeItem("bayesviz-lecture");
    for (const name of Object.keys(sessionStorage)) if (name.startsWith("bayesviz-")) sessionStorage.removeItem(name);
  } catch {
    // A browser that blocks its storage has nothing to delete.
  }
}
