// Keeps the contents of the visitor's files in the browser, so that they survive a reload.
//
// Files are too large for sessionStorage, so they are stored in IndexedDB. That outlives the tab, so the files are
// encrypted, and their secret keys are kept in sessionStorage. Nobody can read them once the tab has gone.
import { fromBase64, toBase64 } from "../bytes.js";
import { storedFileEntries, storedPageHideTime } from "./stored-values.js";

const MAX_UNUSED_MS = 7 * 24 * 3600 * 1000;
const MAX_ABSENCE_MS = 2 * 60 * 1000; // A tab that was away from the app for longer than this loses its files.
const MAX_SESSION_CHARACTERS = 1_400_000; // This fits a 1 MB file in base 64, and leaves room for other values.

/** @type {Map<string, File>} */
const inMemory = new Map();
/** @type {Promise<IDBDatabase> | undefined} */
let database;

/** @template T @param {IDBRequest<T>} request @returns {Promise<T>} */
function resultOf(request) {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}

/** @param {IDBObjectStore} table @returns {Promise<unknown>} */
function whenCommitted({ transaction }) {
  return new Promise((resolve, reject) => {
    transaction.oncomplete = resolve;
    transaction.onabort = () => reject(transaction.error);
  });
}

async function openTable() {
  if (!database) {
    const opening = indexedDB.open("bayesviz");
    opening.onupgradeneeded = () => opening.result.createObjectStore("files");
    database = resultOf(opening);
  }
  return (await database).transaction("files", "readwrite").objectStore("files");
}

/** @param {string} secret in base 64 */
const cipherKey = (secret) =>
  crypto.subtle.importKey("raw", fromBase64(secret), "AES-GCM", false, ["encrypt", "decrypt"]);

// Resolves to the secret with which the file can be decrypted.
/** @param {string} key @param {File} file */
async function storeEncrypted(key, file) {
  const secret = await toBase64(new Blob([crypto.getRandomValues(new Uint8Array(32))]));
  const iv = crypto.getRandomValues(new Uint8Array(12));
  const bytes = await file.arrayBuffer();
  const encrypted = await crypto.subtle.encrypt({ name: "AES-GCM", iv }, await cipherKey(secret), bytes);
  const table = await openTable();
  table.put({ encrypted, iv, seen: Date.now() }, key);
  await whenCommitted(table);
  return secret;
}

/** @param {string} key @param {string} secret */
async function readDecrypted(key, secret) {
  const { encrypted, iv } = await resultOf((await openTable()).get(key));
  return crypto.subtle.decrypt({ name: "AES-GCM", iv }, await cipherKey(secret), encrypted);
}

// A page cannot delete its files as its tab closes. So each page marks its own files as seen when it loads, and deletes
// any files that have not been seen for a week, or that an older version of the app stored unencrypted.
async function deleteAbandoned() {
  const ownEntries = storedFileEntries.read();
  const table = await openTable();
  for (const key of await resultOf(table.getAllKeys())) {
    const record = await resultOf(table.get(key));
    if (Object.hasOwn(ownEntries, String(key))) table.put({ ...record, seen: Date.now() }, key);
    else if (!record.encrypted || Date.now() - record.seen > MAX_UNUSED_MS) table.delete(key);
  }
}

export const fileCache = {
  /** Resolves to whether the file will survive a reload. @param {string} key @param {File} file */
  async put(key, file) {
    inMemory.set(key, file);
    try {
      // Browsers offer no encryption over plain HTTP, as on a local network. There, sessionStorage holds the content.
      const stored = isSecureContext ? { secret: await storeEncrypted(key, file) } : { content: await toBase64(file) };
      const entries = { ...storedFileEntries.read(), [key]: { name: file.name, ...stored } };
      return JSON.stringify(entries).length <= MAX_SESSION_CHARACTERS && storedFileEntries.write(entries);
    } catch {
      return false;
    }
  },

  /** @param {string} key @returns {Promise<File | undefined>} */
  async get(key) {
    const entry = storedFileEntries.read()[key];
    if (!entry || inMemory.has(key)) return inMemory.get(key);
    const bytes =
      "secret" in entry ? await readDecrypted(key, entry.secret).catch(() => null) : fromBase64(entry.content);
    if (bytes) inMemory.set(key, new File([bytes], entry.name));
    return inMemory.get(key);
  },

  // Call this when the page loads. A tab that was closed must lose its files, but "Reopen closed tab" restores
  // sessionStorage with the secrets. Only the time that the tab was away tells a reopened tab from a reloaded one.
  start() {
    const leftAt = storedPageHideTime.read();
    if (leftAt && performance.timeOrigin - leftAt > MAX_ABSENCE_MS) storedFileEntries.write({});
    storedPageHideTime.write(null);
    addEventListener("pagehide", () => storedPageHideTime.write(Date.now()));
    addEventListener("pageshow", () => storedPageHideTime.write(null)); // Back can restore the page without loading it.
    deleteAbandoned().catch(() => {}); // A browser that blocks the database has nothing to delete.
  },

  // Deletes the files of every tab.
  async clear() {
    const table = await openTable();
    table.clear();
    await whenCommitted(table);
  },
};
