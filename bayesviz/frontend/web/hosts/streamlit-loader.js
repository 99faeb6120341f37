// What Streamlit runs for our component. It fetches the rest of our code, and carries all calls: over the routes, or,
// where those do not answer, through the component that relays them.

/** @typedef {Omit<Protocol.Relayed, "id">} Sent */
/** @typedef {(call: Sent, signal?: AbortSignal) => Promise<ArrayBuffer>} Carry It rejects only if it is aborted. */
/** @typedef {{ data: Protocol.Run | Uint8Array, parentElement: Element, setTriggerValue(name: string, value: unknown): void }} Component */

const RETRY = 1000; // ms between tries of the routes
const BLOCKED = 30_000; // ms for which the routes are left alone, once the relay has had to answer
const FIRST_ANSWER = 5000; // ms after which routes that have never answered count as blocked

/** @param {number} ms @returns {Promise<null>} */
const pause = (ms) => new Promise((resume) => setTimeout(resume, ms, null));

class Relay {
  /** @type {Map<string, { call: Protocol.Relayed, resolve(body: Promise<ArrayBuffer>): void }>} */
  open = new Map();
  /** @type {Component | null} */
  component = null;
  /** @type {number | undefined} The timer that runs while a run of the relay is due. */
  due = undefined;

  /** @param {Protocol.Relayed} call @returns {Promise<ArrayBuffer>} */
  carry(call) {
    return new Promise((resolve) => {
      this.open.set(call.id, { call, resolve });
      if (!this.due) this.send();
    });
  }

  // Streamlit may drop or merge what we send, so each message lists all open calls.
  send() {
    const calls = [...this.open.values()].map(({ call }) => call);
    const patience = 3 * RETRY + JSON.stringify(calls).length / 50;
    clearTimeout(this.due);
    this.due = calls.length ? setTimeout(() => this.send(), patience) : undefined;
    if (calls.length) this.component?.setTriggerValue("calls", calls);
  }

  /** @param {Component} component @param {Uint8Array<ArrayBuffer>} data a call's id, a space and its gzipped answer */
  hear(component, data) {
    const space = data.indexOf(" ".charCodeAt(0));
    const id = new TextDecoder().decode(data.subarray(0, space));
    const unzipped = () => new Blob([data.subarray(space + 1)]).stream().pipeThrough(new DecompressionStream("gzip"));
    this.open.get(id)?.resolve(new Response(unzipped()).arrayBuffer());
    this.open.delete(id);
    this.component = component;
    this.send();
  }
}

class Connection {
  relay = new Relay();
  blockedUntil = { GET: 0, POST: 0 };
  hasAnswered = false;
  build = "";
  /** @type {Promise<typeof import("./streamlit.js")> | null} */
  host = null;

  /** @param {Sent} call @param {"GET" | "POST"} method @param {AbortSignal} [signal] */
  async overRoute({ address, body, prefetch }, method, signal) {
    const headers = { ...(body && { "Content-Type": "application/json" }), ...(prefetch && { "X-Prefetch": "1" }) };
    const fetched = fetch(address, { method, body, headers, signal });
    const response = await (this.hasAnswered ? fetched : Promise.race([fetched, pause(FIRST_ANSWER)]));
    if (response?.headers.get("Content-Type") !== "application/vnd.bayesviz") return null;
    this.hasAnswered = true;
    return response.arrayBuffer();
  }

  // A route that fails may be blocked, or the network may be down. So both ways are tried until one answers.
  /** @type {Carry} */
  carry = async (call, signal) => {
    const id = Math.random().toString(36).slice(2);
    const method = call.body ? "POST" : "GET";
    let relayed;
    try {
      while (true) {
        const isBlocked = Date.now() < this.blockedUntil[method];
        const direct = isBlocked ? null : await this.overRoute(call, method, signal).catch(() => null);
        signal?.throwIfAborted();
        if (direct) return direct;
        relayed ??= this.relay.carry({ id, ...call });
        const answer = await Promise.race([relayed, pause(RETRY)]);
        if (answer && !isBlocked) this.blockedUntil[method] = Date.now() + BLOCKED;
        if (answer) return answer;
      }
    } finally {
      this.relay.open.delete(id);
    }
  };

  /** @param {string} build */
  start(build) {
    this.build ||= build;
    this.host ??= this.load();
    return this.host;
  }

  async load() {
    const source = await this.carry({ address: `./_bayesviz/${this.build}/frontend.js`, body: null, prefetch: false });
    const { host, style } = await import(URL.createObjectURL(new Blob([source], { type: "text/javascript" })));
    document.head.append(Object.assign(document.createElement("style"), { textContent: style }));
    return host;
  }
}

// Streamlit may run this module more than once.
const SHARED = Symbol.for("bayesviz connection");
/** @type {Connection} */
const connection = Reflect.get(window, SHARED) ?? new Connection();
Reflect.set(window, SHARED, connection);

/** @param {Component} component */
export default async function mount(component) {
  const { data } = component;
  if (data instanceof Uint8Array) return connection.relay.hear(component, new Uint8Array(data));
  const host = connection.start(data.build);
  if (data.build !== connection.build) return location.reload();
  return (await host).mount(component, data, connection.carry);
}
