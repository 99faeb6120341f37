// A paragraph of fixed height whose font shrinks when its text would not fit.
import { afterResize, h } from "../dom.js";

const MIN_FONT_EM = 0.78;
const FONT_STEP_EM = 0.04;

export class CaptionBox {
  text = h("span.caption-text");
  size = 1; // The font size in em.

  /** @param {"p.headline" | "p.note"} selector @param {AbortSignal} signal */
  constructor(selector, signal) {
    this.element = h(selector, this.text);
    afterResize([this.text, this.element], () => this.shrink(), signal);
  }

  shrink() {
    while (this.size > MIN_FONT_EM && this.text.offsetHeight > this.element.clientHeight + 1)
      this.resize(this.size - FONT_STEP_EM);
  }

  // This lets the font grow again. It is called only for a new page, so the size does not flicker during a drag.
  refit() {
    if (this.size === 1) return;
    this.resize(1);
    this.shrink();
  }

  /** @param {number} size */
  resize(size) {
    this.size = size;
    this.text.style.fontSize = `${size}em`;
    this.text.style.lineHeight = size < 1 ? "1.12" : "";
  }
}
