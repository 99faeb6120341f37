// Text boxes with a length limit, for a slide's title and notes. The browser silently drops text beyond the limit, so
// these boxes say when they are full.
import { field } from "../controls/fields.js";
import { h, setText } from "../dom.js";
import { say } from "../i18n.js";

export class LimitedBox {
  warning = h("p.small-print", { role: "status" });

  /**
   * @param {string} label @param {HTMLInputElement | HTMLTextAreaElement} input @param {(text: string) => void} onInput
   * @param {(limit: number) => string} fullMessage
   */
  constructor(label, input, onInput, fullMessage) {
    this.input = input;
    this.fullMessage = fullMessage;
    this.element = h(".stack.note-box", field(label, input), this.warning);
    input.oninput = () => {
      onInput(input.value);
      this.afterChange();
    };
  }

  /** @param {string} text @param {number} maxLength */
  show(text, maxLength) {
    this.input.maxLength = maxLength;
    if (this.input.value === text) return;
    this.input.value = text;
    this.afterChange();
  }

  afterChange() {
    const { value, maxLength } = this.input;
    setText(this.warning, value.length < maxLength ? "" : this.fullMessage(maxLength));
  }
}

export class TitleBox extends LimitedBox {
  /** @param {string} label @param {(text: string) => void} onInput */
  constructor(label, onInput) {
    super(label, h("input", { type: "text" }), onInput, (most) =>
      say("A title holds {most} characters, and this one is full. Any more were left out.", { most }),
    );
  }
}
