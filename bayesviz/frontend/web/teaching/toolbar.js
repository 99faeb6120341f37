// The toolbar above every lesson, with buttons such as Next, Undo, Pin, Predict, Share and Present.
// Most buttons change the link (the settings in the URL). Pin keeps the current result in the picture for comparison,
// and Predict hides the result until the visitor has guessed it. A story is a lesson's guided tour.
import { arrangeButtons, assign, h, ignoreDoubleClick } from "../dom.js";
import { say } from "../i18n.js";
import { openPresentDialog } from "./present-dialog.js";
import { openShareDialog } from "./share-dialog.js";
import { leaveStory } from "./story.js";

/** @import { Action } from "../dom.js" */
/** @import { Figure } from "../figure/figure.js" */
/** @import { Page } from "../figure/unpack.js" */
/** @import { Link } from "../link/link.js" */
/** @import { Dialog } from "./dialog.js" */
/** @import { SpeakerWindow } from "./speaker-window.js" */

export class Toolbar {
  element = h(".chips.toolbar", { role: "group", ariaLabel: say("Teaching tools") });
  /** @type {EventTarget | null} */
  firstClickTarget = null;

  /** @param {Link} link @param {Figure} figure @param {Dialog} dialog @param {SpeakerWindow} speakerWindow */
  constructor(link, figure, dialog, speakerWindow) {
    this.link = link;
    this.figure = figure;
    this.dialog = dialog;
    this.speakerWindow = speakerWindow;
    this.element.addEventListener("click", (event) => this.filterDoubleClick(event), { capture: true });
  }

  // The first click of a double click may have put another button under the pointer. That button must not get the second.
  /** @param {MouseEvent} event */
  filterDoubleClick(event) {
    if (event.detail < 2) this.firstClickTarget = event.target;
    else if (event.target !== this.firstClickTarget) event.stopPropagation();
  }

  /** @param {Page} page */
  show(page) {
    const { link, figure, dialog } = this;
    const { values, quiz } = page;
    const canChange = link.canEdit && Boolean(page.lesson); // A text-only slide has nothing to change.
    const isEditing = canChange && !values.present;
    /** @type {Action[]} */
    const tools = [];
    /** @param {string} id @param {string} label @param {Action["onclick"]} onclick */
    const add = (id, label, onclick, disabled = false) => tools.push({ id, label, onclick, disabled });
    const addUndo = () => add("undo", say("Undo"), () => link.history.undo(), !link.history.past.length);

    if (page.story?.step) {
      if (link.canEdit) addUndo();
      if (link.canEdit) add("leave", say("Leave"), () => leaveStory(link));
      return arrangeButtons(this.element, tools);
    }
    // Outside a story, only a lecture's slide has adjacent pages.
    if (page.adjacent) {
      add("previous", say("Previous"), () => link.pager.turn("previous"));
      add("next", say("Next"), () => link.pager.turn("next"));
    }
    if (page.speaker_notes) add("speaker", say("Speaker notes"), () => this.speakerWindow.open());
    if (canChange) {
      addUndo();
      add("redo", say("Redo"), () => link.history.redo(), !link.history.future.length);
    }
    if (isEditing) add("reset", say("Reset"), () => link.replace(page.reset_values));
    const hasSettings = !quiz && !values.exercise; // A word problem has no settings to compare or to predict from.
    if (canChange && hasSettings) {
      if (page.pinned_frame) add("unpin", say("Unpin"), () => link.change({ pin: null }));
      else add("pin", say("Pin"), () => link.whenSettled(({ pin }) => link.change({ pin })));
    }
    if (isEditing && hasSettings) {
      add("predict", say("Predict"), () => link.change({ predict: "1", guess: null, practice: null, answered: null }));
    }
    if (link.canEdit && page.next_problem) {
      const openProblem = ignoreDoubleClick(() =>
        link.whenSettled(({ next_problem: nextProblem }) => nextProblem && link.replace(nextProblem)),
      );
      if (values.practice) add("next-problem", say("Next problem"), openProblem);
      else if (isEditing) add("practise", say("Practise"), openProblem);
    }
    if (isEditing && isProblem(values)) add("lesson", say("Back to the lesson"), () => leavePractice(link));
    if (link.isInApp)
      add("share", say("Share"), () => link.whenSettled((latest) => openShareDialog(dialog, link, latest, figure)));
    if (isEditing) add("present", say("Present"), () => openPresentDialog(dialog, link, page));
    else if (link.canEdit && !values.present) add("present", say("Present"), () => link.change({ present: "1" }));
    else if (link.canEdit) add("leave", say("Leave"), () => link.change({ present: null }));
    if (isEditing) add("tools", say("Tools"), () => this.toggleTools());
    arrangeButtons(this.element, tools);
    this.element.classList.toggle("collapsible", isEditing);
    this.toggleTools(this.element.classList.contains("open"));
  }

  // On a phone, the lecturer's buttons are hidden until the Tools button is pressed.
  toggleTools(open = !this.element.classList.contains("open")) {
    this.element.classList.toggle("open", open);
    const toolsButton = this.element.querySelector("[value=tools]");
    if (toolsButton) assign(toolsButton, { ariaExpanded: String(open) });
  }
}

// `practice` is the number of a practice problem, and `exercise` names a kind of word problem.
/** @param {Protocol.Query} values */
const isProblem = (values) => Boolean(values.practice || values.exercise);

// Goes back to the visitor's own numbers. A visitor who came by a problem's link has none, and gets the worked example.
// That is the lesson with its default settings, and only the values that say how it is presented.
/** @param {Link} link */
function leavePractice(link) {
  link.whenSettled(({ presentation_values: presentationValues }) => {
    const ownState = link.history.past.findLast(({ values }) => !isProblem(values) && !values.present);
    link.replace(ownState?.values ?? presentationValues);
  });
}
