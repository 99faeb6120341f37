// Taking a scene away: as a file, or into the visitor's lecture.
import { arrangeButtons, download, h, once, setText, token } from "./dom.js";
import { myLecture } from "./storage.js";
import { field, showIn } from "./widgets.js";

const FORGETFUL = "This browser will not keep your lecture, so save it as a file before you leave the page.";

class Takeaway {
  formats = h(".chips");
  disclosure = h("p.disclosure");
  title = h("input", { type: "text" });
  note = h("textarea", { rows: 2 });
  lecture = h("a", { href: "lecture" });
  status = h("p.status", { role: "status" });
  problem = h("p.problem", { role: "alert" });
  element = h(
    "details.panel",
    { ontoggle: () => this.count() },
    h("summary", {}, "Export, or add to a lecture"),
    h(
      ".stack",
      {},
      this.formats,
      this.disclosure,
      h("p", {}, "For the figure as SVG or PNG, and for a QR code, press Share above the picture."),
      h(".pair", {}, field("Title of the scene", this.title), field("Note, shown under the title", this.note)),
      h(
        ".chips",
        {},
        once("Add to my lecture", () => this.link.whenSettled(() => this.add())),
        this.lecture,
      ),
      this.status,
      this.problem,
    ),
  );

  constructor(link, files) {
    Object.assign(this, { link, files });
  }

  update({ takeaway, title }) {
    this.element.hidden = !takeaway;
    if (!takeaway) return;
    const exporting = (suffix) => (event) => event.detail < 2 && this.link.whenSettled(() => this.export(suffix));
    arrangeButtons(
      this.formats,
      takeaway.formats.map(([suffix, label]) => [label, exporting(suffix)]),
    );
    setText(this.disclosure, takeaway.disclosure);
    [this.title.maxLength, this.note.maxLength] = [takeaway.limits.title, takeaway.limits.note];
    showIn(this.title, title);
  }

  async export(suffix) {
    this.say("Making the file…");
    const { name, content, problem } = await this.files.run("export", { link: this.link.view.link, suffix });
    this.say("", problem);
    if (!problem) download(name, new Blob([content]));
  }

  add() {
    const { link, takeaway } = this.link.view;
    const lecture = myLecture.read();
    const scene = { id: token(), title: this.title.value, note: this.note.value, link };
    const { length } = lecture.scenes;
    if (["title", "note", "link"].every((name) => lecture.scenes.at(-1)?.[name] === scene[name]))
      return this.say(`This is scene ${length} of your lecture already.`);
    if (length >= takeaway.limits.scenes) return this.say("", `A lecture holds at most ${length} scenes.`);
    const lasting = myLecture.write({ ...lecture, scenes: [...lecture.scenes, scene] });
    this.say(`Added as scene ${length + 1}.`, lasting ? "" : FORGETFUL);
    this.count();
  }

  count() {
    const { length } = myLecture.read().scenes;
    setText(this.lecture, length ? `My lecture: ${length} so far →` : "");
  }

  say(status, problem = "") {
    setText(this.status, status);
    setText(this.problem, problem);
  }
}

export { FORGETFUL, Takeaway };
