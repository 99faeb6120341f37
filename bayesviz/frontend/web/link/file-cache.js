// A file's bytes are too many for the tab's own store, so they lie in a database, which outlasts the tab. They are
// encrypted there, and only the tab has the secret, so nobody can read them once the tab is gone.
import { fromBase64, toBase64 } from "../bytes.js";
import { myFileEntries, myTabLeftAt } from "./storage.js";

const WEEK = 7 * 24 * 3600 * 1000; // ms
const LONGEST_ABSENCE = 2 * 60 * 1000; // ms between leaving one page of the app and opening the next
const MOST_IN_TAB = 1_400_000; // characters of base 64, or 1 MB, as the tab's store has other things to hold

/** @type {Map<string, File>} */
const recent = new Map();
/** @type {Promise<IDBDatabase> | undefined} */
let database;

/** @template T @param {IDBRequest<T>} request @returns {Promise<T>} */
function outcome(request) {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}

/** @param {IDBObjectStore} table @returns {Promise<unknown>} */
function committed({ transaction }) {
  return new Promise((resolve, reject) => {
    transaction.oncomplete = resolve;
    transaction.onabort = () => reject(transaction.error);
  });
}

async function openTable() {
  if (!database) {
    const opening = indexedDB.open("bayesviz");
    opening.onupgradeneeded = () => opening.result.createObjectStore("files");
    database = outcome(opening);
  }
  return (await database).transaction("files", "readwrite").objectStore("files");
}

/** @param {string} secret in base 64 */
const cipherKey = (secret) =>
  crypto.subtle.importKey("raw", fromBase64(secret), "AES-GCM", false, ["encrypt", "decrypt"]);

// Resolves to the secret that opens the file again.
/** @param {string} key @param {File} file */
async function storeEncrypted(key, file) {
  const secret = await toBase64(new Blob([crypto.getRandomValues(new Uint8Array(32))]));
  const iv = crypto.getRandomValues(new Uint8Array(12));
  const bytes = await file.arrayBuffer();
  const encrypted = await crypto.subtle.encrypt({ name: "AES-GCM", iv }, await cipherKey(secret), bytes);
  const table = await openTable();
  table.put({ encrypted, iv, seen: Date.now() }, key);
  await committed(table);
  return secret;
}

/** @param {string} key @param {string} secret */
async function decrypted(key, secret) {
  const { encrypted, iv } = await outcome((await openTable()).get(key));
  return crypto.subtle.decrypt({ name: "AES-GCM", iv }, await cipherKey(secret), encrypted);
}

// No page can delete its files as its tab closes. So each renews its own, and deletes any that were left for a week.
async function deleteAbandoned() {
  const own = myFileEntries.read();
  const table = await openTable();
  for (const key of await outcome(table.getAllKeys())) {
    const record = await outcome(table.get(key));
    if (Object.hasOwn(own, String(key))) table.put({ ...record, seen: Date.now() }, key);
    else if (!record.encrypted || Date.now() - record.seen > WEEK) table.delete(key);
  }
}

export const fileCache = {
  /** Resolves to whether the file will outlast the page. @param {string} key @param {File} file */
  async put(key, file) {
    recent.set(key, file);
    try {
      // Browsers offer no encryption at a plain http address, as in a hall's own network. There the tab holds the bytes.
      const stored = isSecureContext ? { secret: await storeEncrypted(key, file) } : { content: await toBase64(file) };
      const entries = { ...myFileEntries.read(), [key]: { name: file.name, ...stored } };
      return JSON.stringify(entries).length <= MOST_IN_TAB && myFileEntries.write(entries);
    } catch {
      return false;
    }
  },

  /** @param {string} key @returns {Promise<File | undefined>} */
  async get(key) {
    const entry = myFileEntries.read()[key];
    if (!entry || recent.has(key)) return recent.get(key);
    const bytes = "secret" in entry ? await decrypted(key, entry.secret).catch(() => null) : fromBase64(entry.content);
    if (bytes) recent.set(key, new File([bytes], entry.name));
    return recent.get(key);
  },

  // For a host to call as its page loads. “Reopen closed tab” brings a tab's store back, secrets included. A page
  // cannot tell that from a reload, except by how long the tab was away.
  start() {
    const leftAt = myTabLeftAt.read();
    if (leftAt && performance.timeOrigin - leftAt > LONGEST_ABSENCE) myFileEntries.write({});
    myTabLeftAt.write(null);
    addEventListener("pagehide", () => myTabLeftAt.write(Date.now()));
    addEventListener("pageshow", () => myTabLeftAt.write(null)); // Back can bring the page itself back
    deleteAbandoned().catch(() => {}); // a browser that blocks the database has nothing in it
  },

  // Deletes the files of every tab.
  async clear() {
    const table = await openTable();
    table.clear();
    await committed(table);
  },
};
