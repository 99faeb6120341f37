// The panel under the picture that exports the page as a file, or adds it as a slide to the visitor's lecture.
import { download, h, ignoreDoubleClick, setButtons, setText, singleClickButton } from "../dom.js";
import { say } from "../i18n.js";
import { sameValues } from "../state/values.js";
import { storedLecture, storedSlideDraft } from "../storage/stored-values.js";
import { storeLecture, withId } from "./lecture-store.js";
import { markupHelp, NotePreviews, slideBoxes } from "./slide-boxes.js";

/** @import { Uploads } from "../network/uploads.js" */

export class ExportPanel {
  formats = h(".chips"); // A row of buttons, one for each file format.
  disclosure = h("p.disclosure"); // How much of the visitor's data file an export reveals.
  lectureLink = h("a", { href: "lecture" });
  status = h("p.status", { role: "status" });
  problem = h("p.problem", { role: "alert" });
  lesson = "";
  /** @type {Partial<Protocol.Slide>} The typed title and notes. They survive a reload until the slide is added. */
  draft = {};
  addedLink = ""; // The URL that was just added as a slide. Once it changes, the text boxes are cleared.

  /** @param {PageState} state @param {Uploads} uploads */
  constructor(state, uploads) {
    this.state = state;
    this.uploads = uploads;
    const labels = {
      title: say("Title of the scene"),
      note: say("Note, shown under the title"),
      speaker: say("Speaker notes, which the hall does not see"),
    };
    this.boxes = slideBoxes(labels, new NotePreviews(state.channel), (typed) => this.saveDraft(typed));
    const addButton = singleClickButton(say("Add to my lecture"), () =>
      state.whenUpToDate((page) => this.addSlide(page)),
    );
    const appOnly = [
      h("p", say("For the figure as SVG or PNG, and for a QR code, press Share above the picture.")),
      ...this.boxes.elements,
      markupHelp(),
      h(".chips", addButton, this.lectureLink),
    ];
    const parts = [this.formats, this.disclosure, ...(state.isInApp ? appOnly : []), this.status, this.problem];
    const summary = h("summary", state.isInApp ? say("Export, or add to a lecture") : say("Export"));
    this.element = h("details.panel", { ontoggle: () => this.showSlideCount() }, summary, h(".stack", ...parts));
  }

  /** @param {Page} page */
  update({ export_options: options, title, lesson, link }) {
    this.element.hidden = !options;
    if (!options) return;
    const buttons = options.formats.map(([suffix, label]) => {
      const onclick = ignoreDoubleClick(() => this.state.whenUpToDate((page) => this.export(page, suffix)));
      return { id: suffix, label, onclick };
    });
    setButtons(this.formats, buttons);
    setText(this.disclosure, options.disclosure);
    if (lesson !== this.lesson || (this.addedLink && this.addedLink !== link)) this.loadDraft(lesson);
    this.boxes.show({ title, note: "", speaker: "", ...this.draft }, options.limits);
  }

  /** @param {string} lesson */
  loadDraft(lesson) {
    this.lesson = lesson;
    this.addedLink = "";
    this.draft = storedSlideDraft(lesson).read();
    if (Object.values(this.draft).some(Boolean)) this.element.open = true;
  }

  /** @param {Partial<Protocol.Slide>} changes */
  saveDraft(changes) {
    this.addedLink = "";
    this.draft = { ...this.draft, ...changes };
    storedSlideDraft(this.lesson).write(this.draft);
  }

  /** @param {Page} page @param {string} suffix */
  async export({ link }, suffix) {
    this.report(say("Making the file…"));
    const file = await this.uploads.runTask("export", { link, suffix });
    if ("problem" in file) return this.report("", file.problem);
    this.report("");
    download(file.name, new Blob([file.content]));
  }

  /** @param {Page} page */
  addSlide({ link, export_options: options }) {
    if (!options) return;
    const lecture = storedLecture.read();
    const { title, note, speaker } = this.boxes;
    const slide = { title: title.input.value, note: note.input.value, speaker: speaker.input.value, link };
    const count = lecture.scenes.length; // The stored lecture and the page's text call a slide a scene.
    const last = lecture.scenes.at(-1);
    if (last && sameValues({ ...last }, { ...slide, id: last.id })) {
      return this.report(say("This is scene {number} of your lecture already.", { number: count }));
    }
    if (count >= options.limits.slides) return this.report("", options.limits.max_slides_message);
    const warning = storeLecture({ ...lecture, scenes: [...lecture.scenes, withId(slide)] });
    storedSlideDraft(this.lesson).write({});
    this.addedLink = link;
    this.report(say("Added as scene {number}.", { number: count + 1 }), warning);
    this.showSlideCount();
  }

  showSlideCount() {
    const count = storedLecture.read().scenes.length;
    setText(this.lectureLink, count ? say("My lecture: {count} so far →", { count }) : "");
  }

  /** @param {string} status */
  report(status, problem = "") {
    setText(this.status, status);
    setText(this.problem, problem);
  }
}
