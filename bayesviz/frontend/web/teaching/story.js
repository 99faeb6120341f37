// A lesson's story: the way into it, its challenges, and the way from step to step.
import { arrangeButtons, button, h, setText } from "../dom.js";
import { myPlaces, myStories } from "../link/storage.js";
import { say } from "../words.js";

/** @import { Action } from "../dom.js" */
/** @import { Page } from "../figure/unpack.js" */
/** @import { Link } from "../link/link.js" */
/** @import { Can } from "../frontend.js" */

// Back to the full page, as the visitor left it. After a reload, only the tab knows how that was.
/** @param {Link} link */
export function leaveStory(link) {
  const lesson = link.page?.lesson ?? "";
  const own = link.ownPage?.lesson === lesson ? link.ownPage.values : new Map(myPlaces.read()).get(lesson);
  link.open(own ?? {});
}

export class Story {
  invitation = button("", () => this.enter(), { className: "invitation" });
  feedback = h("p.feedback", { role: "status" });
  buttons = h(".chips");
  element = h(".story", {}, this.feedback, this.buttons);
  /** @type {"" | "hint" | "solution"} */
  help = "";
  step = 0;

  /** @param {Link} link @param {Can} can */
  constructor(link, can) {
    this.link = link;
    this.can = can;
  }

  // An unfinished story goes on where it was left.
  resumeAt() {
    const { lesson = "", story } = this.link.page ?? {};
    const reached = myStories.read()[lesson] ?? 0;
    return story && reached < story.steps ? Math.max(reached, 1) : 1;
  }

  enter() {
    this.link.whenSettled(() => this.link.open({ step: String(this.resumeAt()) }));
  }

  /** @param {Page} page */
  update(page) {
    const { story, lesson, values, quiz } = page;
    if (story?.step !== this.step) this.help = "";
    this.step = story?.step ?? 0;
    this.element.hidden = !this.step;
    this.invitation.hidden = !story || Boolean(values.present || quiz);
    if (!story) return;
    const resumed = say("Go on with the story, at step {step} →", { step: this.resumeAt() });
    setText(this.invitation, this.resumeAt() > 1 ? resumed : say("Walk me through it →"));
    if (!story.step) return;
    if (this.can.edit && story.step > (myStories.read()[lesson] ?? 0))
      myStories.write({ ...myStories.read(), [lesson]: story.step });
    this.showFeedback(story.challenge);
    arrangeButtons(this.buttons, this.actions(page, story));
    const open = story.challenge && !story.challenge.met && this.help !== "solution";
    this.buttons.classList.toggle("onward", !open);
  }

  /** @param {Protocol.Challenge | null} challenge */
  showFeedback(challenge) {
    const solved = Boolean(challenge?.met) && this.help !== "solution";
    let text = challenge && this.help ? challenge[this.help] : "";
    if (challenge && solved) text = say("✓ Solved. {solution}", { solution: challenge.solution });
    else if (challenge && !text) text = say("Your turn. The page will notice when you have it.");
    setText(this.feedback, text);
    this.feedback.classList.toggle("solved", solved);
  }

  /** @param {Page} page @param {Protocol.Story} story */
  actions(page, { step, steps, challenge }) {
    const { link } = this;
    /** @type {Action[]} */
    const actions = [
      { id: "back", label: say("← Back"), onclick: () => link.pager.turn("previous"), disabled: step === 1 },
    ];
    if (challenge && !challenge.met && this.help !== "solution") {
      const label = this.help ? say("Show the solution") : say("Hint");
      actions.push({ id: "help", label, onclick: (event) => event.detail < 2 && this.giveHelp(page, challenge) });
    }
    if (step < steps) actions.push({ id: "on", label: say("Next →"), onclick: () => link.pager.turn("next") });
    else if (this.can.edit)
      actions.push({ id: "on", label: say("Open the full page →"), onclick: () => leaveStory(link) });
    return actions;
  }

  /** @param {Page} page @param {Protocol.Challenge} challenge */
  giveHelp(page, { answer }) {
    this.help = this.help ? "solution" : "hint";
    const settable = this.can.edit || Object.keys(answer).every((name) => page.editable.includes(name));
    if (this.help === "solution" && settable) this.link.replace({ ...page.reset, ...answer });
    this.update(page);
  }
}
