// The toolbar above every lesson, with buttons such as Next, Undo, Pin, Predict, Share and Present.
// Pin keeps the current result in the picture for comparison, and Predict hides it until the visitor has guessed it.
import { assign, h, ignoreDoubleClick, setButtons } from "../dom.js";
import { say } from "../i18n.js";
import { isPresenting, isSlide } from "../state/values.js";
import { openPresentDialog } from "./present-dialog.js";
import { openShareDialog } from "./share-dialog.js";
import { leaveStory } from "./story.js";

/** @import { Action } from "../dom.js" */
/** @import { SpeakerWindow } from "./speaker-window.js" */

export class Toolbar {
  element = h(".chips.toolbar", { role: "group", ariaLabel: say("Teaching tools") });
  /** @type {EventTarget | null} */
  firstClickTarget = null;

  /** @param {PageState} state @param {Figure} figure @param {Dialog} dialog @param {SpeakerWindow} speakerWindow */
  constructor(state, figure, dialog, speakerWindow) {
    this.state = state;
    this.figure = figure;
    this.dialog = dialog;
    this.speakerWindow = speakerWindow;
    this.element.addEventListener("click", (event) => this.filterDoubleClick(event), { capture: true });
  }

  // The first click of a double click may have put another button under the pointer, which must not get the second.
  /** @param {MouseEvent} event */
  filterDoubleClick(event) {
    if (event.detail < 2) this.firstClickTarget = event.target;
    else if (event.target !== this.firstClickTarget) event.stopPropagation();
  }

  /** @param {Page} page */
  show(page) {
    const { state, figure, dialog } = this;
    const { values, quiz } = page;
    const canChange = state.hasServer && Boolean(page.lesson); // false in an offline file and on a text-only slide
    const isEditing = canChange && !isPresenting(values);
    /** @type {Action[]} */
    const tools = [];
    /** @param {string} id @param {string} label @param {Action["onclick"]} onclick */
    const add = (id, label, onclick, disabled = false) => tools.push({ id, label, onclick, disabled });
    const addUndo = () => add("undo", say("Undo"), () => state.history.undo(), !state.history.past.length);

    const isInGuidedTour = Boolean(page.story?.step);
    if (isInGuidedTour) {
      if (state.hasServer) addUndo();
      if (state.hasServer) add("leave", say("Leave"), () => leaveStory(state));
      return setButtons(this.element, tools);
    }
    if (isSlide(page)) {
      add("previous", say("Previous"), () => state.slides.go("previous"));
      add("next", say("Next"), () => state.slides.go("next"));
    }
    if (page.speaker_notes) add("speaker", say("Speaker notes"), () => this.speakerWindow.open());
    if (canChange) {
      addUndo();
      add("redo", say("Redo"), () => state.history.redo(), !state.history.future.length);
    }
    if (isEditing) add("reset", say("Reset"), () => state.replace(page.reset_values));
    const hasSettings = !quiz && !values.exercise; // A word problem has no settings to compare or to predict from.
    if (canChange && hasSettings) {
      if (page.pinned_frame) add("unpin", say("Unpin"), () => state.change({ pin: null }));
      else add("pin", say("Pin"), () => state.whenUpToDate(({ pin }) => state.change({ pin })));
    }
    if (isEditing && hasSettings) {
      add("predict", say("Predict"), () => state.change({ predict: "1", guess: null, practice: null, answered: null }));
    }
    if (state.hasServer && page.next_problem) {
      const openProblem = ignoreDoubleClick(() =>
        state.whenUpToDate(({ next_problem: nextProblem }) => nextProblem && state.replace(nextProblem)),
      );
      if (values.practice) add("next-problem", say("Next problem"), openProblem);
      else if (isEditing) add("practise", say("Practise"), openProblem);
    }
    if (isEditing && isExercise(values)) add("lesson", say("Back to the lesson"), () => leavePractice(state));
    if (state.isInApp)
      add("share", say("Share"), () => state.whenUpToDate((latest) => openShareDialog(dialog, state, latest, figure)));
    if (isEditing) add("present", say("Present"), () => openPresentDialog(dialog, state, page));
    else if (state.hasServer && !isPresenting(values))
      add("present", say("Present"), () => state.change({ present: "1" }));
    else if (state.hasServer) add("leave", say("Leave"), () => state.change({ present: null }));
    if (isEditing) add("tools", say("Tools"), () => this.toggleTools());
    setButtons(this.element, tools);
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
const isExercise = (values) => Boolean(values.practice || values.exercise);

// Goes back to the visitor's own numbers. A visitor who came by a problem's link has none, and gets the default ones.
/** @param {PageState} state */
function leavePractice(state) {
  state.whenUpToDate(({ presentation_values: presentationValues }) => {
    const ownNumbers = state.history.past.findLast(({ values }) => !isExercise(values) && !isPresenting(values));
    state.replace(ownNumbers?.values ?? presentationValues);
  });
}
