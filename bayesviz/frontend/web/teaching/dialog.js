// A modal dialog with a title and a Close button. Opening it again replaces its content.
import { button, h } from "../dom.js";
import { say } from "../i18n.js";

export class Dialog {
  element = h("dialog");

  /** @param {string} title @param {Node[]} content */
  open(title, ...content) {
    const closeButton = button(say("Close"), () => this.close());
    this.element.ariaLabel = title;
    this.element.replaceChildren(h("header", h("h2", title), closeButton), ...content);
    this.element.showModal();
  }

  close() {
    this.element.close();
  }
}
