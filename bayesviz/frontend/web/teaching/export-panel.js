// Taking a scene away: as a file, or into the visitor's lecture.
import { arrangeButtons, download, firstClick, h, once, setText } from "../dom.js";
import { myDraft, myLecture } from "../link/storage.js";
import { same } from "../link/values.js";
import { say } from "../words.js";
import { storeLecture, withId } from "./lecture.js";
import { TitleBox } from "./limited-box.js";
import { markupHelp, NoteBox, Previews } from "./note-box.js";

/** @import { Page } from "../figure/unpack.js" */
/** @import { Files } from "../link/files.js" */
/** @import { Link } from "../link/link.js" */
/** @import { Can } from "../frontend.js" */

export class ExportPanel {
  formats = h(".chips");
  disclosure = h("p.disclosure");
  lecture = h("a", { href: "lecture" });
  status = h("p.status", { role: "status" });
  problem = h("p.problem", { role: "alert" });
  lesson = "";
  /** @type {Partial<Protocol.Slide>} What has been typed. Until the scene is added, it outlasts a reload. */
  typed = {};
  added = ""; // the link that those words were added with, as they are not for the next scene

  /** @param {Link} link @param {Files} files @param {Can} can */
  constructor(link, files, can) {
    this.link = link;
    this.files = files;
    const previews = new Previews(link);
    this.title = new TitleBox(say("Title of the scene"), (title) => this.keep({ title }));
    this.note = new NoteBox(say("Note, shown under the title"), previews, (note) => this.keep({ note }));
    this.speaker = new NoteBox(say("Speaker notes, which the hall does not see"), previews, (speaker) =>
      this.keep({ speaker }),
    );
    const add = once(say("Add to my lecture"), () => link.whenSettled((page) => this.add(page)));
    const inTheApp = [
      h("p", {}, say("For the figure as SVG or PNG, and for a QR code, press Share above the picture.")),
      this.title.element,
      h(".pair", {}, this.note.element, this.speaker.element),
      markupHelp(),
      h(".chips", {}, add, this.lecture),
    ];
    const parts = [this.formats, this.disclosure, ...(can.share ? inTheApp : []), this.status, this.problem];
    const summary = h("summary", {}, can.share ? say("Export, or add to a lecture") : say("Export"));
    this.element = h("details.panel", { ontoggle: () => this.count() }, summary, h(".stack", {}, ...parts));
  }

  /** @param {Page} page */
  update({ export_options, title, lesson, link }) {
    this.element.hidden = !export_options;
    if (!export_options) return;
    const buttons = export_options.formats.map(([suffix, label]) => {
      const onclick = firstClick(() => this.link.whenSettled((page) => this.export(page, suffix)));
      return { id: suffix, label, onclick };
    });
    arrangeButtons(this.formats, buttons);
    setText(this.disclosure, export_options.disclosure);
    if (lesson !== this.lesson || (this.added && this.added !== link)) this.resume(lesson);
    const { title: heading = title, note = "", speaker = "" } = this.typed;
    this.title.show(heading, export_options.limits.title);
    this.note.show(note, export_options.limits.note);
    this.speaker.show(speaker, export_options.limits.speaker);
  }

  /** @param {string} lesson */
  resume(lesson) {
    this.lesson = lesson;
    this.added = "";
    this.typed = myDraft(lesson).read();
    if (Object.values(this.typed).some(Boolean)) this.element.open = true;
  }

  /** @param {Partial<Protocol.Slide>} typed */
  keep(typed) {
    this.added = "";
    this.typed = { ...this.typed, ...typed };
    myDraft(this.lesson).write(this.typed);
  }

  /** @param {Page} page @param {string} suffix */
  async export({ link }, suffix) {
    this.report(say("Making the file…"));
    const file = await this.files.run("export", { link, suffix });
    if ("problem" in file) return this.report("", file.problem);
    this.report("");
    download(file.name, new Blob([file.content]));
  }

  /** @param {Page} page */
  add({ link, export_options }) {
    if (!export_options) return;
    const lecture = myLecture.read();
    const [title, note, speaker] = [this.title, this.note, this.speaker].map(({ input }) => input.value);
    const scene = { title, note, speaker, link };
    const number = lecture.scenes.length;
    const last = lecture.scenes.at(-1);
    if (last && same({ ...last }, { ...scene, id: last.id })) {
      return this.report(say("This is scene {number} of your lecture already.", { number }));
    }
    if (number >= export_options.limits.scenes) return this.report("", export_options.limits.full);
    const warning = storeLecture({ ...lecture, scenes: [...lecture.scenes, withId(scene)] });
    myDraft(this.lesson).write({});
    this.added = link;
    this.report(say("Added as scene {number}.", { number: number + 1 }), warning);
    this.count();
  }

  count() {
    const count = myLecture.read().scenes.length;
    setText(this.lecture, count ? say("My lecture: {count} so far →", { count }) : "");
  }

  /** @param {string} status */
  report(status, problem = "") {
    setText(this.status, status);
    setText(this.problem, problem);
  }
}
