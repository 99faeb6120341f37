// The field's terms, which show their definition when they are pointed at.
import { assign, h } from "../dom.js";

/** @import { Tip } from "../figure/tip.js" */

// The forms of a term as a pattern.
/** @param {string} forms */
const patternOf = (forms) => forms.replace(/[$()+.?[\\\]^{}]/g, "\\$&").replaceAll("*", "\\p{Cased}*");

/** @param {Node} node @param {string | Node} piece plain text, or a marked term */
const canStandFor = (node, piece) => (typeof piece === "string" ? node instanceof Text : node.isEqualNode(piece));

export class Terms {
  /** @type {WeakMap<Element, string>} */
  written = new WeakMap();

  /** @param {Protocol.Setup} setup @param {Tip} tip */
  constructor({ terms }, tip) {
    this.tip = tip;
    const each = terms.flatMap(([forms, definition]) => forms.split("|").map((form) => ({ form, definition })));
    this.forms = each.sort((a, b) => b.form.length - a.form.length);
    // Chinese has no spaces, and no letters with a case, so its terms are found anywhere.
    const any = this.forms.map(({ form }) => `(${patternOf(form)})`).join("|");
    this.pattern = new RegExp(`(?<![\\p{Cased}-](?=\\p{Cased}))(?:${any})(?=s?(?!(?<=\\p{Cased})\\p{Cased}))`, "giu");
  }

  // Each term is marked where it first stands, among the texts that share `seen`.
  /** @param {Element} element @param {string} text @param {Set<string>} seen */
  write(element, text, seen = new Set()) {
    if (this.written.get(element) === text) return;
    this.written.set(element, text);
    const [pieces, nodes] = [this.marked(text, seen), [...element.childNodes]];
    // Under a slider mostly numbers change. New nodes would have the styles of much of the page worked out again.
    if (pieces.length !== nodes.length || !pieces.every((piece, i) => canStandFor(nodes[i], piece))) {
      return element.replaceChildren(...pieces);
    }
    for (const [i, piece] of pieces.entries()) if (typeof piece === "string") assign(nodes[i], { nodeValue: piece });
  }

  // Only for the protocol's `html`. Formulas stay as they are.
  /** @param {Element} element @param {string} html */
  writeHtml(element, html) {
    if (this.written.get(element) === html) return;
    this.written.set(element, html);
    element.innerHTML = html;
    const seen = new Set();
    for (const part of element.querySelectorAll("p, li, em, strong")) {
      const texts = [...part.childNodes].filter((node) => node instanceof Text);
      for (const text of texts) text.replaceWith(...this.marked(text.data, seen));
    }
  }

  /** @param {string} text @param {Set<string>} seen */
  marked(text, seen) {
    const pieces = [];
    let done = 0;
    for (const found of text.matchAll(this.pattern)) {
      const { form, definition } = this.forms[found.slice(1).findIndex(Boolean)];
      // An abbreviation keeps its capitals, as a map is no MAP.
      if (seen.has(definition) || (/^\p{Lu}+$/u.test(form) && found[0] !== form)) continue;
      seen.add(definition);
      const marked = h("span.term", { tabIndex: 0, "aria-description": definition }, found[0]);
      this.tip.attach(marked, () => definition);
      pieces.push(text.slice(done, found.index), marked);
      done = found.index + found[0].length;
    }
    return [...pieces, text.slice(done)].filter(Boolean);
  }

  /** @param {Element} section */
  markIn(section) {
    const seen = new Set();
    for (const paragraph of section.querySelectorAll("p")) this.write(paragraph, paragraph.textContent, seen);
  }
}
