// The form that asks for a guess, and takes the picture's place until there is one.
// A prediction, which is a guess at the lesson's own answer, allows one try. A practice problem allows a second, and is
// told apart by having a hint.
// Putting the guess into the URL makes Python send the page with the answer.
import { h, setHtml, setText, singleClickButton } from "../dom.js";
import { say } from "../i18n.js";
import { slideNumberOf } from "../state/values.js";
import { firstTryVerdict, guessError, matches, verdict } from "./grading.js";

export class Quiz {
  statement = h("p");
  givenTables = h("div");
  question = h("span");
  guess = h("input", { type: "text", autocomplete: "off", required: true });
  roundingRule = h("p.small-print");
  feedback = h("p.feedback", { role: "status" });
  submitButton = h("button.submit");
  helpButton = singleClickButton("", () => this.giveHelp());
  element = h(
    "form.quiz",
    this.statement,
    this.givenTables,
    h("label.field", this.question, this.guess),
    this.roundingRule,
    this.feedback,
    h(".chips", this.submitButton, this.helpButton),
  );
  wrongFirstTry = "";
  isHintShown = false;
  verdict = ""; // The feedback on the guess in the URL, once Python has sent the answer.
  stateKey = ""; // Changes with each new question, and when its answer is shown.

  /** @param {PageState} state @param {() => void} focusSlider */
  constructor(state, focusSlider) {
    this.state = state;
    this.focusSlider = focusSlider;
    this.element.onsubmit = (event) => {
      event.preventDefault();
      this.submit(this.guess.value);
    };
  }

  /** @param {string} guess */
  submit(guess) {
    const { state } = this;
    if (!state.page) return;
    const error = guessError(guess, Boolean(state.page.quiz?.probability));
    const { answer_key: answerKey, quiz, values } = state.page;
    state.notices.show(error ? [error] : [], values);
    state.onChange();
    if (error || guess === this.wrongFirstTry) return; // Submitting the same text twice does not use up the second try.
    if (!quiz?.hint || !answerKey || this.wrongFirstTry || matches(guess, answerKey.answer))
      return state.change({ guess });
    this.wrongFirstTry = guess;
    this.showHelp();
    this.guess.select();
  }

  giveHelp() {
    if (this.isHintShown) return this.state.changeAndRevealAnswer();
    this.isHintShown = true;
    this.showHelp();
  }

  showHelp() {
    const { answer_key: answerKey, quiz } = this.state.page ?? {};
    const wrong = this.wrongFirstTry && answerKey ? firstTryVerdict(this.wrongFirstTry, answerKey) : "";
    const hint = this.isHintShown && quiz ? say("Hint: {hint}", { hint: quiz.hint }) : "";
    setText(this.feedback, [wrong, hint].filter(Boolean).join("\n"));
    setText(this.helpButton, this.isHintShown ? say("Show the solution") : say("Hint"));
  }

  /** @param {Page} page Its `values` are the URL's parameters, and it has a `quiz` only until the answer is shown. */
  update({ values, quiz, answer_key: answerKey }) {
    this.verdict = answerKey && values.guess ? verdict(values.guess, answerKey, Boolean(values.practice)) : "";
    this.element.hidden = !quiz;
    if (quiz) {
      this.guess.placeholder = quiz.probability ? say("fraction, decimal or %") : say("a number");
      this.helpButton.hidden = !quiz.hint;
      setText(this.submitButton, quiz.hint ? say("Check my answer") : say("Commit and reveal"));
      const rule = say(
        "Give an exact fraction, or round to two significant digits or more: 2/3 is 0.67 or 0.667, not 0.7.",
      );
      setText(this.roundingRule, quiz.hint && rule);
      setText(this.statement, quiz.setup);
      setText(this.question, quiz.question);
      setHtml(this.givenTables, quiz.html);
    }
    // The focus moves to each new question or slider, so that a lecture can be given by keyboard.
    // It is left alone when a lesson first opens.
    const stateKey = JSON.stringify([slideNumberOf(values), values.practice, Boolean(quiz)]);
    if (stateKey !== this.stateKey && (this.stateKey || values.slide)) {
      this.guess.value = "";
      if (quiz) this.guess.focus({ preventScroll: true });
      else this.focusSlider();
    }
    if (stateKey !== this.stateKey) [this.wrongFirstTry, this.isHintShown] = ["", false];
    this.stateKey = stateKey;
    this.showHelp();
  }
}
