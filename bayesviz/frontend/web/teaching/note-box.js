// A box for a note, and under it the note as it will look.
import { h, setHtml, setText } from "../dom.js";
import { escaped } from "../link/plain.js";
import { say } from "../words.js";
import { LimitedBox } from "./limited-box.js";

/** @import { Channel } from "../link/channel.js" */

// Python alone reads notes. All boxes ask it together, with one errand at a time.
export class Previews {
  /** @type {Set<NoteBox>} */
  stale = new Set();
  asking = false;

  /** @param {Channel} channel */
  constructor(channel) {
    this.channel = channel;
  }

  /** @param {NoteBox} box */
  renew(box) {
    this.stale.add(box);
    queueMicrotask(() => this.ask());
  }

  async ask() {
    if (this.asking || !this.stale.size) return;
    const boxes = [...this.stale];
    const notes = boxes.map(({ input }) => input.value);
    this.stale.clear();
    this.asking = true;
    const result = await this.channel.run("preview", { notes });
    this.asking = false;
    if (!("problem" in result)) for (const [i, box] of boxes.entries()) box.showPreview(notes[i], result.notes[i]);
    this.ask();
  }
}

export class NoteBox extends LimitedBox {
  look = h(".written");
  fault = h("p.problem", { role: "status" });
  preview = h(".look", { hidden: true, role: "group", "aria-label": say("How it will look") }, this.look, this.fault);

  /** @param {string} label @param {Previews} previews @param {(text: string) => void} set */
  constructor(label, previews, set) {
    super(label, h("textarea", { rows: 2 }), set, (most) =>
      say("A note holds {most} characters, and this one is full. Any more were left out.", { most }),
    );
    this.previews = previews;
    this.element.append(this.preview);
  }

  // A note without markup looks as it does in its box.
  follow() {
    super.follow();
    const { value } = this.input;
    this.preview.ariaBusy = "true";
    if (escaped(value) === value) this.preview.hidden = true;
    else this.previews.renew(this);
  }

  /** @param {string} text @param {Protocol.Note} note */
  showPreview(text, { html, fault }) {
    const { value } = this.input;
    setHtml(this.look, html);
    setText(this.fault, fault);
    this.preview.ariaBusy = text === value ? null : "true";
    this.preview.hidden = escaped(value) === value;
  }
}

export const markupHelp = () =>
  h(
    "p.rule",
    {},
    say(
      "Notes take *italics*, **bold**, lists with “- ” or “1. ”, maths as $P(h) = 1/3$, and $$…$$ for a line of its own. Write \\* or \\$ for the sign itself.",
    ),
  );
