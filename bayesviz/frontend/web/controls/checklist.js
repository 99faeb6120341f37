// Items to switch on and off, and to put in order.
import { arrange, assign, h, once, setText } from "../dom.js";
import { say } from "../words.js";

/** @import { Setting } from "./setting.js" */

/** @param {Setting} setting */
export function checklist(setting) {
  /** @type {number[]} The items by their numbers from 1, negative where they are off. */
  let order = [];
  /** @param {number} number */
  const placeOf = (number) => order.findIndex((each) => Math.abs(each) === number);
  /** @type {ReturnType<typeof newRow>[]} */
  let rows = [];
  const legend = h("legend");
  const list = h(".stack");

  /** @param {number} i */
  function newRow(i) {
    const name = new Text();
    const box = h("input", { type: "checkbox" });
    box.onchange = () => setting.set(order.with(placeOf(i + 1), box.checked ? i + 1 : -i - 1).join("_"));
    function raise() {
      const at = placeOf(i + 1);
      if (at > 0)
        setting.set(
          order
            .with(at, order[at - 1])
            .with(at - 1, order[at])
            .join("_"),
        );
      up.focus(); // an element that moves loses it
    }
    const up = once("↑", raise);
    return { name, box, up, element: h(".item", {}, h("label.switch", {}, box, name), up) };
  }

  /** @param {Protocol.ChecklistWidget} widget @param {Protocol.Control} control */
  function update({ items }, { label }) {
    setText(legend, label);
    rows = items.map((_, i) => rows[i] ?? newRow(i));
    for (const [i, name] of items.entries()) {
      assign(rows[i].name, { data: name });
      assign(rows[i].up, { ariaLabel: say("Move {name} up", { name }), hidden: items.length < 2 });
    }
  }

  /** @param {string} value */
  function show(value) {
    const given = value.split("_").map(Number);
    const all = [...given, ...rows.map((_, i) => i + 1)].filter((number) => rows[Math.abs(number) - 1]);
    order = all.filter((number, at) => all.findIndex((each) => Math.abs(each) === Math.abs(number)) === at);
    for (const number of order) rows[Math.abs(number) - 1].box.checked = number > 0;
    arrange(
      list,
      order.map((number) => rows[Math.abs(number) - 1].element),
    );
  }

  return { element: h("fieldset.row.checklist", {}, legend, list), update, show };
}
