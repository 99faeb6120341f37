// The pop-up window for the speaker, with the notes on this slide, what comes next, and a clock.
// The main page writes into it directly, so it needs no server, and the notes never appear in a URL.
import { button, h, setHtml, setText } from "../dom.js";
import { say } from "../i18n.js";
import { CLICKER_KEYS } from "../keyboard.js";
import { storedSpeakerWindow } from "../storage/stored-values.js";

const WINDOW_NAME = "bayesviz-speaker";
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

// An existing window with this name may be inaccessible: it may hold another page by now, or belong to an exported HTML
// lecture as it was before a reload. It is then closed and opened again.
function openWindow() {
  const open = () => window.open("", WINDOW_NAME, "popup,width=720,height=540");
  const found = open();
  try {
    return found?.document ? found : null;
  } catch {
    found?.close();
    return open();
  }
}

export class SpeakerWindow {
  /** @type {Window | null} */
  window = null;
  startTime = 0; // The clock showed 0:00 at this time.
  clockTimer = 0;
  slideNumber = h("span");
  clock = h("span.clock", { role: "timer" });
  title = h("h1");
  notes = h(".notes", { tabIndex: 0 });
  upcoming = h("p");
  previousButton = h("button");
  nextButton = h("button");

  /** @param {PageState} state @param {Dialog} dialog @param {AbortSignal} signal says that the page is closing */
  constructor(state, dialog, signal) {
    this.state = state;
    this.dialog = dialog;
    addEventListener("pagehide", () => this.detach(), { signal });
    addEventListener("pageshow", () => state.page && this.update(state.page), { signal });
    signal.addEventListener("abort", () => this.detach());
  }

  open() {
    const { state } = this;
    this.attach();
    if (this.window) return this.window.focus();
    state.notices.show([say("The browser blocked the speaker’s window. Allow pop-ups for this page.")], state.values);
    state.onChange();
  }

  attach() {
    this.window = openWindow();
    if (!this.window) return;
    const { document } = this.window;
    document.title = say("Speaker notes");
    document.head.append(h("style", STYLE));
    document.documentElement.style.colorScheme = "light dark";
    this.window.onkeydown = (event) => this.onKey(event);
    if (document.body.dataset.placed) this.showNotes();
    else this.askToMove(document);
  }

  // A new window opens over the lecture, where the audience can see it. So the notes stay hidden until it is moved.
  /** @param {Document} document */
  askToMove(document) {
    const advice = say("Drag this window to a screen that the hall does not see.");
    const show = button(say("Show my notes"), () => this.showNotes());
    document.body.replaceChildren(h("main", h("h1", advice), h("p", show)));
  }

  showNotes() {
    if (!this.window) return;
    const { body } = this.window.document;
    body.dataset.placed = "yes";
    // The buttons are created each time, because a button that has been in a closed window gets no more clicks.
    this.previousButton = button(say("Previous"), () => this.goTo("previous"));
    this.nextButton = button(say("Next"), () => this.goTo("next"));
    const restart = button(say("Restart the clock"), () => this.startClock());
    const header = h("header", this.slideNumber, this.clock, restart);
    const footer = h("footer", this.upcoming, this.previousButton, this.nextButton);
    body.replaceChildren(h("main", header, this.title, this.notes, footer));
    this.startClock(this.startTime || Date.now());
    if (this.state.page) this.update(this.state.page);
  }

  startClock(startTime = Date.now()) {
    this.startTime = startTime;
    this.window?.clearInterval(this.clockTimer);
    this.clockTimer = this.window?.setInterval(() => this.tick(), 1000) ?? 0;
    this.tick();
  }

  tick() {
    const seconds = Math.round((Date.now() - this.startTime) / 1000);
    setText(this.clock, `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`);
  }

  // A presentation remote's key presses go to whichever window has the focus.
  /** @param {KeyboardEvent} event */
  onKey(event) {
    const direction = CLICKER_KEYS[event.key];
    if (!direction) return;
    event.preventDefault();
    this.goTo(direction);
  }

  /** @param {keyof Protocol.AdjacentSlides} direction */
  goTo(direction) {
    this.dialog.close();
    this.state.slides.go(direction);
  }

  /** @param {Page} page */
  update({ speaker_notes: notes, title, position_label: positionLabel, quiz, adjacent_slides }) {
    if (!notes) return;
    this.reattach();
    setText(this.slideNumber, positionLabel);
    setText(this.title, title);
    setHtml(this.notes, notes.html || h("p", h("em", say("This scene has no speaker notes."))).outerHTML);
    setText(this.upcoming, notes.next);
    setText(this.nextButton, quiz ? say("Reveal the answer") : say("Next"));
    this.previousButton.disabled = !adjacent_slides?.previous;
    this.nextButton.disabled = !quiz && !adjacent_slides?.next;
  }

  // The window stays open on its screen, so that after a reload the lecture finds it there, with its clock running.
  detach() {
    const { window } = this;
    this.window = null;
    if (!window || window.closed) return;
    const message = say("The lecture was left. To go on here, open it and press “Speaker notes”.");
    window.clearInterval(this.clockTimer);
    window.onkeydown = null;
    window.document.body.replaceChildren(h("main", h("p", message)));
    storedSpeakerWindow.write({ began: this.startTime });
  }

  reattach() {
    const saved = storedSpeakerWindow.read();
    if (!saved) return;
    storedSpeakerWindow.write(null);
    this.startTime = saved.began;
    this.attach();
  }
}
