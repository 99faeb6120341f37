// What a lecturer does with any lesson: turn the pages, undo, pin, ask for a prediction, share and present.
import { arrangeButtons, assign, firstClick, h } from "../dom.js";
import { say } from "../words.js";
import { offerToPresent } from "./present.js";
import { share } from "./share.js";
import { leaveStory } from "./story.js";

/** @import { Action } from "../dom.js" */
/** @import { Figure } from "../figure/figure.js" */
/** @import { Page } from "../figure/unpack.js" */
/** @import { Link } from "../link/link.js" */
/** @import { Can } from "../frontend.js" */
/** @import { Dialog } from "./dialog.js" */
/** @import { Speaker } from "./speaker.js" */

export class Toolbar {
  element = h(".chips.toolbar", { role: "group", "aria-label": say("Teaching tools") });
  /** @type {EventTarget | null} */
  clicked = null;

  /** @param {Link} link @param {Figure} figure @param {Dialog} dialog @param {Speaker} speaker @param {Can} can */
  constructor(link, figure, dialog, speaker, can) {
    this.link = link;
    this.figure = figure;
    this.dialog = dialog;
    this.speaker = speaker;
    this.can = can;
    this.element.addEventListener("click", (event) => this.screenClick(event), { capture: true });
  }

  // The first half of a double click may have put another tool under the second.
  /** @param {MouseEvent} event */
  screenClick(event) {
    if (event.detail < 2) this.clicked = event.target;
    else if (event.target !== this.clicked) event.stopPropagation();
  }

  /** @param {Page} page */
  show(page) {
    const { link, figure, dialog, can } = this;
    const { values, quiz } = page;
    const changing = can.edit && Boolean(page.lesson); // a scene of text has nothing to change
    const editing = changing && !values.present;
    /** @type {Action[]} */
    const tools = [];
    /** @param {string} id @param {string} label @param {Action["onclick"]} onclick */
    const add = (id, label, onclick, disabled = false) => tools.push({ id, label, onclick, disabled });

    if (page.story?.step) {
      if (can.edit) add("undo", say("Undo"), () => link.history.undo(), !link.history.past.length);
      if (can.edit) add("leave", say("Leave"), () => leaveStory(link));
      return arrangeButtons(this.element, tools);
    }
    if (page.adjacent) {
      add("previous", say("Previous"), () => link.pager.turn("previous"));
      add("next", say("Next"), () => link.pager.turn("next"));
    }
    if (page.speaker_notes) add("speaker", say("Speaker notes"), () => this.speaker.open());
    if (changing) {
      add("undo", say("Undo"), () => link.history.undo(), !link.history.past.length);
      add("redo", say("Redo"), () => link.history.redo(), !link.history.future.length);
    }
    if (editing) add("reset", say("Reset"), () => link.replace(page.reset));
    const pictured = !quiz && !values.exercise; // a word problem has no settings to compare or to predict from
    if (changing && pictured) {
      if (page.pinned_frame) add("unpin", say("Unpin"), () => link.change({ pin: null }));
      else add("pin", say("Pin"), () => link.whenSettled(({ pin }) => link.change({ pin })));
    }
    if (editing && pictured) {
      add("predict", say("Predict"), () => link.change({ predict: "1", guess: null, practice: null, answered: null }));
    }
    if (can.edit && page.practice) {
      const pose = firstClick(() => link.whenSettled(({ practice }) => practice && link.replace(practice)));
      if (values.practice) add("next-problem", say("Next problem"), pose);
      else if (editing) add("practise", say("Practise"), pose);
    }
    if (editing && isProblem(values)) add("lesson", say("Back to the lesson"), () => leavePractice(link));
    if (can.share) add("share", say("Share"), () => link.whenSettled((latest) => share(dialog, link, latest, figure)));
    if (editing) add("present", say("Present"), () => offerToPresent(dialog, link, page));
    else if (can.edit && !values.present) add("present", say("Present"), () => link.change({ present: "1" }));
    else if (can.edit) add("leave", say("Leave"), () => link.change({ present: null }));
    if (editing) tools.push({ id: "tools", label: say("Tools"), onclick: () => this.fold() });
    arrangeButtons(this.element, tools);
    this.element.classList.toggle("folding", editing);
    this.fold(this.element.classList.contains("open"));
  }

  // On a phone, the lecturer's tools wait behind one button.
  fold(open = !this.element.classList.contains("open")) {
    this.element.classList.toggle("open", open);
    const folder = this.element.querySelector("[value=tools]");
    if (folder) assign(folder, { ariaExpanded: String(open) });
  }
}

/** @param {Protocol.Query} values */
const isProblem = (values) => Boolean(values.practice || values.exercise);

// To the visitor's own numbers. One who came by a problem's link has none, and gets the worked example.
/** @param {Link} link */
function leavePractice(link) {
  link.whenSettled(({ kept }) => {
    const own = link.history.past.findLast(({ values }) => !isProblem(values) && !values.present);
    link.replace(own?.values ?? kept);
  });
}
