// What the browser keeps for its visitor: a lecture for good, and files and places for as long as the tab lives.

const WEEK = 7 * 24 * 3600 * 1000; // ms

// A value in one of the browser's stores. Where that is blocked or full, it lasts as long as the page.
function kept(store, name, initial) {
  let spare = null;
  return {
    read() {
      try {
        return spare ?? JSON.parse(window[store].getItem(name)) ?? initial;
      } catch {
        return initial;
      }
    },
    // Returns whether the value will outlast the page.
    write(value) {
      try {
        window[store].setItem(name, JSON.stringify(value));
        spare = null;
      } catch {
        spare = value;
      }
      return !spare;
    },
  };
}

const myLecture = kept("localStorage", "bayesviz-lecture", { title: "My lecture", scenes: [] });
const myPlaces = kept("sessionStorage", "bayesviz-places", []); // [lesson, values], the latest last
const mySteps = (lesson) => kept("sessionStorage", `bayesviz-steps-${lesson}`, []); // for Undo, the present one last
const mySetAside = kept("sessionStorage", "bayesviz-set-aside", {}); // what a choice in a menu took out of the link
// `keys` has the key of each fingerprint's bytes. `offer` is on its way to a lesson, and `latest` was last used in one.
const myFiles = kept("sessionStorage", "bayesviz-files", { keys: {}, offer: null, latest: null });

const outcome = (request) =>
  new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });

// A file's bytes are too many for the tab's own store. They lie in a database, under a key that only the tab knows.
const vault = {
  recent: new Map(),

  async table() {
    const opening = (this.opening ??= Object.assign(indexedDB.open("bayesviz"), {
      onupgradeneeded: () => opening.result.createObjectStore("files"),
    }));
    return (await (this.opened ??= outcome(opening))).transaction("files", "readwrite").objectStore("files");
  },

  // Returns whether the file will outlast the page.
  async put(key, file) {
    this.recent.set(key, file);
    try {
      const table = await this.table();
      table.put({ file, seen: Date.now() }, key);
      return await new Promise((resolve) => {
        table.transaction.oncomplete = () => resolve(true);
        table.transaction.onabort = () => resolve(false);
      });
    } catch {
      return false;
    }
  },

  async get(key) {
    if (!key || this.recent.has(key)) return this.recent.get(key);
    const record = await this.table()
      .then((table) => outcome(table.get(key)))
      .catch(() => null);
    return record?.file;
  },

  // No page is told that its tab has closed. So each renews its own files, and clears out any left for a week.
  async tidy(own) {
    const table = await this.table();
    for (const key of await outcome(table.getAllKeys())) {
      const record = await outcome(table.get(key));
      if (own.includes(key)) table.put({ ...record, seen: Date.now() }, key);
      else if (Date.now() - record.seen > WEEK) table.delete(key);
    }
  },
};

export { myFiles, myLecture, myPlaces, mySetAside, mySteps, vault };
