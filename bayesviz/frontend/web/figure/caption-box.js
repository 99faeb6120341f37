// A paragraph of fixed height whose font shrinks when its text would not fit.
import { h } from "../dom.js";

const MIN_FONT_EM = 0.78;
const FONT_STEP_EM = 0.04;

export class CaptionBox {
  text = h("span.fitting");
  size = 1;
  // The observer measures after the browser's own layout pass, so it does not slow down a slider.
  observer = new ResizeObserver(() => requestAnimationFrame(() => this.shrink()));

  /** @param {"p.headline" | "p.note"} tag */
  constructor(tag) {
    this.element = h(tag, {}, this.text);
    this.observer.observe(this.text);
    this.observer.observe(this.element);
  }

  shrink() {
    while (this.size > MIN_FONT_EM && this.text.offsetHeight > this.element.clientHeight + 1)
      this.resize(this.size - FONT_STEP_EM);
  }

  // This lets the font grow again. It is called only for a new page, so that the text does not flicker under a slider.
  refit() {
    if (this.size === 1) return;
    this.resize(1);
    this.shrink();
  }

  close() {
    this.observer.disconnect();
  }

  /** @param {number} size */
  resize(size) {
    this.size = size;
    this.text.style.fontSize = `${size}em`;
    this.text.style.lineHeight = size < 1 ? "1.12" : "";
  }
}
