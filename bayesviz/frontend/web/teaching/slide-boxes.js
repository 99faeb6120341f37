// The text boxes for a slide's title, the audience's `note` and the `speaker`'s own note. Each note has a preview.

import { field } from "../controls/fields.js";
import { h, setHtml, setText } from "../dom.js";
import { say } from "../i18n.js";
import { escapeMarkdown } from "./markdown.js";

/** @import { Channel } from "../network/channel.js" */

// The browser silently drops text beyond a box's length limit, so this box says when it is full.
class LimitedBox {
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

/** @param {string} label @param {(text: string) => void} onInput */
export const titleBox = (label, onInput) =>
  new LimitedBox(label, h("input", { type: "text" }), onInput, (most) =>
    say("A title holds {most} characters, and this one is full. Any more were left out.", { most }),
  );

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

class NoteBox extends LimitedBox {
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

/**
 * @param {{ title: string, note: string, speaker: string }} labels @param {NotePreviews} previews
 * @param {(typed: Partial<Protocol.Slide>) => void} onInput
 */
export function slideBoxes(labels, previews, onInput) {
  const title = titleBox(labels.title, (title) => onInput({ title }));
  const note = new NoteBox(labels.note, previews, (note) => onInput({ note }));
  const speaker = new NoteBox(labels.speaker, previews, (speaker) => onInput({ speaker }));

  /** @param {typeof labels} texts @param {Protocol.LectureLimits} limits */
  function show(texts, limits) {
    title.show(texts.title, limits.title);
    note.show(texts.note, limits.note);
    speaker.show(texts.speaker, limits.speaker);
  }

  return { title, note, speaker, show, elements: [title.element, h(".pair", note.element, speaker.element)] };
}

export const markupHelp = () =>
  h(
    "p.small-print",
    say(
      "Notes take *italics*, **bold**, lists with “- ” or “1. ”, maths as $P(h) = 1/3$, and $$…$$ for a line " +
        "of its own. Write \\* or \\$ for the sign itself.",
    ),
  );
