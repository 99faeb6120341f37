// Taking a scene away: as a file, or into the visitor's lecture.
import { field, showIn } from "../controls/fields.js";
import { arrangeButtons, download, firstClick, h, once, setText } from "../dom.js";
import { myLecture } from "../link/storage.js";
import { say } from "../words.js";
import { storeLecture, withId } from "./lecture.js";

/** @import { Page } from "../figure/unpack.js" */
/** @import { Files } from "../link/files.js" */
/** @import { Link } from "../link/link.js" */

export class Takeaway {
  formats = h(".chips");
  disclosure = h("p.disclosure");
  title = h("input", { type: "text" });
  note = h("textarea", { rows: 2 });
  lecture = h("a", { href: "lecture" });
  status = h("p.status", { role: "status" });
  problem = h("p.problem", { role: "alert" });

  /** @param {Link} link @param {Files} files */
  constructor(link, files) {
    this.link = link;
    this.files = files;
    const add = once(say("Add to my lecture"), () => link.whenSettled((page) => this.add(page)));
    const content = h(
      ".stack",
      {},
      this.formats,
      this.disclosure,
      h("p", {}, say("For the figure as SVG or PNG, and for a QR code, press Share above the picture.")),
      h(
        ".pair",
        {},
        field(say("Title of the scene"), this.title),
        field(say("Note, shown under the title"), this.note),
      ),
      h(".chips", {}, add, this.lecture),
      this.status,
      this.problem,
    );
    const summary = h("summary", {}, say("Export, or add to a lecture"));
    this.element = h("details.panel", { ontoggle: () => this.count() }, summary, content);
  }

  /** @param {Page} page */
  update({ takeaway, title }) {
    this.element.hidden = !takeaway;
    if (!takeaway) return;
    const buttons = takeaway.formats.map(([suffix, label]) => {
      const onclick = firstClick(() => this.link.whenSettled((page) => this.export(page, suffix)));
      return { id: suffix, label, onclick };
    });
    arrangeButtons(this.formats, buttons);
    setText(this.disclosure, takeaway.disclosure);
    this.title.maxLength = takeaway.limits.title;
    this.note.maxLength = takeaway.limits.note;
    showIn(this.title, title);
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
  add({ link, takeaway }) {
    if (!takeaway) return;
    const lecture = myLecture.read();
    const scene = withId({ title: this.title.value, note: this.note.value, link });
    const number = lecture.scenes.length;
    const last = lecture.scenes.at(-1);
    if (last?.title === scene.title && last.note === scene.note && last.link === scene.link) {
      return this.report(say("This is scene {number} of your lecture already.", { number }));
    }
    if (number >= takeaway.limits.scenes) return this.report("", takeaway.limits.full);
    const warning = storeLecture({ ...lecture, scenes: [...lecture.scenes, scene] });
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
