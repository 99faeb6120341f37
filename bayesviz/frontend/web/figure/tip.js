// The one small label that tells what is being pointed at.
import { assign, h, setText } from "../dom.js";
import { clamp } from "./numbers.js";

const GAP = 12; // px

export class Tip {
  element = h("p.tip", { hidden: true, "aria-live": "polite" });

  // Above a place in the window, or below it where there is no room.
  /** @param {string} text @param {number} x @param {number} y */
  show(text, x, y) {
    const { element } = this;
    setText(element, text);
    element.hidden = !text;
    Object.assign(element.style, { left: 0, top: 0 });
    const { x: originX, y: originY, width, height } = element.getBoundingClientRect(); // a notebook moves the origin
    const left = clamp(x - width / 2, 4, document.documentElement.clientWidth - width - 4);
    const top = y - height - GAP > 0 ? y - height - GAP : y + 2 * GAP;
    Object.assign(element.style, { left: `${left - originX}px`, top: `${top - originY}px` });
  }

  /** @param {string} text @param {Element} element */
  showOver(text, element) {
    const { left, top, width } = element.getBoundingClientRect();
    this.show(text, left + width / 2, top + GAP / 2);
  }

  hide() {
    assign(this.element, { hidden: true });
  }

  // An element tells its text while the pointer or the keyboard is on it.
  /** @param {HTMLElement} element @param {() => string} text */
  attach(element, text) {
    element.onpointerenter = element.onfocus = () => this.showOver(text(), element);
    element.onblur = () => this.hide();
    element.onpointerleave = (event) => event.pointerType === "mouse" && this.hide();
  }
}
