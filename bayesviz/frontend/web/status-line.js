// The status line in the corner of the window, which says what the page is waiting for and may have a Stop button.
import { assign, button, h, setText } from "./dom.js";
import { say } from "./i18n.js";

export const serverDownMessage = () => say("The server is not answering. The page will catch up when it is back.");

export function statusLine(onStop = () => {}) {
  const text = h("span", { role: "status" });
  const stopButton = button(say("Stop"), onStop);
  const line = h("p.status-message", { hidden: true }, text, stopButton);

  // A delayed message appears only if the wait goes on, so that a short wait does not make it flash.
  /** @param {string} message */
  function show(message, { canStop = false, isDelayed = false } = {}) {
    line.classList.toggle("delayed", isDelayed);
    setText(text, message);
    assign(line, { hidden: !message });
    assign(stopButton, { hidden: !canStop });
  }

  return { element: h(".bv-status-line", line), show };
}
