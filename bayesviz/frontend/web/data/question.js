// A question on how to read the file. It stands beside the picture, and one click answers it.
import { h, once, setText } from "../dom.js";
import { say } from "../words.js";

export class Question {
  refusal = h("p.refusal");
  text = h("p");
  /** @type {Protocol.Question | null} */
  asked = null;

  /** @param {(answer: Protocol.Query) => void} choose */
  constructor(choose) {
    const yes = once(say("Yes"), () => this.asked && choose(this.asked.yes));
    const no = once(say("No"), () => this.asked && choose(this.asked.no));
    const answers = h(".chips", {}, yes, no);
    this.element = h(
      ".question",
      { hidden: true, role: "group", ariaLive: "polite" },
      this.refusal,
      this.text,
      answers,
    );
    this.element.ariaLabel = say("A question on your file");
  }

  /** @param {Protocol.Question | null} question @param {string} refusal why the file is not in use, if it is not */
  show(question, refusal) {
    this.asked = question;
    this.element.hidden = !question;
    setText(this.refusal, refusal);
    setText(this.text, question?.text ?? "");
  }
}
