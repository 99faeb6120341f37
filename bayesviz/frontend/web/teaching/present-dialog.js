// The dialog that starts presentation mode, and asks which controls should stay on screen besides the main slider.
// The choice is stored as `show` in the URL.
import { button, h } from "../dom.js";
import { say } from "../i18n.js";
import { splitList } from "../state/values.js";

/** @param {Dialog} dialog @param {PageState} state @param {Page} page */
export function openPresentDialog(dialog, state, { optional_controls: controls, values }) {
  const chosen = splitList(values.show);
  const boxes = controls.map(([name]) => h("input", { type: "checkbox", name, checked: chosen.includes(name) }));

  function start() {
    const ticked = boxes.filter((box) => box.checked).map((box) => box.name);
    dialog.close();
    state.change({ present: "1", show: ticked.join(".") || null });
  }

  dialog.open(
    say("Present"),
    h("p", say("The lead slider always shows. Tick any other controls that you want on screen. Escape leaves.")),
    h(".choices", ...boxes.map((box, i) => h("label.switch", box, controls[i][1]))),
    button(say("Start presenting"), start, { autofocus: true }),
  );
}
