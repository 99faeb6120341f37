// A paragraph of fixed height, whose type gets smaller where its text would not fit.
import { h } from "../dom.js";

const SMALLEST = 0.78; // of the full size

export class CaptionBox {
  text = h("span.fitting");
  size = 1;
  // Measuring here, after the browser's own layout, costs a slider nothing.
  observer = new ResizeObserver(() => requestAnimationFrame(() => this.shrink()));

  /** @param {"p.headline" | "p.note"} tag */
  constructor(tag) {
    this.element = h(tag, {}, this.text);
    this.observer.observe(this.text);
    this.observer.observe(this.element);
  }

  shrink() {
    while (this.size > SMALLEST && this.text.offsetHeight > this.element.clientHeight + 1)
      this.resize(this.size - 0.04);
  }

  // Type grows again only with a new page, so that it does not flicker under a slider.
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
