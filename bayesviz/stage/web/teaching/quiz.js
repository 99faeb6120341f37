// The question that stands in the picture's place until there is a guess.
import { h, setHtml, setText } from "../dom.js";
import { say } from "../words.js";
import { refusalOf, verdict } from "./marking.js";

/** @import { Page } from "../figure/unpack.js" */
/** @import { Link } from "../link/link.js" */

export class Quiz {
  setup = h("p");
  given = h("div");
  question = h("span");
  guess = h("input", { type: "text", autocomplete: "off", required: true });
  element = h(
    "form.quiz",
    {},
    this.setup,
    this.given,
    h("label.field", {}, this.question, this.guess),
    h("button", {}, say("Commit and reveal")),
  );
  verdict = ""; // on the latest page's guess
  step = ""; // which question is being asked or answered

  /** @param {Link} link @param {() => void} focusLead */
  constructor(link, focusLead) {
    this.link = link;
    this.focusLead = focusLead;
    this.element.onsubmit = (event) => {
      event.preventDefault();
      this.commit(this.guess.value);
    };
  }

  /** @param {string} guess */
  commit(guess) {
    const { link } = this;
    if (!link.page) return;
    const refusal = refusalOf(guess, Boolean(link.page.quiz?.probability));
    if (!refusal) return link.change({ guess });
    link.notify([refusal], link.page.values);
    link.onChange();
  }

  /** @param {Page} page */
  update({ values, quiz, marking }) {
    this.verdict = marking && values.guess ? verdict(values.guess, marking) : "";
    this.element.hidden = !quiz;
    if (quiz) {
      this.guess.placeholder = quiz.probability ? say("fraction, decimal or %") : say("a number");
      setText(this.setup, quiz.setup);
      setText(this.question, quiz.question);
      setHtml(this.given, quiz.html);
    }
    // Each new step gets the focus, so that a lecture can be given by keyboard. A lesson's first page leaves it be.
    const step = JSON.stringify([values.slide, values.practice, Boolean(quiz)]);
    if (step !== this.step && (this.step || values.slide)) {
      this.guess.value = "";
      if (quiz) this.guess.focus({ preventScroll: true });
      else this.focusLead();
    }
    this.step = step;
  }
}
