// A line on what the page is waiting for, with a button to give that up.
import { assign, button, h, setText } from "./dom.js";
import { say } from "./words.js";

/** @param {() => void} stop */
export function waitingLine(stop) {
  const text = h("span", { role: "status" });
  const stopper = button(say("Stop"), stop);
  const line = h("p.outage", { hidden: true }, text, stopper);

  /** @param {string} doing @param {boolean} stoppable @param {boolean} isLate shown only if it lasts */
  function show(doing, stoppable, isLate = false) {
    line.classList.toggle("late", isLate);
    setText(text, doing);
    assign(line, { hidden: !doing });
    assign(stopper, { hidden: !stoppable });
  }

  return { element: h(".bv-aside", {}, line), show };
}
