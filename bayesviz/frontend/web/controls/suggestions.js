// “Try this”: the prompts, the worked examples, and the way back from them to a typed table.
import { h } from "../dom.js";
import { same } from "../link/values.js";
import { say } from "../words.js";
import { showButtons } from "./buttons.js";
import { field, showOptions } from "./fields.js";
import { setTableAside, tablesToGoBackTo } from "./typed-table.js";

/** @import { Page } from "../figure/unpack.js" */
/** @import { Link } from "../link/link.js" */

const NONE = "-1";

// Each option's value is its position. The first only invites a choice.
/** @param {HTMLSelectElement} select @param {string[]} labels */
function showLabels(select, labels) {
  showOptions(select, [[NONE, say("Choose one")], ...labels.map((label, i) => [String(i), label])]);
  select.options[0].disabled = true;
}

export class Suggestions {
  prompts = h(".stack");
  examples = h("select");
  tables = h("select");
  back = field(say("Go back to a table that you typed"), this.tables);
  element = h(
    "section.stack.suggestions",
    {},
    h("h2", {}, say("Try this")),
    this.prompts,
    field(say("Load a worked example"), this.examples),
    this.back,
  );

  /** @param {Link} link */
  constructor(link) {
    this.link = link;
  }

  /** @param {Page} page */
  update(page) {
    const { examples, link } = this;
    showButtons(this.prompts, link, page, "prompts");
    showLabels(
      examples,
      page.examples.map(([label]) => label),
    );
    const links = page.examples.map(([, values]) => ({ ...page.kept, ...values }));
    examples.value = String(links.findIndex((values) => same(values, page.values)));
    examples.onchange = () => link.replace(links[Number(examples.value)]);
    this.offerTables(page);
    this.element.hidden = !links.length;
  }

  /** @param {Page} page */
  offerTables(page) {
    const { tables, link } = this;
    const typed = tablesToGoBackTo(page, link.wanted);
    this.back.hidden = !typed.length;
    showLabels(
      tables,
      typed.map(({ label }, i) => `${i + 1}. ${label}`),
    );
    tables.value = NONE;
    tables.onchange = () => {
      link.replace({ ...page.kept, ...typed[Number(tables.value)].values });
      setTableAside(page); // the one that is being left may be the visitor's own too
    };
  }
}
