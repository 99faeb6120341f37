// Follows one call to Python, from when it is first sent until its result arrives. While the server is still working on
// the call, it is repeated to poll for the result.

/** @import { Channel, Details, Kind, Result } from "./channel.js" */
/**
 * @typedef {object} PendingCall
 * @property {Kind} kind the name of the call, such as "page"
 * @property {AbortController} controller
 * @property {string} progress the server's latest progress message
 * @property {() => void} send
 */

const POLL_INTERVAL_MS = 400;

/**
 * Resolves to the call's result, or to null if the call is aborted. Until then it is among the channel's pending calls.
 * `details` are its arguments. Nobody is waiting for a `prefetch` yet, so a busy server may skip it.
 * @template {Kind} K @param {Channel} channel @param {K} kind @param {Details<K>} details
 * @param {AbortController} controller @param {boolean} prefetch @returns {Promise<Result<K> | null>}
 */
export function sendAndPoll(channel, kind, details, controller, prefetch) {
  return new Promise((resolve) => {
    const { signal } = controller;
    const call = { kind, controller, progress: "", send };
    /** @type {number | undefined} */
    let pollTimer;

    // After an outage, a call is sent again although the earlier one may still be answered. The first result counts.
    async function send() {
      const sentAt = Date.now();
      clearTimeout(pollTimer);
      channel.startSilenceTimer(); // If the server stays silent for long, the channel checks the connection.
      const answer = await channel.transport(kind, details, signal, prefetch).catch((error) => {
        if (!signal.aborted) throw error;
      });
      if (!answer || signal.aborted) return;
      if ("working" in answer) {
        call.progress = answer.working;
        clearTimeout(pollTimer);
        pollTimer = setTimeout(send, sentAt + POLL_INTERVAL_MS - Date.now());
        channel.onChange();
      } else {
        finish(answer);
      }
      channel.restartSilenceTimer();
    }

    /** @param {Result<K> | null} result */
    function finish(result) {
      clearTimeout(pollTimer);
      channel.pendingCalls.delete(call);
      resolve(result);
      controller.abort();
    }

    signal.addEventListener("abort", () => finish(null));
    channel.pendingCalls.add(call);
    send();
  });
}
