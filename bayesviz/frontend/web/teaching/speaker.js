// The speaker's own window: the notes on this scene, what comes next, and a clock. The frontend writes into it directly,
// so it needs no server, and its content is in no link.
import { button, h, setHtml, setText } from "../dom.js";
import { mySpeakerWindow } from "../link/storage.js";
import { say } from "../words.js";
import { directionOf } from "./turn.js";

/** @import { Page } from "../figure/unpack.js" */
/** @import { Link } from "../link/link.js" */
/** @import { Dialog } from "./dialog.js" */

const NAME = "bayesviz-speaker";
const STYLE = `
  body { margin: 0; font: clamp(1rem, 2.6vw, 1.6rem) / 1.35 system-ui, sans-serif; overflow-wrap: anywhere; }
  main { box-sizing: border-box; height: 100vh; padding: 1em; display: flex; flex-direction: column; gap: 0.6em; }
  header, footer { display: flex; align-items: center; gap: 0.5em; font-variant-numeric: tabular-nums; }
  header > :first-child, footer > :first-child { flex: 1; }
  footer { padding-top: 0.6em; border-top: 1px solid GrayText; }
  h1, p, ul, ol { margin: 0 0 0.4em; }
  footer p { margin: 0; }
  h1 { font-size: 1.3em; }
  button { font: inherit; flex: none; padding: 0.2em 0.7em; }
  .notes { flex: 1; overflow: auto; font-size: 1.3em; contain: paint; }
  .formula { display: block; margin: 0.3em 1em; }
  .formula math { math-style: normal; }
  .clock { font-size: 1.5em; font-weight: 600; }
`;

// The window may hold another page by now, or belong to an offline file as it was before a reload.
function openWindow() {
  const open = () => window.open("", NAME, "popup,width=720,height=540");
  const found = open();
  try {
    return found?.document ? found : null;
  } catch {
    found?.close();
    return open();
  }
}

export class Speaker {
  /** @type {Window | null} */
  window = null;
  began = 0; // when the clock showed 0:00
  ticking = 0;
  place = h("span");
  clock = h("span.clock", { role: "timer" });
  title = h("h1");
  notes = h(".notes", { tabIndex: 0 });
  next = h("p");
  back = h("button");
  on = h("button");

  /** @param {Link} link @param {Dialog} dialog @param {AbortSignal} signal ends it */
  constructor(link, dialog, signal) {
    this.link = link;
    this.dialog = dialog;
    addEventListener("pagehide", () => this.part(), { signal });
    addEventListener("pageshow", () => link.page && this.update(link.page), { signal });
    signal.addEventListener("abort", () => this.part());
  }

  open() {
    const { link } = this;
    this.attach();
    if (this.window) return this.window.focus();
    link.notify([say("The browser blocked the speaker’s window. Allow pop-ups for this page.")], link.wanted);
    link.onChange();
  }

  attach() {
    this.window = openWindow();
    if (!this.window) return;
    const { document } = this.window;
    document.title = say("Speaker notes");
    document.head.append(h("style", {}, STYLE));
    document.documentElement.style.colorScheme = "light dark";
    this.window.onkeydown = (event) => this.hear(event);
    if (document.body.dataset.placed) this.uncover();
    else this.cover(document);
  }

  // A new window opens over the lecture, where the hall sees it.
  /** @param {Document} document */
  cover(document) {
    const advice = say("Drag this window to a screen that the hall does not see.");
    const show = button(say("Show my notes"), () => this.uncover());
    document.body.replaceChildren(h("main", {}, h("h1", {}, advice), h("p", {}, show)));
  }

  uncover() {
    if (!this.window) return;
    const { body } = this.window.document;
    body.dataset.placed = "yes";
    // Anew each time, as a button that has stood in a closed window hears no more clicks.
    this.back = button(say("Previous"), () => this.turn("previous"));
    this.on = button(say("Next"), () => this.turn("next"));
    const restart = button(say("Restart the clock"), () => this.startClock());
    const header = h("header", {}, this.place, this.clock, restart);
    const footer = h("footer", {}, this.next, this.back, this.on);
    body.replaceChildren(h("main", {}, header, this.title, this.notes, footer));
    this.startClock(this.began || Date.now());
    if (this.link.page) this.update(this.link.page);
  }

  startClock(began = Date.now()) {
    this.began = began;
    this.window?.clearInterval(this.ticking);
    this.ticking = this.window?.setInterval(() => this.tick(), 1000) ?? 0;
    this.tick();
  }

  tick() {
    const seconds = Math.round((Date.now() - this.began) / 1000);
    setText(this.clock, `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`);
  }

  // A clicker's keys go to whichever window has the focus.
  /** @param {KeyboardEvent} event */
  hear(event) {
    const direction = directionOf(event.key);
    if (!direction) return;
    event.preventDefault();
    this.turn(direction);
  }

  /** @param {keyof Protocol.AdjacentSlides} direction */
  turn(direction) {
    this.dialog.close();
    this.link.pager.turn(direction);
  }

  /** @param {Page} page */
  update({ speaker_notes, title, place, quiz, adjacent }) {
    if (!speaker_notes) return;
    this.rejoin();
    setText(this.place, place);
    setText(this.title, title);
    setHtml(
      this.notes,
      speaker_notes.html || h("p", {}, h("em", {}, say("This scene has no speaker notes."))).outerHTML,
    );
    setText(this.next, speaker_notes.next);
    setText(this.on, quiz ? say("Reveal the answer") : say("Next"));
    this.back.disabled = !adjacent?.previous;
    this.on.disabled = !quiz && !adjacent?.next;
  }

  // The window stays on its screen, so that after a reload the lecture finds it there, with the clock still running.
  part() {
    const { window } = this;
    this.window = null;
    if (!window || window.closed) return;
    const parted = say("The lecture was left. To go on here, open it and press “Speaker notes”.");
    window.clearInterval(this.ticking);
    window.onkeydown = null;
    window.document.body.replaceChildren(h("main", {}, h("p", {}, parted)));
    mySpeakerWindow.write({ began: this.began });
  }

  rejoin() {
    const left = mySpeakerWindow.read();
    if (!left) return;
    mySpeakerWindow.write(null);
    this.began = left.began;
    this.attach();
  }
}
