// Underlines glossary terms, such as “prior”, in the page's text, and shows a term's definition in a tooltip.
import { assign, h, needsRebuilding } from "../dom.js";

/** @import { Tooltip } from "../figure/tooltip.js" */

// Turns one form (spelling) of a term into a regular expression. A * in the form stands for any ending.
/** @param {string} form */
const patternOf = (form) => form.replace(/[$()+.?[\\\]^{}]/g, "\\$&").replaceAll("*", "\\p{Cased}*");

/** @param {Node} node @param {string | Node} piece plain text, or the element of a term */
const canReuse = (node, piece) => (typeof piece === "string" ? node instanceof Text : node.isEqualNode(piece));

export class Glossary {
  /** @param {Protocol.Setup} setup @param {Tooltip} tooltip */
  constructor({ glossary }, tooltip) {
    this.tooltip = tooltip;
    const forms = glossary.flatMap(([forms, definition]) => forms.split("|").map((form) => ({ form, definition })));
    this.forms = forms.sort((a, b) => b.form.length - a.form.length); // The longest match must win.
    // A term must be a whole word, or its plural. Only letters that have a case count as part of a word, so that
    // Chinese terms, which have no spaces around them, are found anywhere.
    const anyForm = this.forms.map(({ form }) => `(${patternOf(form)})`).join("|");
    this.pattern = new RegExp(
      `(?<![\\p{Cased}-](?=\\p{Cased}))(?:${anyForm})(?=s?(?!(?<=\\p{Cased})\\p{Cased}))`,
      "giu",
    );
  }

  // Sets an element's text. Only a term's first occurrence is underlined, among all the texts that share `seen`.
  /** @param {Element} element @param {string} text @param {Set<string>} seen */
  write(element, text, seen = new Set()) {
    if (!needsRebuilding(element, text)) return;
    const [pieces, nodes] = [this.split(text, seen), [...element.childNodes]];
    // While a slider moves, mostly numbers change. Reusing the nodes spares the browser from recalculating styles.
    if (pieces.length !== nodes.length || !pieces.every((piece, i) => canReuse(nodes[i], piece))) {
      return element.replaceChildren(...pieces);
    }
    for (const [i, piece] of pieces.entries()) if (typeof piece === "string") assign(nodes[i], { nodeValue: piece });
  }

  // Use this only for HTML that Python has made, in which visitors' text is escaped. Formulas are skipped.
  /** @param {Element} element @param {string} html */
  writeHtml(element, html) {
    if (!needsRebuilding(element, html)) return;
    element.innerHTML = html;
    const seen = new Set();
    for (const parent of element.querySelectorAll("p, li, em, strong")) {
      const texts = [...parent.childNodes].filter((node) => node instanceof Text);
      for (const text of texts) text.replaceWith(...this.split(text.data, seen));
    }
  }

  // Splits a text into plain strings and elements for its terms.
  /** @param {string} text @param {Set<string>} seen */
  split(text, seen) {
    const pieces = [];
    let end = 0;
    for (const match of text.matchAll(this.pattern)) {
      const { form, definition } = this.forms[match.slice(1).findIndex(Boolean)]; // Each form has its own group.
      // An abbreviation must be in capitals, so that “map” is not taken for MAP.
      if (seen.has(definition) || (/^\p{Lu}+$/u.test(form) && match[0] !== form)) continue;
      seen.add(definition);
      const term = h("span.term", { tabIndex: 0, ariaDescription: definition }, match[0]);
      this.tooltip.attach(term, () => definition);
      pieces.push(text.slice(end, match.index), term);
      end = match.index + match[0].length;
    }
    return [...pieces, text.slice(end)].filter(Boolean);
  }

  /** @param {Element} section */
  underlineIn(section) {
    const seen = new Set();
    for (const paragraph of section.querySelectorAll("p")) this.write(paragraph, paragraph.textContent, seen);
  }
}
