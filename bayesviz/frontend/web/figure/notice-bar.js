// The notices above the figure, such as "this value was not applied". A new notice pushes the figure down, so it is
// held back while the visitor is pressing on the figure.
import { h, setText } from "../dom.js";

export class NoticeBar {
  element = h(".notices", { role: "alert" });
  text = "";
  pressed = false;

  /** @param {Element} figure @param {AbortSignal} signal Aborting it removes the listeners. */
  constructor(figure, signal) {
    const options = { capture: true, signal };
    figure.addEventListener("pointerdown", () => this.setPressed(true), options);
    for (const type of ["pointerup", "pointercancel"]) addEventListener(type, () => this.setPressed(false), options);
  }

  /** @param {string[]} notices */
  show(notices) {
    this.text = notices.join("\n");
    if (!this.pressed) setText(this.element, this.text);
  }

  /** @param {boolean} pressed */
  setPressed(pressed) {
    this.pressed = pressed;
    // The delay lets the figure's own handlers first read where the pointer was released.
    if (!pressed) requestAnimationFrame(() => this.pressed || setText(this.element, this.text));
  }
}
