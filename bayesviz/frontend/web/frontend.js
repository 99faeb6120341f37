// Assembles a lesson's page from its controls, headline and picture, and keeps them in step with Python's replies.
// Python computes all the statistics.
//
// A widget (controls/) changes the link (link/), which is the set of values in the URL. The link asks Python for a new
// page through the host (hosts/): the app, a notebook or an offline file. The reply comes back to `update`, and its
// frame, which is the headline and the picture, is drawn (figure/). The link is "settled" once that reply is here.
// A sweep is the frames at all positions of a slider, and a story is a lesson's guided tour.
import { Controls } from "./controls/controls.js";
import { detachFocus } from "./controls/focus-transfer.js";
import { Handles } from "./controls/handles.js";
import { PointerTools } from "./controls/pointer-tools.js";
import { Prefetch } from "./controls/prefetch.js";
import { OwnData } from "./data/own-data.js";
import { afterResize, assign, h, setHtml, setText } from "./dom.js";
import { Captions } from "./figure/captions.js";
import { isDark } from "./figure/colours.js";
import { Figure } from "./figure/figure.js";
import { Notices } from "./figure/notices.js";
import { Readout } from "./figure/readout.js";
import { StickyPreview } from "./figure/sticky-preview.js";
import { Tooltip } from "./figure/tooltip.js";
import { splitList, visiblePanels } from "./figure/visible-parts.js";
import { language, say, useLanguage } from "./i18n.js";
import { Files } from "./link/files.js";
import { Link } from "./link/link.js";
import { sameValues } from "./link/values.js";
import { useNumberGrammar } from "./read-number.js";
import { outageMessage, statusLine } from "./status-line.js";
import { Dialog } from "./teaching/dialog.js";
import { ExportPanel } from "./teaching/export-panel.js";
import { Heading } from "./teaching/heading.js";
import { Quiz } from "./teaching/quiz.js";
import { handleShortcut } from "./teaching/shortcuts.js";
import { SlideBar } from "./teaching/slide-bar.js";
import { SpeakerWindow } from "./teaching/speaker-window.js";
import { StoryBar } from "./teaching/story.js";
import { Terms } from "./teaching/terms.js";
import { Toolbar } from "./teaching/toolbar.js";

/** @import { Plotly } from "./figure/axes.js" */
/** @import { Frame, Page } from "./figure/unpack.js" */
/** @import { HostKind } from "./link/link.js" */
/**
 * @typedef {object} Host
 * @property {Protocol.Setup} setup
 * @property {Promise<Plotly>} plotly
 * @property {import("./link/channel.js").Call} call
 * @property {string} slug a lesson's slug, or “lecture”
 * @property {Link["onSettle"]} onSettle lets the host record the link, as in the address bar
 * @property {HostKind} kind
 * @property {string} [outage] the message for when the host does not answer; the default one blames the server
 */
/** @typedef {(next: Frontend) => void} HandOver Gives the visitor's unsaved work to the next frontend. */

const STORY_BAR_HEIGHT_PX = 130; // A story's feedback and buttons need this much room on a phone.

export class Frontend {
  problem = h("p.bv-problem", { role: "alert" });
  explanation = h("section.explanation");
  /** @type {Protocol.Query} The link's values that the picture on screen was made for. */
  pictureValues = {};
  /** @type {Protocol.Query} The link's values that the tables and the worked solution were made for. */
  explanationValues = {};
  closing = new AbortController();
  /** @type {HandOver | null} Work from the previous frontend, which waits until this one has a page. */
  pendingHandOver = null;

  /** @param {Element} parent @param {Host} host */
  constructor(parent, { setup, plotly, call, slug, onSettle, kind, outage }) {
    useLanguage(setup);
    useNumberGrammar(setup.number_grammar);
    this.outage = outage ?? outageMessage();
    const link = new Link(call, slug, kind);
    link.onSettle = onSettle;
    link.onChange = (rebuild) => this.update(Boolean(rebuild));
    this.link = link;
    const { signal } = this.closing;
    this.files = new Files(link);
    this.figure = new Figure(plotly, setup);
    this.tooltip = new Tooltip();
    this.terms = new Terms(setup, this.tooltip);
    this.heading = new Heading(this.terms);
    this.captions = new Captions(this.terms, signal);
    this.controls = new Controls(link);
    this.pointerTools = new PointerTools(link, this.figure, new Readout(this.figure, this.tooltip));
    this.handles = new Handles(link, this.figure, this.tooltip);
    this.notices = new Notices(this.figure.element, signal);
    const { sidebar, grids } = this.controls;
    this.stickyPreview = new StickyPreview(this.figure, [sidebar, grids], this.notices.element);
    this.figure.onShow = () => this.onFigureShown();
    this.story = new StoryBar(link);
    this.prefetch = new Prefetch(link, this.controls, this.figure.ready);
    this.dialog = new Dialog();
    this.speakerWindow = new SpeakerWindow(link, this.dialog, signal);
    this.toolbar = new Toolbar(link, this.figure, this.dialog, this.speakerWindow);
    this.slideBar = new SlideBar(link);
    this.quiz = new Quiz(link, () => this.controls.focusLead());
    this.ownData = new OwnData(link, this.files, setup.file_limits);
    this.exportPanel = new ExportPanel(link, this.files);
    this.statusLine = statusLine(() => link.cancelWork());

    this.root = this.assemble();
    parent.append(this.problem, this.root, this.statusLine.element); // Only the root is hidden until the first page.
    this.ownData.acceptDropsOn(this.root);
    // A notebook's page has other content, so there the lesson gets the keyboard only after a click anywhere in it.
    if (kind === "notebook") this.root.tabIndex = -1;
    /** @type {GlobalEventHandlers} */
    const keyboard = kind === "notebook" ? this.root : window;
    keyboard.addEventListener("keydown", (event) => handleShortcut(event, link, this.dialog), {
      capture: true,
      signal,
    });
    this.restyle();
  }

  /** @returns {HTMLElement} */
  assemble() {
    const { captions, controls, heading } = this;
    const main = h(
      ".main",
      controls.lead,
      captions.headline.element,
      controls.phoneActions,
      this.ownData.question.element,
      this.ownData.chooseButton,
      this.pointerTools.element,
      this.figure.element,
      captions.warnings,
      captions.note.element,
      captions.pinned,
      h("progress", { ariaLabel: say("Computing") }),
    );
    const screen = h(
      ".screen",
      this.slideBar.element,
      h("header", heading.title, heading.position, this.toolbar.element),
      h(".intro", heading.description, this.story.startButton),
      this.notices.element,
      h(".body", this.quiz.element, main, controls.sidebar),
      this.story.element,
    );
    afterResize([screen, heading.description], () => heading.fit(), this.closing.signal);
    const floating = [this.stickyPreview.element, this.tooltip.element];
    const below = [controls.grids, captions.recap, this.ownData.element, this.exportPanel.element, this.explanation];
    const parts = [screen, captions.announcer, this.dialog.element, ...below, ...floating];
    return h(".bv", { hidden: true, lang: language }, ...parts);
  }

  // Updates the parts that depend on the picture's layout.
  onFigureShown() {
    this.handles.update();
    this.stickyPreview.refresh();
    this.controls.placeActions(this.figure.isPhoneSized);
  }

  // Changing the language builds a new frontend. This closes the current one, and returns a function that gives the new
  // one whatever is neither in the URL nor in the browser's storage.
  /** @returns {HandOver} */
  handOver() {
    const { link, ownData, quiz } = this;
    // These are copied first, because a box that loses the focus commits its text, even if that is half typed.
    const [state, isAwaitingReply] = [link.state, link.dirty];
    const [drafts, gridEdits] = [{ ...link.drafts }, { ...link.gridEdits }];
    this.close();
    if (this.pendingHandOver) return this.pendingHandOver;
    const restoreFocus = detachFocus(this.root);

    /** @type {HandOver} */
    const handOverTo = (next) => {
      next.pendingHandOver = handOverTo;
      next.link.whenSettled(() => transferTo(next));
    };

    /** @param {Frontend} next */
    const transferTo = (next) => {
      next.pendingHandOver = null;
      next.ownData.pasteBox.value = ownData.pasteBox.value;
      next.quiz.guess.value = quiz.guess.value;
      next.ownData.element.open = ownData.element.open;
      next.exportPanel.element.open = this.exportPanel.element.open;
      next.controls.moreSettings.open = this.controls.moreSettings.open;
      if (isAwaitingReply || !sameValues(state.values, next.link.wanted)) {
        next.link.history.remember();
        next.link.restore(state);
      }
      // Text that was refused is sent again, so that it comes back with its notice in this language.
      if (Object.keys(drafts).length) next.link.amend(drafts, false, gridEdits);
      restoreFocus(next.root);
    };
    return handOverTo;
  }

  // This is called whenever the link's state changes.
  /** @param {boolean} rebuild whether every part must be updated, as when a new page has come from Python */
  update(rebuild) {
    const { link } = this;
    const { page } = link;
    this.showStatus();
    setText(this.problem, link.problem);
    if (!page) return;
    const hadFocus = this.root.matches(":focus-within");
    if (rebuild) this.showPage(page);
    this.notices.show(link.notices);
    if (link.settled) this.pointerTools.clearPendingDots();
    // If the frame for the wanted values is not here yet, the latest page's frame keeps the picture moving.
    const frame = link.frame();
    if (frame) this.showFrame(frame, link.wanted, page);
    else if (rebuild) this.showFrame(page.frame, page.values, page);
    this.controls.showValues(rebuild ? [] : link.movingControls);
    if (rebuild && link.settled) this.captions.refit();
    this.toolbar.show(page);
    const lostFocus = hadFocus && !this.root.querySelector(":focus:not(:disabled)"); // The focused button has gone.
    if (lostFocus) this.root.focus({ preventScroll: true });
    this.setStateAttributes(!frame);
    if (link.settled) this.captions.announce(this.root.matches(".headline-hidden"));
    this.prefetch.schedule(page);
  }

  /** @param {Page} page */
  showPage(page) {
    this.root.hidden = false;
    const { classList } = this.root;
    const isPresenting = Boolean(page.values.present);
    classList.toggle("present", isPresenting);
    classList.toggle("has-quiz", Boolean(page.quiz));
    classList.toggle("text-slide", !page.lesson);
    classList.toggle("in-story", Boolean(page.story?.step));
    classList.toggle("headline-hidden", isPresenting && splitList(page.values.hide).includes("headline"));
    this.heading.update(page);
    this.speakerWindow.update(page);
    this.slideBar.update(page);
    if (!this.link.movingTimer) this.showExplanation(page); // The tables are not updated in the middle of a drag.
    this.figure.pinnedPanels = visiblePanels(page.pinned_frame?.panels ?? [], page.values);
    this.figure.setPresenting(isPresenting);
    this.pointerTools.update(page.controls);
    for (const part of [this.captions, this.controls, this.quiz, this.story, this.ownData, this.exportPanel])
      part.update(page);
    this.figure.maxHeight = page.story?.step ? this.roomForFigure() : Infinity;
  }

  /** @param {Page} page */
  showExplanation({ html, values }) {
    setHtml(this.explanation, html);
    this.terms.underlineIn(this.explanation);
    this.explanationValues = values;
  }

  roomForFigure() {
    const above = this.figure.element.getBoundingClientRect().top - this.root.getBoundingClientRect().top;
    return innerHeight - above - STORY_BAR_HEIGHT_PX;
  }

  /** @param {Frame} frame @param {Protocol.Query} values @param {Page} page */
  showFrame(frame, values, page) {
    const { link, captions, figure } = this;
    const { panels } = frame;
    // The canvas is drawn first, because setting its font makes the browser process any pending change of the DOM.
    figure.show(visiblePanels(panels, page.values));
    const headline = !panels.length && this.ownData.willRestore ? say("Bringing back your file…") : frame.headline;
    captions.show({ ...frame, headline }, link.wanted.guess ? this.quiz.verdict : "");
    // The recap repeats the notices and the headline where those are out of sight, such as below the editable tables.
    const [recap, isProblem] = [[...link.notices, headline].join(" "), frame.is_error || link.notices.length > 0];
    captions.showRecap(this.controls.grids.hasChildNodes() ? recap : "", isProblem);
    figure.canvas.ariaLabel = panels.length
      ? `${page.alt_text} ${this.root.matches(".headline-hidden") ? "" : headline}`
      : say("No picture");
    this.stickyPreview.showMessage(recap, isProblem);
    // A tooltip that was opened by touch would otherwise stay, with the old picture's values.
    if (!sameValues(values, this.pictureValues)) this.tooltip.hide();
    this.pictureValues = values;
  }

  // Sets the attributes that tell the style sheet, screen readers and tests whether the page is up to date.
  /** @param {boolean} lacksFrame */
  setStateAttributes(lacksFrame) {
    const { link, root } = this;
    const sweeps = link.sweeps.validAt(link.wanted, link.page?.scope);
    const isBusy = Boolean(this.ownData.progress || link.progress || link.pager.turning);
    root.toggleAttribute("data-busy", lacksFrame || isBusy);
    root.toggleAttribute("data-settled", link.settled && !link.tasks.size);
    assign(root.dataset, { sweeps: sweeps.map(({ name }) => name).join(" ") });
    assign(this.explanation, { ariaBusy: sameValues(this.pictureValues, this.explanationValues) ? null : "true" });
  }

  showStatus() {
    const { isOffline, progress, page, problem } = this.link;
    const activity = this.files.progress || progress || this.ownData.progress;
    if (isOffline) this.statusLine.show(this.outage);
    else if (activity || page || problem) this.statusLine.show(activity, { canStop: true });
    else this.statusLine.show(say("Computing…"), { isDelayed: true });
  }

  // Call this when the host may have switched between its light and dark themes.
  restyle() {
    const scheme = isDark(this.root) ? "dark" : "light";
    if (scheme === this.root.style.colorScheme) return;
    this.root.style.colorScheme = scheme;
    this.figure.refresh();
    this.stickyPreview.figure.refresh();
  }

  close() {
    this.closing.abort();
    this.prefetch.cancel();
    this.link.close();
    this.figure.close();
    this.stickyPreview.close();
  }
}
