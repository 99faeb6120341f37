// What anywidget runs. It is given no folder to import from, so the frontend's modules come from the kernel.

/** @typedef {(message: Protocol.ToCell, buffers: DataView<ArrayBuffer>[]) => void} Listener */
/**
 * @typedef {object} Model
 * @property {(message: Protocol.FromCell) => void} send
 * @property {(event: "msg:custom", listener: Listener) => void} on
 * @property {(event: "msg:custom", listener: Listener) => void} off
 */

/** @param {{ model: Model, el: HTMLElement }} widget */
function render({ model, el }) {
  const output = Math.random().toString(36).slice(2);
  /** @type {Promise<import("./notebook.js").Cell> | undefined} */
  let cell;

  /** @param {Protocol.ToCell} message @param {DataView<ArrayBuffer>[]} buffers */
  async function hear(message, buffers) {
    const { code, shown } = message;
    if (code && shown && message.output === output) {
      const bundle = import(URL.createObjectURL(new Blob([code.bundle], { type: "text/javascript" })));
      cell = bundle.then(async ({ host, style }) => new (await host).Cell(el, model, output, code, shown, style));
    } else {
      (await cell)?.hear(message, buffers[0]);
    }
  }

  model.on("msg:custom", hear);
  model.send({ kind: "code", output });
  return async () => {
    model.off("msg:custom", hear);
    (await cell)?.close();
  };
}

export default { render };
