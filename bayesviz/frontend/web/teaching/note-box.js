// A text box for a slide's note, with a preview of its formatting and formulas underneath.
import { h, setHtml, setText } from "../dom.js";
import { say } from "../i18n.js";
import { LimitedBox } from "./limited-box.js";
import { escapeMarkdown } from "./markdown.js";

/** @import { Channel } from "../network/channel.js" */

// Fetches previews from Python, which alone can render a note. All boxes share one request at a time.
export class NotePreviews {
  /** @type {Set<NoteBox>} */
  stale = new Set();
  isFetching = false;

  /** @param {Channel} channel */
  constructor(channel) {
    this.channel = channel;
  }

  /** @param {NoteBox} box */
  request(box) {
    this.stale.add(box);
    queueMicrotask(() => this.fetch());
  }

  async fetch() {
    if (this.isFetching || !this.stale.size) return;
    const boxes = [...this.stale];
    const notes = boxes.map(({ input }) => input.value);
    this.stale.clear();
    this.isFetching = true;
    const result = await this.channel.runTask("preview", { notes });
    this.isFetching = false;
    if (!("problem" in result)) for (const [i, box] of boxes.entries()) box.showPreview(notes[i], result.notes[i]);
    this.fetch();
  }
}

export class NoteBox extends LimitedBox {
  rendered = h(".rendered-note");
  formulaWarning = h("p.problem", { role: "status" });
  preview = h(".note-preview", { hidden: true, role: "group", ariaLabel: say("How it will look") });

  /** @param {string} label @param {NotePreviews} previews @param {(text: string) => void} onInput */
  constructor(label, previews, onInput) {
    super(label, h("textarea", { rows: 2 }), onInput, (most) =>
      say("A note holds {most} characters, and this one is full. Any more were left out.", { most }),
    );
    this.previews = previews;
    this.preview.append(this.rendered, this.formulaWarning);
    this.element.append(this.preview);
  }

  // A note without markup needs no preview.
  afterChange() {
    super.afterChange();
    const { value } = this.input;
    this.preview.ariaBusy = "true";
    if (escapeMarkdown(value) === value) this.preview.hidden = true;
    else this.previews.request(this);
  }

  /** @param {string} text @param {Protocol.Note} note */
  showPreview(text, { html, warning }) {
    const { value } = this.input;
    setHtml(this.rendered, html);
    setText(this.formulaWarning, warning);
    this.preview.ariaBusy = text === value ? null : "true";
    this.preview.hidden = escapeMarkdown(value) === value;
  }
}

export const markupHelp = () =>
  h(
    "p.small-print",
    say(
      "Notes take *italics*, **bold**, lists with “- ” or “1. ”, maths as $P(h) = 1/3$, and $$…$$ for a line of its own. Write \\* or \\$ for the sign itself.",
    ),
  );
