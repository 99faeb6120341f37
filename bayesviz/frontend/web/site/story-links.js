// The home page's links to the stories (the lessons' guided tours), which show how far the visitor has got in each.
import { h } from "../dom.js";
import { say } from "../i18n.js";
import { storedStoryProgress } from "../storage/stored-values.js";
import { startingStep } from "../teaching/story.js";

/** @param {Protocol.LessonSummary} summary */
function progressOf({ slug, name: lesson, steps }) {
  const step = Math.min(storedStoryProgress.read()[slug] ?? 0, steps);
  return { lesson, step, steps, href: `${slug}?step=${startingStep(slug, steps)}` };
}

/** @param {Protocol.LessonSummary} summary */
export function progressLink(summary) {
  const { href, ...progress } = progressOf(summary);
  let label = say("The story, in {steps} steps →", progress);
  if (progress.step)
    label =
      progress.step < progress.steps ? say("The story: step {step} of {steps} →", progress) : say("✓ Story finished");
  return h("a.bv-progress", { href, title: progress.lesson }, label);
}

// Returns a link to the first unfinished story.
/** @param {Protocol.LessonSummary[]} summaries */
export function nextStoryLink(summaries) {
  const stories = summaries.map(progressOf);
  const next = stories.find(({ step, steps }) => step < steps);
  if (!next)
    return h(
      "p.bv-next-story",
      summaries.length > 0 && say("You have finished every story. Now try your own numbers."),
    );
  const { href, ...progress } = next;
  const hasBegun = stories.some(({ step }) => step);
  const label = hasBegun
    ? say("Go on with the story of {lesson} →", progress)
    : say("New here? Start with the story of {lesson} →", progress);
  return h("a.bv-next-story", { href }, label);
}
