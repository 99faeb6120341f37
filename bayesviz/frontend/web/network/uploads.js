// Uploads the visitor's files. The browser tab keeps the originals, and sends the server a copy whenever it lacks one.
//
// A file has two ids. Its key finds it in the browser's file cache. Its fingerprint is a hash that the server computes,
// and is how a lesson's URL names the file.
import { toBase64 } from "../bytes.js";
import { say } from "../i18n.js";
import { fileCache } from "../storage/file-cache.js";
import { storedFileRecords } from "../storage/stored-values.js";
import { createQueue, randomId } from "../utils.js";

/** @import { Channel, Details, Failure, Kind, Result } from "./channel.js" */

const CHUNK_BYTES = 2 ** 20;

/** @param {string} fingerprint */
export const hasFile = (fingerprint) => Object.hasOwn(storedFileRecords.read().keys, fingerprint);

// Whether the arguments of a call to Python mention one of this tab's files.
/** @param {object} details */
export function mentionsOwnFile(details) {
  const fingerprints = Object.keys(storedFileRecords.read().keys);
  const text = fingerprints.length ? JSON.stringify(details) : "";
  return fingerprints.some((fingerprint) => text.includes(fingerprint));
}

export class Uploads {
  progress = ""; // A message for the visitor while a file is being uploaded.
  enqueueUpload = createQueue();

  /** @param {Channel} channel */
  constructor(channel) {
    this.channel = channel;
  }

  /**
   * Copies a file into the file cache, since the one on disk may change.
   * @param {File} file @param {number} maxBytes @returns {Promise<{ key: string, survivesReload: boolean } | Failure>}
   */
  async cacheCopy(file, maxBytes) {
    const { name } = file;
    if (file.size > maxBytes) {
      const size = maxBytes / 2 ** 20;
      return { problem: say("“{name}” was not used. The file is over the limit of {size} MB.", { name, size }) };
    }
    const bytes = await file.arrayBuffer().catch(() => null);
    if (!bytes) {
      return { problem: say("“{name}” was not used. The browser could not read it. Is it a folder?", { name }) };
    }
    const key = randomId() + randomId();
    return { key, survivesReload: await fileCache.put(key, new File([bytes], name)) };
  }

  // Uploads a file after any earlier uploads, because the server accepts one file at a time.
  /** @param {string} key */
  upload(key) {
    return this.enqueueUpload(() => this.sendChunks(key));
  }

  /** @param {string} key @returns {Promise<Result<"chunk">>} */
  async sendChunks(key) {
    const file = await fileCache.get(key);
    if (!file) return { problem: say("The browser has cleared that file away. Choose it again.") };
    const { name, size } = file;
    const uploadId = randomId();
    /** @type {Result<"chunk">} */
    let result = { received: 0, fingerprint: "" };
    while (!("problem" in result) && !result.fingerprint) {
      /** @type {number} */
      const start = result.received;
      this.progress = say("Sending “{name}”: {percent}%", { name, percent: Math.floor((100 * start) / (size || 1)) });
      const content = await toBase64(file.slice(start, start + CHUNK_BYTES));
      result = await this.channel.runTask("chunk", { upload_id: uploadId, name, size, start, content });
    }
    if (!("problem" in result))
      storedFileRecords.update({ keys: { ...storedFileRecords.read().keys, [result.fingerprint]: key } });
    this.progress = "";
    this.channel.onChange();
    return result;
  }

  // Uploads those of the files that this tab has. Resolves to a failure if the visitor stops an upload or the server
  // refuses a file. The tab then keeps the file for another try.
  /** @param {string[]} fingerprints @returns {Promise<Failure | null>} */
  async uploadMissing(fingerprints) {
    for (const fingerprint of new Set(fingerprints.filter(hasFile))) {
      const { [fingerprint]: key, ...others } = storedFileRecords.read().keys;
      if (await fileCache.get(key)) {
        const result = await this.upload(key);
        if ("problem" in result) return result;
      } else {
        storedFileRecords.update({ keys: others });
      }
    }
    return null;
  }

  // Like `Channel.runTask`, but if the server lacks files for the task, they are uploaded and the task is run again.
  /** @template {Kind} K @param {K} kind @param {Details<K>} details */
  async runTask(kind, details) {
    const result = await this.channel.runTask(kind, details);
    const missing = missingFilesOf(result);
    if (!missing.some(hasFile)) return result;
    return (await this.uploadMissing(missing)) ?? this.channel.runTask(kind, details);
  }
}

/** @param {Result<Kind>} result */
const missingFilesOf = (result) => ("missing" in result && result.missing) || [];
