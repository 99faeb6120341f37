// The notices above the picture. They push it down, so they wait while a mouse button or a finger is down on it.
import { h, setText } from "../dom.js";

export class Notices {
  element = h(".notices", { role: "alert" });
  text = "";
  pressed = false;

  /** @param {Element} picture @param {AbortSignal} signal */
  constructor(picture, signal) {
    const listening = { capture: true, signal };
    picture.addEventListener("pointerdown", () => this.setPressed(true), listening);
    for (const type of ["pointerup", "pointercancel"]) addEventListener(type, () => this.setPressed(false), listening);
  }

  /** @param {string[]} notices */
  show(notices) {
    this.text = notices.join("\n");
    if (!this.pressed) setText(this.element, this.text);
  }

  /** @param {boolean} pressed */
  setPressed(pressed) {
    this.pressed = pressed;
    // The picture's own handlers must first read where the pointer was lifted.
    if (!pressed) requestAnimationFrame(() => this.pressed || setText(this.element, this.text));
  }
}
