// The entry point of the notebook widget. anywidget gives it no folder to import from, so it asks the kernel for the
// frontend's modules.

/** @typedef {(message: Protocol.MessageToCell, buffers: DataView<ArrayBuffer>[]) => void} Listener */
/**
 * @typedef {object} Model
 * @property {(message: Protocol.MessageFromCell) => void} send
 * @property {(event: "msg:custom", listener: Listener) => void} on
 * @property {(event: "msg:custom", listener: Listener) => void} off
 */

/** @param {{ model: Model, el: HTMLElement }} widget */
function render({ model, el }) {
  const output = Math.random().toString(36).slice(2); // An id for this cell's output, as cells may share a widget.
  /** @type {Promise<import("./notebook.js").Cell> | undefined} */
  let cell;

  /** @param {Protocol.MessageToCell} message @param {DataView<ArrayBuffer>[]} buffers */
  async function onMessage(message, buffers) {
    const { code, state } = message; // Only the first reply has these: the frontend, and the lesson to show.
    if (code && state && message.output === output) {
      // The bundle exports `host`, which is a promise of the module notebook.js, and the page's `style`.
      const bundle = import(URL.createObjectURL(new Blob([code.bundle], { type: "text/javascript" })));
      cell = bundle.then(async ({ host, style }) => new (await host).Cell(el, model, output, code, state, style));
    } else {
      (await cell)?.onMessage(message, buffers[0]);
    }
  }

  model.on("msg:custom", onMessage);
  model.send({ kind: "code", output });
  return async () => {
    model.off("msg:custom", onMessage);
    (await cell)?.close();
  };
}

export default { render };
