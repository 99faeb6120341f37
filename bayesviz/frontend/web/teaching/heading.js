// A page's title and the words under it. In a scene of text alone, they are all there is, and fill the screen.
import { h, setText } from "../dom.js";

/** @import { Page } from "../figure/unpack.js" */
/** @import { Terms } from "./terms.js" */

const SIZES = [1, 0.9, 0.8, 0.7, 0.6, 0.5, 0.4]; // of a note, as shares of its full size

// `scrollHeight` will not do, as the glyphs of a maths font claim far more height than they fill.
/** @param {Element} note */
function holdsAll(note) {
  const end = note.lastElementChild?.getBoundingClientRect().bottom ?? -Infinity;
  const formulas = [...note.querySelectorAll(".formula")];
  return (
    end <= note.getBoundingClientRect().bottom && formulas.every((each) => each.scrollWidth <= each.clientWidth + 2)
  );
}

export class Heading {
  title = h("h1");
  place = h("span.place");
  remark = h(".remark");
  observer = new ResizeObserver(() => requestAnimationFrame(() => this.fit()));

  /** @param {Terms} terms */
  constructor(terms) {
    this.terms = terms;
  }

  /** @param {Element} screen whose size decides the note's */
  standIn(screen) {
    for (const element of [screen, this.remark]) this.observer.observe(element);
  }

  /** @param {Page} page */
  update({ title, place, remark, caption }) {
    setText(this.title, title);
    setText(this.place, place);
    this.remark.classList.toggle("written", Boolean(caption));
    if (caption) this.terms.writeHtml(this.remark, caption.html);
    else this.terms.write(this.remark, remark);
    this.fit();
  }

  // A long note gets smaller type, as the hall cannot scroll.
  fit() {
    const { remark } = this;
    if (!remark.matches(".written")) return;
    for (const size of SIZES) {
      remark.style.setProperty("--fit", String(size));
      if (holdsAll(remark)) break;
    }
    remark.classList.toggle("overfull", !holdsAll(remark));
  }

  close() {
    this.observer.disconnect();
  }
}
