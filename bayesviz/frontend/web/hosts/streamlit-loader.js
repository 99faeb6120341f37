// The entry point of our Streamlit component. It fetches the rest of the browser code, and carries its calls to Python.
//
// A call goes over the HTTP routes if it can. Where a proxy blocks those, it goes through the relay, which is a second
// component that passes it over Streamlit's WebSocket.

/** @typedef {Omit<Protocol.RelayedCall, "id">} EncodedCall */
// A transport sends a call and resolves to its answer. It rejects only if it is aborted.
/** @typedef {(call: EncodedCall, signal?: AbortSignal) => Promise<ArrayBuffer>} Transport */
/**
 * @typedef {object} Component
 * @property {Protocol.PageLoad | Uint8Array} data
 * @property {Element} parentElement
 * @property {(name: string, value: unknown) => void} setTriggerValue Sends a value to Python.
 */

const RETRY_DELAY_MS = 1000;
const BLOCKED_ROUTE_MS = 30_000; // After the relay has had to answer a call, the routes are not tried for this long.
const FIRST_ANSWER_TIMEOUT_MS = 5000; // Routes that have never answered count as blocked after this long.
const RESEND_DELAY_MS = 3000;
const SLOWEST_BYTES_PER_MS = 50; // A long message to the relay is given time to arrive at this speed.

/** @param {number} ms @returns {Promise<null>} */
const sleep = (ms) => new Promise((resume) => setTimeout(resume, ms, null));

class Relay {
  /** @type {Map<string, { call: Protocol.RelayedCall, resolve(body: Promise<ArrayBuffer>): void }>} */
  pendingCalls = new Map();
  /** @type {Component | null} */
  component = null;
  /** @type {number | undefined} Runs while a reply from the relay is due. */
  resendTimer = undefined;

  /** @param {Protocol.RelayedCall} call @returns {Promise<ArrayBuffer>} */
  transport(call) {
    return new Promise((resolve) => {
      this.pendingCalls.set(call.id, { call, resolve });
      if (!this.resendTimer) this.send();
    });
  }

  // Streamlit may drop or merge our messages, so each message lists all unanswered calls.
  send() {
    const calls = [...this.pendingCalls.values()].map(({ call }) => call);
    const timeout = RESEND_DELAY_MS + JSON.stringify(calls).length / SLOWEST_BYTES_PER_MS;
    clearTimeout(this.resendTimer);
    this.resendTimer = calls.length ? setTimeout(() => this.send(), timeout) : undefined;
    if (calls.length) this.component?.setTriggerValue("calls", calls);
  }

  // The data is a call's id, a space, and the gzipped answer.
  /** @param {Component} component @param {Uint8Array<ArrayBuffer>} data */
  onReply(component, data) {
    const space = data.indexOf(" ".charCodeAt(0));
    const id = new TextDecoder().decode(data.subarray(0, space));
    const unzipped = () => new Blob([data.subarray(space + 1)]).stream().pipeThrough(new DecompressionStream("gzip"));
    this.pendingCalls.get(id)?.resolve(new Response(unzipped()).arrayBuffer());
    this.pendingCalls.delete(id);
    this.component = component;
    this.send();
  }
}

class Connection {
  relay = new Relay();
  blockedUntil = { GET: 0, POST: 0 };
  hasAnswered = false;
  build = ""; // The id of the version of the code that was loaded. The page reloads if the server has another.
  /** @type {Promise<typeof import("./streamlit.js")> | null} */
  mainModule = null;

  /** @param {EncodedCall} call @param {"GET" | "POST"} method @param {AbortSignal} [signal] */
  async fetchFromRoute({ url, body, prefetch }, method, signal) {
    const headers = { ...(body && { "Content-Type": "application/json" }), ...(prefetch && { "X-Prefetch": "1" }) };
    const fetched = fetch(url, { method, body, headers, signal });
    const response = await (this.hasAnswered ? fetched : Promise.race([fetched, sleep(FIRST_ANSWER_TIMEOUT_MS)]));
    // A response of any other type, such as a proxy's error page, did not come from our routes.
    if (response?.headers.get("Content-Type") !== "application/vnd.bayesviz") return null;
    this.hasAnswered = true;
    return response.arrayBuffer();
  }

  // A route may fail because it is blocked, or because the network is down. So both ways are tried until one answers.
  /** @type {Transport} */
  transport = async (call, signal) => {
    const id = Math.random().toString(36).slice(2);
    const method = call.body ? "POST" : "GET";
    let relayed;
    try {
      while (true) {
        const isBlocked = Date.now() < this.blockedUntil[method];
        const direct = isBlocked ? null : await this.fetchFromRoute(call, method, signal).catch(() => null);
        signal?.throwIfAborted();
        if (direct) return direct;
        relayed ??= this.relay.transport({ id, ...call });
        const answer = await Promise.race([relayed, sleep(RETRY_DELAY_MS)]);
        if (answer && !isBlocked) this.blockedUntil[method] = Date.now() + BLOCKED_ROUTE_MS;
        if (answer) return answer;
      }
    } finally {
      this.relay.pendingCalls.delete(id);
    }
  };

  /** @param {string} build */
  start(build) {
    this.build ||= build;
    this.mainModule ??= this.load();
    return this.mainModule;
  }

  async load() {
    const url = `./_bayesviz/${this.build}/frontend.js`;
    const source = await this.transport({ url, body: null, prefetch: false });
    const { host, style } = await import(URL.createObjectURL(new Blob([source], { type: "text/javascript" })));
    document.head.append(Object.assign(document.createElement("style"), { textContent: style }));
    return host;
  }
}

// Streamlit may run this module more than once, so the connection is kept on `window`.
const CONNECTION_KEY = Symbol.for("bayesviz connection");
/** @type {Connection} */
const connection = Reflect.get(window, CONNECTION_KEY) ?? new Connection();
Reflect.set(window, CONNECTION_KEY, connection);

// Both components run this. The relay's data is bytes, and the page's is an object.
/** @param {Component} component */
export default async function mount(component) {
  const { data } = component;
  if (data instanceof Uint8Array) return connection.relay.onReply(component, new Uint8Array(data));
  const mainModule = connection.start(data.build);
  if (data.build !== connection.build) return location.reload();
  return (await mainModule).mount(component, data, connection.transport);
}
