// Boxes for a lecture's text. The browser cuts what goes past a box's limit, so a box says when it is full.
import { field } from "../controls/fields.js";
import { h, setText } from "../dom.js";
import { say } from "../words.js";

export class LimitedBox {
  full = h("p.rule", { role: "status" });

  /**
   * @param {string} label @param {HTMLInputElement | HTMLTextAreaElement} input @param {(text: string) => void} set
   * @param {(most: number) => string} whenFull
   */
  constructor(label, input, set, whenFull) {
    this.input = input;
    this.whenFull = whenFull;
    this.element = h(".stack.note-box", {}, field(label, input), this.full);
    input.oninput = () => {
      set(input.value);
      this.follow();
    };
  }

  /** @param {string} text @param {number} longest */
  show(text, longest) {
    this.input.maxLength = longest;
    if (this.input.value === text) return;
    this.input.value = text;
    this.follow();
  }

  follow() {
    const { value, maxLength } = this.input;
    setText(this.full, value.length < maxLength ? "" : this.whenFull(maxLength));
  }
}

export class TitleBox extends LimitedBox {
  /** @param {string} label @param {(text: string) => void} set */
  constructor(label, set) {
    super(label, h("input", { type: "text" }), set, (most) =>
      say("A title holds {most} characters, and this one is full. Any more were left out.", { most }),
    );
  }
}
