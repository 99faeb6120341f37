// Shows a yes-or-no question beside the picture when Python is unsure how to read the visitor's file.
import { h, setText, singleClickButton } from "../dom.js";
import { say } from "../i18n.js";

export class FileQuestion {
  error = h("p.refusal");
  text = h("p");
  /** @type {Protocol.Question | null} */
  current = null;

  /** @param {(answer: Protocol.Query) => void} onAnswer */
  constructor(onAnswer) {
    const yes = singleClickButton(say("Yes"), () => this.current && onAnswer(this.current.yes));
    const no = singleClickButton(say("No"), () => this.current && onAnswer(this.current.no));
    const properties = { hidden: true, role: "group", ariaLive: "polite", ariaLabel: say("A question on your file") };
    this.element = h(".question", properties, this.error, this.text, h(".chips", yes, no));
  }

  /** @param {Protocol.Question | null} question @param {string} error why the file could not be used, or "" */
  show(question, error) {
    this.current = question;
    this.element.hidden = !question;
    setText(this.error, error);
    setText(this.text, question?.text ?? "");
  }
}
