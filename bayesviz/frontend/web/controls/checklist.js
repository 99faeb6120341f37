// A widget with a list of items that can be switched on and off, and reordered.
//
// Its value lists the items' numbers (from 1) in order, with a minus sign for those that are off, as in 2_-1_3.
import { assign, h, setChildren, singleClickButton } from "../dom.js";
import { say } from "../i18n.js";

/** @param {Setting} setting */
export function checklist(setting) {
  /** @type {number[]} */
  let order = [];
  /** @type {ReturnType<typeof createRow>[]} */
  let rows = [];
  const label = h("legend");
  const list = h(".stack");
  /** @param {number[]} numbers @param {number} number */
  const indexIn = (numbers, number) => numbers.findIndex((each) => Math.abs(each) === Math.abs(number));
  /** @param {number} number */
  const rowOf = (number) => rows[Math.abs(number) - 1];

  /** @param {number} number */
  function createRow(number) {
    const name = new Text();
    const checkbox = h("input", { type: "checkbox" });
    checkbox.onchange = () =>
      setting.set(order.with(indexIn(order, number), checkbox.checked ? number : -number).join("_"));
    const upButton = singleClickButton("↑", () => {
      const index = indexIn(order, number);
      if (index > 0) setting.set(order.toSpliced(index - 1, 2, order[index], order[index - 1]).join("_"));
      upButton.focus(); // An element loses the focus when it is moved.
    });
    return { name, checkbox, upButton, element: h(".item", h("label.switch", checkbox, name), upButton) };
  }

  /** @param {Protocol.ChecklistWidget} widget */
  function update({ items }) {
    rows = items.map((_, i) => rows[i] ?? createRow(i + 1));
    for (const [i, name] of items.entries()) {
      assign(rows[i].name, { data: name });
      assign(rows[i].upButton, { ariaLabel: say("Move {name} up", { name }), hidden: items.length < 2 });
    }
  }

  // Unknown and repeated numbers are dropped. Items that the value leaves out come last, and are on.
  /** @param {string} value */
  function show(value) {
    const numbers = [...value.split("_").map(Number), ...rows.map((_, i) => i + 1)].filter(rowOf);
    order = numbers.filter((number, i) => indexIn(numbers, number) === i);
    for (const number of order) rowOf(number).checkbox.checked = number > 0;
    const elements = order.map((number) => rowOf(number).element);
    setChildren(list, elements);
  }

  return { element: h("fieldset.row.checklist", label, list), label, update, show };
}
