// The bar above a slide outside presentation mode, with a way back to the editor and a button that saves changes.
// The page's text and the stored lecture call a slide a scene.
import { h, setText, singleClickButton } from "../dom.js";
import { say } from "../i18n.js";
import { isPresenting } from "../state/values.js";
import { storedLecture } from "../storage/stored-values.js";
import { formatQuery, parseQuery } from "../urls.js";
import { storeLecture } from "./lecture-store.js";

export class SlideBar {
  backLink = h("a", { href: "lecture" });
  status = h("span", { role: "status" });
  number = 0; // The slide's number in the visitor's own lecture, or 0 in any other lecture.
  id = ""; // The id of the slide that was opened, to detect whether another tab has moved it since.
  statusLink = ""; // The URL that the status message is about. Another URL clears the message.

  /** @param {PageState} state */
  constructor(state) {
    this.state = state;
    this.updateButton = singleClickButton(say("Update this scene"), () =>
      state.whenUpToDate((page) => this.save(page)),
    );
    this.element = h(".slide-bar", { hidden: true }, this.backLink, this.updateButton, this.status);
  }

  /** @param {Page} page */
  update({ speaker_notes: speakerNotes, values, link }) {
    const isOwn = this.state.isInApp && values.lecture === "own";
    const number = isOwn ? Number(values.slide) : 0;
    if (number !== this.number || link !== this.statusLink) setText(this.status, "");
    if (number !== this.number) this.id = storedLecture.read().scenes[number - 1]?.id ?? "";
    this.number = number;
    this.statusLink = link;
    // Only the page of a slide has `speakerNotes`.
    this.element.hidden = !this.state.isInApp || !speakerNotes || isPresenting(values);
    this.updateButton.hidden = !isOwn || !link;
    setText(this.backLink, isOwn ? say("← Back to the editor") : say("← Back to the lectures"));
  }

  /** @param {Page} page */
  save(page) {
    const { number } = this;
    const lecture = storedLecture.read();
    const slide = lecture.scenes[number - 1];
    if (slide?.id !== this.id) {
      return setText(this.status, say("This scene was moved or removed in another tab, so it was not updated."));
    }
    const link = parseQuery(slide.link).get("predict") === "1" ? askingForGuess(page.link) : page.link;
    const scenes = lecture.scenes.with(number - 1, { ...slide, link });
    const warning = link === slide.link ? "" : storeLecture({ ...lecture, scenes });
    setText(this.status, warning || say("Scene {number} now opens with these settings.", { number }));
  }
}

// A slide's numbers can be changed only while its answer is shown, but the saved slide must still ask for a guess.
/** @param {string} link */
function askingForGuess(link) {
  const query = parseQuery(link);
  query.set("predict", "1");
  return `${link.split("?")[0]}?${formatQuery(query)}`;
}
