// The frontend's one modal dialog.
import { button, h } from "../dom.js";
import { say } from "../words.js";

export class Dialog {
  element = h("dialog");

  /** @param {string} title @param {Node[]} content */
  open(title, ...content) {
    const closer = button(say("Close"), () => this.close());
    this.element.ariaLabel = title;
    this.element.replaceChildren(h("header", {}, h("h2", {}, title), closer), ...content);
    this.element.showModal();
  }

  close() {
    this.element.close();
  }
}
