// The question that stands in the picture's place until there is a guess.
import { h, once, setHtml, setText } from "../dom.js";
import { sceneOf } from "../link/values.js";
import { say } from "../words.js";
import { firstVerdict, matches, refusalOf, verdict } from "./grading.js";

/** @import { Page } from "../figure/unpack.js" */
/** @import { Link } from "../link/link.js" */

export class Quiz {
  setup = h("p");
  given = h("div");
  question = h("span");
  guess = h("input", { type: "text", autocomplete: "off", required: true });
  rule = h("p.rule");
  feedback = h("p.feedback", { role: "status" });
  submit = h("button.commit");
  helper = once("", () => this.help());
  element = h(
    "form.quiz",
    {},
    this.setup,
    this.given,
    h("label.field", {}, this.question, this.guess),
    this.rule,
    this.feedback,
    h(".chips", {}, this.submit, this.helper),
  );
  missed = ""; // the first, wrong answer to a practice problem
  hinted = false;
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
    const { answer_key, quiz, values } = link.page;
    link.notify(refusal ? [refusal] : [], values);
    link.onChange();
    if (refusal || guess === this.missed) return; // a second click is no second try
    if (!quiz?.hint || !answer_key || this.missed || matches(guess, answer_key.answer)) return link.change({ guess });
    this.missed = guess;
    this.showHelp();
    this.guess.select();
  }

  help() {
    if (this.hinted) return this.link.reveal();
    this.hinted = true;
    this.showHelp();
  }

  showHelp() {
    const { answer_key, quiz } = this.link.page ?? {};
    const wrong = this.missed && answer_key ? firstVerdict(this.missed, answer_key) : "";
    const hint = this.hinted && quiz ? say("Hint: {hint}", { hint: quiz.hint }) : "";
    setText(this.feedback, [wrong, hint].filter(Boolean).join("\n"));
    setText(this.helper, this.hinted ? say("Show the solution") : say("Hint"));
  }

  /** @param {Page} page */
  update({ values, quiz, answer_key }) {
    this.verdict = answer_key && values.guess ? verdict(values.guess, answer_key, Boolean(values.practice)) : "";
    this.element.hidden = !quiz;
    if (quiz) {
      this.guess.placeholder = quiz.probability ? say("fraction, decimal or %") : say("a number");
      this.helper.hidden = !quiz.hint;
      setText(this.submit, quiz.hint ? say("Check my answer") : say("Commit and reveal"));
      setText(
        this.rule,
        quiz.hint &&
          say("Give an exact fraction, or round to two significant digits or more: 2/3 is 0.67 or 0.667, not 0.7."),
      );
      setText(this.setup, quiz.setup);
      setText(this.question, quiz.question);
      setHtml(this.given, quiz.html);
    }
    // Each new step gets the focus, so that a lecture can be given by keyboard. A lesson's first page leaves it be.
    const step = JSON.stringify([sceneOf(values), values.practice, Boolean(quiz)]);
    if (step !== this.step && (this.step || values.slide)) {
      this.guess.value = "";
      if (quiz) this.guess.focus({ preventScroll: true });
      else this.focusLead();
    }
    if (step !== this.step) [this.missed, this.hinted] = ["", false];
    this.step = step;
    this.showHelp();
  }
}
