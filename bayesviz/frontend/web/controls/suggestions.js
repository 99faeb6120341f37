// The “Try this” part of the sidebar: suggested changes, a menu of worked examples, and a menu of the tables that the
// visitor typed earlier.
import { h } from "../dom.js";
import { say } from "../i18n.js";
import { sameValues } from "../state/values.js";
import { showButtons } from "./buttons.js";
import { field, setOptions } from "./fields.js";
import { archiveCurrentTable, earlierTables } from "./table-history.js";

// Fills a menu whose options are identified by their index. The index -1 selects the placeholder.
/**
 * @param {HTMLSelectElement} menu @param {string[]} labels @param {number} selected
 * @param {(index: number) => void} onChoose
 */
function fillMenu(menu, labels, selected, onChoose) {
  setOptions(menu, [["-1", say("Choose one")], ...labels.map((label, i) => [String(i), label])]);
  menu.options[0].disabled = true;
  menu.value = String(selected);
  menu.onchange = () => onChoose(Number(menu.value));
}

export class Suggestions {
  changeButtons = h(".stack");
  exampleMenu = h("select");
  tableMenu = h("select");
  tableField = field(say("Go back to a table that you typed"), this.tableMenu);
  element = h(
    "section.stack.suggestions",
    h("h2", say("Try this")),
    this.changeButtons,
    field(say("Load a worked example"), this.exampleMenu),
    this.tableField,
  );

  /** @param {PageState} state */
  constructor(state) {
    this.state = state;
  }

  /** @param {Page} page */
  update(page) {
    const { state } = this;
    showButtons(this.changeButtons, state, page, "prompts");

    // Loading an example or a table keeps the way in which the lesson is presented, such as presenter mode.
    const examples = page.examples.map(([, values]) => ({ ...page.presentation_values, ...values }));
    const exampleLabels = page.examples.map(([label]) => label);
    const current = examples.findIndex((values) => sameValues(values, page.values));
    fillMenu(this.exampleMenu, exampleLabels, current, (index) => state.replace(examples[index]));
    this.element.hidden = !examples.length;

    const tables = earlierTables(page, state.values);
    const tableLabels = tables.map(({ label }, i) => `${i + 1}. ${label}`);
    fillMenu(this.tableMenu, tableLabels, -1, (index) => {
      state.replace({ ...page.presentation_values, ...tables[index].values });
      archiveCurrentTable(page); // The visitor may have typed the table that is being replaced, too.
    });
    this.tableField.hidden = !tables.length;
  }
}
