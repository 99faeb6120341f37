// The home page's way through the stories, by how far this browser has got in each.
import { h } from "../dom.js";
import { myStories } from "../link/storage.js";
import { say } from "../words.js";

/** @param {Protocol.Entry} story */
function stateOf({ slug, name: lesson, steps }) {
  const step = Math.min(myStories.read()[slug] ?? 0, steps);
  return { lesson, step, steps, href: `${slug}?step=${step < steps ? Math.max(step, 1) : 1}` };
}

/** @param {Protocol.Entry} story */
export function progressLink(story) {
  const { href, ...state } = stateOf(story);
  let label = say("The story, in {steps} steps →", state);
  if (state.step)
    label = state.step < state.steps ? say("The story: step {step} of {steps} →", state) : say("✓ Story finished");
  return h("a.bv-progress", { href, title: state.lesson }, label);
}

// To the first story that is not finished.
/** @param {Protocol.Entry[]} stories */
export function guideLink(stories) {
  const states = stories.map(stateOf);
  const next = states.find(({ step, steps }) => step < steps);
  if (!next)
    return h("p.bv-guide", {}, stories.length ? say("You have finished every story. Now try your own numbers.") : "");
  const { href, ...state } = next;
  const begun = states.some(({ step }) => step);
  const label = begun
    ? say("Go on with the story of {lesson} →", state)
    : say("New here? Start with the story of {lesson} →", state);
  return h("a.bv-guide", { href }, label);
}
