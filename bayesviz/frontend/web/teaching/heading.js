// A page's title, its position in a lecture, and the text under the title. On a text-only slide these fill the screen.
import { h, setText } from "../dom.js";

/** @import { Glossary } from "./glossary.js" */

const FONT_SCALES = [1, 0.9, 0.8, 0.7, 0.6, 0.5, 0.4];
const TOLERANCE_PX = 2;

// Whether all of a note fits in its box. `scrollHeight` cannot tell, because the glyphs of a maths font claim far more
// height than they fill.
/** @param {Element} note */
function fitsItsBox(note) {
  const end = note.lastElementChild?.getBoundingClientRect().bottom ?? -Infinity;
  const formulas = [...note.querySelectorAll(".formula")];
  return (
    end <= note.getBoundingClientRect().bottom &&
    formulas.every((each) => each.scrollWidth <= each.clientWidth + TOLERANCE_PX)
  );
}

export class Heading {
  title = h("h1");
  position = h("span.position");
  description = h(".description");

  /** @param {Glossary} glossary */
  constructor(glossary) {
    this.glossary = glossary; // It writes text with the technical terms underlined.
  }

  // A slide has a `caption`: its author's note to the audience, which takes the place of the lesson's introduction.
  /** @param {Page} page */
  update({ title, position_label: positionLabel, introduction, caption }) {
    setText(this.title, title);
    setText(this.position, positionLabel);
    this.description.classList.toggle("rendered-note", Boolean(caption));
    if (caption) this.glossary.writeHtml(this.description, caption.html);
    else this.glossary.write(this.description, introduction);
    this.fit();
  }

  // A slide's note gets a smaller font until it fits, because the audience cannot scroll.
  fit() {
    const { description } = this;
    if (!description.matches(".rendered-note")) return;
    for (const scale of FONT_SCALES) {
      description.style.setProperty("--fit", String(scale));
      if (fitsItsBox(description)) break;
    }
    description.classList.toggle("overflowing", !fitsItsBox(description));
  }
}
