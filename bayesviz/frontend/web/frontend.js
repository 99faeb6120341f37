// The frontend: controls, headline and picture. It shows what Python computed, and holds no statistics.
//
// A widget (controls/) changes the link (link/), which asks Python through the host (hosts/). The reply's page comes
// back to `update`, and its frame is laid out and drawn (figure/).
import { Controls } from "./controls/controls.js";
import { Handles } from "./controls/handles.js";
import { Pointer } from "./controls/pointer.js";
import { Prefetch } from "./controls/prefetch.js";
import { liftTyping } from "./controls/typing.js";
import { OwnData } from "./data/own-data.js";
import { assign, h, setHtml, setText } from "./dom.js";
import { Captions } from "./figure/captions.js";
import { isDark } from "./figure/colours.js";
import { Figure } from "./figure/figure.js";
import { Glance } from "./figure/glance.js";
import { NARROW } from "./figure/layout.js";
import { Notices } from "./figure/notices.js";
import { listed, shownOf } from "./figure/parts.js";
import { Readout } from "./figure/readout.js";
import { Tip } from "./figure/tip.js";
import { Files } from "./link/files.js";
import { Link } from "./link/link.js";
import { same } from "./link/values.js";
import { Dialog } from "./teaching/dialog.js";
import { ExportPanel } from "./teaching/export-panel.js";
import { Heading } from "./teaching/heading.js";
import { hearKey } from "./teaching/keys.js";
import { Quiz } from "./teaching/quiz.js";
import { SceneBar } from "./teaching/scene-bar.js";
import { Speaker } from "./teaching/speaker.js";
import { Story } from "./teaching/story.js";
import { Terms } from "./teaching/terms.js";
import { Toolbar } from "./teaching/toolbar.js";
import { waitingLine } from "./waiting.js";
import { language, say, useWords } from "./words.js";

/** @import { Plotly } from "./figure/axes.js" */
/** @import { Frame, Page } from "./figure/unpack.js" */
/**
 * @typedef {object} Can
 * @property {boolean} edit the host answers any link, and not only the stops of a slider
 * @property {boolean} share the frontend is a page of the app, so its link has an address and the lecture is a click away
 */
/**
 * @typedef {object} Host
 * @property {Protocol.Setup} setup
 * @property {Promise<Plotly>} plotly
 * @property {import("./link/channel.js").Call} call
 * @property {string} address a lesson's slug, or “lecture”
 * @property {Link["onSettle"]} onSettle for the host to keep the link, as in the address bar
 * @property {Can} can
 * @property {GlobalEventHandlers} [keys] where keys are heard, if not on the frontend alone
 * @property {string} [outage] what to say while the host does not answer, if it is no server
 */
/** @typedef {(next: Frontend) => void} HandOver */

const STORY_BAR = 130; // px for a challenge's feedback and the buttons, on a phone

export class Frontend {
  problem = h("p.bv-problem", { role: "alert" });
  explanation = h("section.explanation");
  /** @type {Protocol.Query} The values that the picture on screen belongs to. */
  pictured = {};
  /** @type {Protocol.Query} And those of the tables and the working. */
  explained = {};
  closing = new AbortController();
  /** @type {HandOver | null} From the frontend before this one, until this one has a page to put its work in. */
  dueHandOver = null;

  /** @param {Element} parent @param {Host} host */
  constructor(parent, { setup, plotly, call, address, onSettle, can, keys, outage }) {
    useWords(setup);
    this.outage = outage ?? say("The server is not answering. The page will catch up when it is back.");
    const link = new Link(call, address, can.share);
    link.onSettle = onSettle;
    link.onChange = (rebuild) => this.update(Boolean(rebuild));
    this.link = link;
    this.files = new Files(link);
    this.figure = new Figure(plotly, setup);
    this.tip = new Tip();
    this.terms = new Terms(setup, this.tip);
    this.heading = new Heading(this.terms);
    this.captions = new Captions(this.terms);
    this.controls = new Controls(link, can.edit);
    this.pointer = new Pointer(link, this.figure, new Readout(this.figure, this.tip));
    this.handles = new Handles(link, this.figure, this.tip);
    this.notices = new Notices(this.figure.element, this.closing.signal);
    this.glance = new Glance(this.figure, [this.controls.rail, this.controls.grids], this.notices.element, plotly);
    this.figure.onShow = () => this.followFigure();
    this.story = new Story(link, can);
    this.prefetch = new Prefetch(link, this.controls, this.figure.ready);
    this.dialog = new Dialog();
    this.speaker = new Speaker(link, this.dialog, this.closing.signal);
    this.toolbar = new Toolbar(link, this.figure, this.dialog, this.speaker, can);
    this.sceneBar = new SceneBar(link, can);
    this.quiz = new Quiz(link, () => this.controls.focusLead());
    this.ownData = new OwnData(link, this.files);
    this.exportPanel = new ExportPanel(link, this.files, can);
    this.waiting = waitingLine(() => link.stop());

    this.root = this.assemble();
    parent.append(this.problem, this.root, this.waiting.element); // the root alone waits for the first page
    this.ownData.takeDropsOn(this.root);
    if (!keys) this.root.tabIndex = -1; // so that a click anywhere on the frontend brings the keys here
    const listening = { capture: true, signal: this.closing.signal };
    (keys ?? this.root).addEventListener("keydown", (event) => hearKey(event, link, this.dialog, can), listening);
    this.restyle();
  }

  /** @returns {HTMLElement} */
  assemble() {
    const { captions, controls, heading } = this;
    const main = h(
      ".main",
      {},
      controls.lead,
      captions.headline,
      controls.near,
      this.ownData.question.element,
      this.ownData.chooser,
      this.pointer.element,
      this.figure.element,
      captions.warnings,
      captions.note,
      captions.pinned,
      h("progress", { "aria-label": say("Computing") }),
    );
    const screen = h(
      ".screen",
      {},
      this.sceneBar.element,
      h("header", {}, heading.title, heading.place, this.toolbar.element),
      h(".intro", {}, heading.remark, this.story.invitation),
      this.notices.element,
      h(".body", {}, this.quiz.element, main, controls.rail),
      this.story.element,
    );
    heading.standIn(screen);
    const floating = [this.glance.element, this.tip.element];
    const below = [controls.grids, captions.recap, this.ownData.element, this.exportPanel.element, this.explanation];
    return h(
      ".bv",
      { hidden: true, lang: language },
      screen,
      captions.announcer,
      this.dialog.element,
      ...below,
      ...floating,
    );
  }

  // What lies over the picture or stands in for it.
  followFigure() {
    this.handles.update();
    this.glance.refresh();
    this.controls.placeActions((this.figure.surface?.width ?? NARROW) < NARROW);
  }

  // Another language needs another frontend. This closes the present one, and returns a function that gives the next
  // whatever the address and the browser's storage lack.
  /** @returns {HandOver} */
  handOver() {
    const { link, ownData, quiz } = this;
    // These are noted first, because a box that loses the focus enters its text, though that may be half typed.
    const [step, isUnanswered] = [link.step, link.dirty];
    const [drafts, gridEdits] = [{ ...link.drafts }, { ...link.gridEdits }];
    this.close();
    if (this.dueHandOver) return this.dueHandOver;
    const resumeTyping = liftTyping(this.root);

    /** @type {HandOver} */
    const handOverTo = (next) => {
      next.dueHandOver = handOverTo;
      next.link.whenSettled(() => putInto(next));
    };

    /** @param {Frontend} next */
    const putInto = (next) => {
      next.dueHandOver = null;
      next.ownData.cells.value = ownData.cells.value;
      next.quiz.guess.value = quiz.guess.value;
      next.ownData.element.open = ownData.element.open;
      next.exportPanel.element.open = this.exportPanel.element.open;
      next.controls.more.open = this.controls.more.open;
      if (isUnanswered || !same(step.values, next.link.wanted)) {
        next.link.history.remember();
        next.link.restore(step);
      }
      // Text that was refused is sent again, so that it comes back with its notice in this language.
      if (Object.keys(drafts).length) next.link.amend(drafts, false, gridEdits);
      resumeTyping(next.root);
    };
    return handOverTo;
  }

  /** @param {boolean} rebuild */
  update(rebuild) {
    const { link } = this;
    const { page } = link;
    this.showWaiting();
    setText(this.problem, link.problem);
    if (!page) return;
    const hadKeys = this.root.matches(":focus-within");
    if (rebuild) this.build(page);
    this.notices.show(link.notices);
    if (link.settled) this.pointer.settle();
    // Until the wanted frame is here, the latest page keeps the picture moving.
    const wanted = link.frame();
    if (wanted) this.showFrame(wanted, link.wanted, page);
    else if (rebuild) this.showFrame(page.frame, page.values, page);
    this.controls.showValues(rebuild ? [] : link.movingControls);
    if (rebuild && link.settled) this.captions.refit();
    this.toolbar.show(page);
    const lostKeys = hadKeys && !this.root.querySelector(":focus:not(:disabled)"); // with the button that was pressed
    if (lostKeys) this.root.focus({ preventScroll: true });
    this.markState(!wanted);
    if (link.settled) this.captions.announce(this.root.matches(".unsaid"));
    this.prefetch.schedule(page);
  }

  /** @param {Page} page */
  build(page) {
    this.root.hidden = false;
    this.root.classList.toggle("present", Boolean(page.values.present));
    this.root.classList.toggle("asking", Boolean(page.quiz));
    this.root.classList.toggle("textual", !page.lesson);
    this.root.classList.toggle("telling", Boolean(page.story?.step));
    this.root.classList.toggle("unsaid", Boolean(page.values.present) && listed(page.values.hide).includes("headline"));
    this.heading.update(page);
    this.speaker.update(page);
    this.sceneBar.update(page);
    if (!this.link.motion) this.explain(page); // under a moving hand the tables wait, as they do during a sweep
    this.figure.ghosts = shownOf(page.pinned_frame?.panels ?? [], page.values);
    this.figure.present(Boolean(page.values.present));
    this.pointer.update(page.controls);
    for (const part of [this.captions, this.controls, this.quiz, this.story, this.ownData, this.exportPanel])
      part.update(page);
    this.figure.room = page.story?.step ? this.roomForFigure() : Infinity;
  }

  /** @param {Page} page */
  explain({ html, values }) {
    setHtml(this.explanation, html);
    this.terms.markIn(this.explanation);
    this.explained = values;
  }

  roomForFigure() {
    const above = this.figure.element.getBoundingClientRect().top - this.root.getBoundingClientRect().top;
    return innerHeight - above - STORY_BAR;
  }

  /** @param {Frame} frame @param {Protocol.Query} values @param {Page} page */
  showFrame(frame, values, page) {
    const { link, captions, figure } = this;
    const { panels } = frame;
    figure.show(shownOf(panels, page.values)); // first, as a canvas's change of font waits for any change of the page
    const headline = !panels.length && this.ownData.returning ? say("Bringing back your file…") : frame.headline;
    captions.show({ ...frame, headline }, link.wanted.guess ? this.quiz.verdict : "");
    captions.showRecap({ ...frame, headline }, link.notices, this.controls.grids.hasChildNodes());
    figure.canvas.ariaLabel = panels.length
      ? `${page.picture} ${this.root.matches(".unsaid") ? "" : headline}`
      : say("No picture");
    this.glance.say([...link.notices, headline].join(" "), frame.fault || link.notices.length > 0);
    if (!same(values, this.pictured)) this.tip.hide(); // a finger's would stay, with the old picture's values
    this.pictured = values;
  }

  // For the stylesheet, screen readers and tests.
  /** @param {boolean} lacksFrame */
  markState(lacksFrame) {
    const { link, root } = this;
    const swept = link.sweeps.fitting(link.wanted, link.page?.scope);
    root.toggleAttribute(
      "data-behind",
      lacksFrame || Boolean(this.ownData.progress || link.working || link.pager.turning),
    );
    root.toggleAttribute("data-settled", link.settled && !link.tasks.size);
    assign(root.dataset, { swept: swept.map(({ name }) => name).join(" ") });
    assign(this.explanation, { ariaBusy: same(this.pictured, this.explained) ? null : "true" });
  }

  showWaiting() {
    const { lost, working, page, problem } = this.link;
    const doing = this.files.progress || working || this.ownData.progress;
    if (lost) this.waiting.show(this.outage, false);
    else if (doing || page || problem) this.waiting.show(doing, true);
    else this.waiting.show(say("Computing…"), false, true);
  }

  // After the host's theme may have changed.
  restyle() {
    const scheme = isDark(this.root) ? "dark" : "light";
    if (scheme === this.root.style.colorScheme) return;
    this.root.style.colorScheme = scheme;
    this.figure.refresh();
    this.glance.figure.refresh();
  }

  close() {
    this.closing.abort();
    this.prefetch.cancel();
    this.link.close();
    this.figure.close();
    this.heading.close();
    this.captions.close();
    this.glance.close();
  }
}
