// The visitor's files. The tab owns them, and the server gets a copy whenever it lacks one.
import { token } from "./dom.js";
import { myFiles, vault } from "./storage.js";
import { toBase64 } from "./unpack.js";

const PIECE = 2 ** 20; // bytes a request

const noteFiles = (changes) => myFiles.write({ ...myFiles.read(), ...changes });
const hasFile = (fingerprint) => Object.hasOwn(myFiles.read().keys, fingerprint);

class Files {
  progress = ""; // in words, while a file is on its way
  sending = Promise.resolve();

  constructor(channel) {
    this.channel = channel;
  }

  // A copy, as the file on disk may change. Resolves to its key and whether it will survive a reload, or to a `problem`.
  async keep(file, most) {
    const refusal = (cause) => ({ problem: `“${file.name}” was not used. ${cause}` });
    if (file.size > most) return refusal(`The file is over the limit of ${most / 2 ** 20} MB.`);
    const bytes = await file.arrayBuffer().catch(() => null);
    if (!bytes) return refusal("The browser could not read it. Is it a folder?");
    const key = token() + token();
    return { key, lasting: await vault.put(key, new File([bytes], file.name)) };
  }

  // Resolves to the file's `fingerprint`, or to a `problem`. The server takes one file at a time.
  send(key) {
    this.sending = Promise.allSettled([this.sending]).then(async () => {
      const file = await vault.get(key);
      if (!file) return { problem: "The browser has cleared that file away. Choose it again." };
      const about = { parcel: token(), name: file.name, size: file.size };
      let result = { received: 0 };
      while ("received" in result) {
        const start = result.received;
        this.progress = `Sending “${file.name}”: ${Math.floor((100 * start) / (file.size || 1))}%`;
        const content = await toBase64(file.slice(start, start + PIECE));
        result = await this.channel.run("piece", { ...about, start }, { content });
      }
      if (result.fingerprint) noteFiles({ keys: { ...myFiles.read().keys, [result.fingerprint]: key } });
      this.progress = "";
      this.channel.onChange();
      return result;
    });
    return this.sending;
  }

  // Send those of these files that the tab has. One that cannot be sent is not the tab's any more.
  // Resolves to false if the visitor stops it.
  async supply(fingerprints) {
    for (const fingerprint of new Set(fingerprints.filter(hasFile))) {
      const { problem, stopped } = await this.send(myFiles.read().keys[fingerprint]);
      if (stopped) return false;
      const { [fingerprint]: _, ...keys } = myFiles.read().keys;
      if (problem) noteFiles({ keys });
    }
    return true;
  }

  // An errand that may need files.
  async run(kind, details) {
    const result = await this.channel.run(kind, details);
    if (!result.missing?.some(hasFile)) return result;
    return (await this.supply(result.missing)) ? this.channel.run(kind, details) : result;
  }
}

export { Files, hasFile, noteFiles };
