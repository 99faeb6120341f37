// The home page's links to the stories (the lessons' guided tours), which show how far the visitor has got in each.
import { h } from "../dom.js";
import { say } from "../i18n.js";
import { storedStoryProgress } from "../link/storage.js";
import { startingStep } from "../teaching/story.js";

/** @param {Protocol.LessonSummary} summary */
function progressOf({ slug, name: lesson, steps }) {
  const step = Math.min(storedStoryProgress.read()[slug] ?? 0, steps);
  return { lesson, step, steps, href: `${slug}?step=${startingStep(slug, steps)}` };
}

/** @param {Protocol.LessonSummary} summary */
export function progressLink(summary) {
  const { href, ...state } = progressOf(summary);
  let label = say("The story, in {steps} steps →", state);
  if (state.step)
    label = state.step < state.steps ? say("The story: step {step} of {steps} →", state) : say("✓ Story finished");
  return h("a.bv-progress", { href, title: state.lesson }, label);
}

// Returns a link to the first unfinished story.
/** @param {Protocol.LessonSummary[]} summaries */
export function nextStoryLink(summaries) {
  const states = summaries.map(progressOf);
  const next = states.find(({ step, steps }) => step < steps);
  if (!next)
    return h(
      "p.bv-next-story",
      summaries.length > 0 && say("You have finished every story. Now try your own numbers."),
    );
  const { href, ...state } = next;
  const hasBegun = states.some(({ step }) => step);
  const label = hasBegun
    ? say("Go on with the story of {lesson} →", state)
    : say("New here? Start with the story of {lesson} →", state);
  return h("a.bv-next-story", { href }, label);
}
