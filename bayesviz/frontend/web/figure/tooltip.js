// The page's single tooltip, which the figure, its draggable points and the glossary terms share.
import { assign, h, setText } from "../dom.js";
import { clamp } from "../utils.js";

const GAP_PX = 12;
const SCREEN_MARGIN_PX = 4;

export class Tooltip {
  element = h("p.bv-tooltip", { hidden: true, ariaLive: "polite" });

  // Shows the text above a point on the screen, or below the point if it does not fit above.
  /** @param {string} text @param {number} x @param {number} y */
  show(text, x, y) {
    const { element } = this;
    setText(element, text);
    element.hidden = !text;
    Object.assign(element.style, { left: 0, top: 0 });
    // In a notebook, the element is not positioned from the screen's corner, so its origin has to be measured.
    const { x: originX, y: originY, width, height } = element.getBoundingClientRect();
    const maxLeft = document.documentElement.clientWidth - width - SCREEN_MARGIN_PX;
    const left = clamp(x - width / 2, SCREEN_MARGIN_PX, maxLeft);
    const top = y - height - GAP_PX > 0 ? y - height - GAP_PX : y + 2 * GAP_PX; // Below, it must clear the cursor.
    Object.assign(element.style, { left: `${left - originX}px`, top: `${top - originY}px` });
  }

  /** @param {string} text @param {Element} element */
  showOver(text, element) {
    const { left, top, width } = element.getBoundingClientRect();
    this.show(text, left + width / 2, top + GAP_PX / 2);
  }

  hide() {
    assign(this.element, { hidden: true });
  }

  // Shows the text whenever the element is hovered over or focused.
  /** @param {HTMLElement} element @param {() => string} text */
  attach(element, text) {
    element.onpointerenter = element.onfocus = () => this.showOver(text(), element);
    element.onblur = () => this.hide();
    element.onpointerleave = (event) => event.pointerType === "mouse" && this.hide();
  }
}
