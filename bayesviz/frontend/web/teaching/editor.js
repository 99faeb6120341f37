// The lecture editor page, where the visitor edits, reorders, saves, opens and exports the slides of a lecture.
//
// The browser stores every keystroke, without waiting for the server. Pages and saved files call a slide a “scene”.
// A slide's `link` is the URL of a lesson with its settings, or "" for a slide of text.
import { toBase64 } from "../bytes.js";
import { field, fileInput } from "../controls/fields.js";
import { forgetButton } from "../data/forget.js";
import { button, download, h, setChildren, setText, singleClickButton } from "../dom.js";
import { say } from "../i18n.js";
import { Channel } from "../network/channel.js";
import { Uploads } from "../network/uploads.js";
import { statusLine } from "../status-line.js";
import { storedLecture } from "../storage/stored-values.js";
import { ownSlideUrl } from "../urls.js";
import { Dialog } from "./dialog.js";
import { openImportDialog, titleOf } from "./import-dialog.js";
import { earlierLectures, storeLecture, undoLecture, withId } from "./lecture-store.js";
import { markupHelp, NotePreviews, titleBox } from "./slide-boxes.js";
import { slideRow } from "./slide-row.js";

/** @import { Lecture } from "../storage/stored-values.js" */
/** @import { Host } from "../frontend.js" */
/** @import { SlideActions } from "./slide-row.js" */
/** @import { LectureContent } from "./import-dialog.js" */

// A cover is a slide's thumbnail. Covers are fetched a few at a time, so that an export need not wait for them all.
const COVERS_PER_REQUEST = 3;

export class Editor {
  /** @type {Map<string, ReturnType<typeof slideRow>>} The row of each slide, by its id. */
  rows = new Map();
  /** @type {Map<string, Protocol.Cover>} The cover of each slide, by its link. */
  covers = new Map();
  lastBoxId = ""; // Further typing in the same text box is undone as one change.
  isExporting = false;
  isFetchingCovers = false;
  list = h("ol.slides");
  dialog = new Dialog();
  confirmation = h("p.confirmation", { role: "status" });

  /** @param {Element} parent @param {Pick<Host, "setup" | "call">} host @param {Protocol.EditorSetup} editorSetup */
  constructor(parent, { setup, call }, editorSetup) {
    this.setup = setup;
    this.editorSetup = editorSetup;
    this.channel = new Channel(call);
    this.channel.onChange = () => this.showStatus();
    this.uploads = new Uploads(this.channel);
    this.previews = new NotePreviews(this.channel);
    this.statusLine = statusLine(() => this.channel.stopTasks());
    this.problem = h("p.problem.floating", { role: "alert", onclick: () => this.showProblem("") });
    this.title = titleBox(say("Title of the lecture"), (title) =>
      this.edit((lecture) => ({ ...lecture, title }), "title"),
    );
    this.undoButton = button(say("Undo"), () => this.undo());
    this.fileInput = fileInput((file) => this.open(file));
    this.myLectureSection = h(".stack", this.title.element, this.myLectureButtons(), markupHelp());
    const introduction = say(
      "A lecture is a row of scenes. Page Down and Page Up step through them, as a clicker does, and the arrow keys " +
        "move the slider. An offline page is fit to hand out: it holds no speaker notes unless you ask for them.",
    );
    const advice = say(
      "Set up a scene in any lesson, and choose “Export, or add to a lecture” under its picture. This browser keeps " +
        "your lecture. Save it to take it elsewhere.",
    );
    const addTextButton = singleClickButton(say("Add a scene of text"), () => this.insertTextSlide());
    const root = h(
      ".bv.editor",
      h("p", introduction),
      ...editorSetup.built_in.map((lecture) => this.builtInSection(lecture)),
      h("header", h("h2", say("Your lecture")), this.undoButton),
      this.confirmation,
      h("p", advice),
      this.myLectureSection,
      this.list,
      h(".chips", addTextButton),
      field(say("Open a saved lecture"), this.fileInput),
      forgetButton(),
      this.dialog.element,
      this.problem,
    );
    parent.append(root, this.statusLine.element);
  }

  /** @param {Protocol.BuiltInLecture} lecture one that comes with the course @returns {Element} */
  builtInSection({ file, summary, start }) {
    const buttons = h(
      ".chips",
      h("a.start-lecture", { href: `lecture?${start}` }, say("▶ Give this lecture")),
      singleClickButton(say("Save this lecture"), () => this.save(file)),
      singleClickButton(say("Export this lecture as one offline page"), () => this.export(file)),
      singleClickButton(say("Export with speaker notes"), () => this.export(file, true)),
      singleClickButton(say("Add its scenes to mine"), () => this.append(file)),
    );
    return h("section.stack", { ariaLabel: file.title }, h("h2", file.title), h("p", summary), buttons);
  }

  /** @returns {Element} */
  myLectureButtons() {
    return h(
      ".chips",
      h("a.start-lecture", { href: ownSlideUrl(1) }, say("▶ Give my lecture")),
      singleClickButton(say("Save my lecture"), () => this.save(storedLecture.read())),
      singleClickButton(say("Export my lecture as one offline page"), () => this.export(storedLecture.read())),
      singleClickButton(say("Export with my speaker notes"), () => this.export(storedLecture.read(), true)),
    );
  }

  // Call this when another page may have changed the stored lecture.
  reload() {
    setText(this.confirmation, "");
    this.lastBoxId = "";
    this.show();
  }

  /** @param {(lecture: Lecture) => Lecture} change @param {string} boxId the text box, if the change is typing */
  edit(change, boxId = "") {
    const isSameChange = boxId !== "" && boxId === this.lastBoxId;
    this.showProblem(storeLecture(change(storedLecture.read()), isSameChange));
    if (!boxId) setText(this.confirmation, ""); // During typing, removing the confirmation would move the box.
    this.lastBoxId = boxId;
    this.show();
  }

  undo() {
    this.showProblem(undoLecture());
    this.reload();
  }

  /** @param {LectureContent} other */
  append(other) {
    const { limits } = this.editorSetup;
    if (storedLecture.read().scenes.length + other.scenes.length > limits.slides)
      return this.showProblem(limits.max_slides_message);
    this.edit(({ title, scenes }) => ({
      title: scenes.length ? title : other.title,
      scenes: [...scenes, ...other.scenes.map(withId)],
    }));
    const fields = { title: titleOf(other), count: storedLecture.read().scenes.length };
    this.showConfirmation(say("The scenes of “{title}” were added to your lecture, which now has {count}.", fields));
  }

  /** @param {LectureContent} other */
  replace(other) {
    this.edit(() => ({ title: other.title, scenes: other.scenes.map(withId) }));
    this.showConfirmation(
      say("Your lecture is now “{title}”. Undo brings back the one before.", { title: titleOf(other) }),
    );
  }

  /** @param {string} message */
  showConfirmation(message) {
    setText(this.confirmation, message);
    this.confirmation.scrollIntoView({ block: "nearest" });
  }

  /** @param {string} [beforeId] the slide to insert before; without it, the new slide goes last */
  insertTextSlide(beforeId) {
    const { limits } = this.editorSetup;
    const { scenes } = storedLecture.read();
    if (scenes.length >= limits.slides) return this.showProblem(limits.max_slides_message);
    const slide = withId({ title: "", note: "", speaker: "", link: "" });
    const index = scenes.findIndex(({ id }) => id === beforeId);
    this.edit((lecture) => ({ ...lecture, scenes: scenes.toSpliced(index < 0 ? scenes.length : index, 0, slide) }));
    this.rows.get(slide.id)?.title.focus();
  }

  /** @param {File} file */
  async open(file) {
    // One byte over the limit is enough for Python to refuse a file as too large.
    const content = await toBase64(file.slice(0, this.editorSetup.limits.bytes + 1));
    this.fileInput.value = "";
    const lecture = await this.channel.runTask("open-lecture", { content });
    if ("problem" in lecture) return this.showProblem(lecture.problem);
    this.showProblem("");
    if (!storedLecture.read().scenes.length) return this.append(lecture);
    openImportDialog(this.dialog, lecture, this.append.bind(this), this.replace.bind(this));
  }

  /** @param {LectureContent} lecture */
  toJson({ title, scenes }) {
    const slides = scenes.map(({ title, note, speaker, link }) => ({ title, note, speaker, link }));
    return `${JSON.stringify({ ...this.editorSetup.blank, title, scenes: slides }, null, 2)}\n`;
  }

  /** @param {LectureContent} lecture */
  save(lecture) {
    download("lecture.json", new Blob([this.toJson(lecture)]));
  }

  /** @param {LectureContent} lecture */
  async export(lecture, withNotes = false) {
    if (this.isExporting) return;
    this.isExporting = true;
    const content = this.toJson(lecture);
    const file = await this.uploads.runTask("export-lecture", { content, speaker_notes: withNotes });
    this.isExporting = false;
    this.showStatus();
    if ("problem" in file) return this.showProblem(file.problem);
    this.showProblem("");
    download(file.name, new Blob([file.content]));
  }

  // Uploads a data file that some slides need, and fetches their covers again.
  /** @param {File} file */
  async supplyFile(file) {
    const stored = await this.uploads.cacheCopy(file, this.editorSetup.max_file_bytes);
    const sent = "problem" in stored ? stored : await this.uploads.upload(stored.key);
    if ("problem" in sent) return this.showProblem(sent.problem);
    const { name } = file;
    const coversNeedingFile = [...this.covers].filter(([, cover]) => cover.missing.includes(sent.fingerprint));
    this.showProblem(
      coversNeedingFile.length ? "" : say("“{name}” is not the file that this scene was made from.", { name }),
    );
    for (const [link] of coversNeedingFile) this.covers.delete(link);
    this.show();
  }

  show() {
    const { title, scenes } = storedLecture.read();
    this.title.show(title, this.editorSetup.limits.title);
    this.myLectureSection.hidden = !scenes.length;
    this.undoButton.disabled = !earlierLectures().length;
    this.rows = new Map(scenes.map(({ id }) => [id, this.rows.get(id) ?? this.createRow(id)]));
    const rows = [...this.rows.values()];
    const elements = rows.map(({ element }) => element);
    const focused = document.activeElement;
    setChildren(this.list, elements);
    for (const [i, row] of rows.entries()) row.show(scenes[i], i + 1, scenes.length, this.covers.get(scenes[i].link));
    if (focused !== document.activeElement && focused instanceof HTMLElement) focused.focus();
    this.fetchCovers(scenes);
  }

  /** @param {string} id */
  createRow(id) {
    /** @type {SlideActions["edit"]} */
    const edit = (change, boxName) => {
      this.edit((lecture) => {
        const index = lecture.scenes.findIndex((slide) => slide.id === id);
        return index < 0 ? lecture : { ...lecture, scenes: change(lecture.scenes, index) };
      }, boxName && `${boxName} of ${id}`);
    };
    const actions = { edit, supplyFile: this.supplyFile.bind(this), insertAbove: () => this.insertTextSlide(id) };
    return slideRow(actions, this.previews, this.editorSetup.limits, this.setup);
  }

  /** @param {Protocol.Slide[]} slides */
  async fetchCovers(slides) {
    const links = [...new Set(slides.map(({ link }) => link))].filter((link) => link && !this.covers.has(link));
    if (this.isFetchingCovers || !links.length) return;
    this.isFetchingCovers = true;
    const result = await this.uploads.runTask("covers", { links: links.slice(0, COVERS_PER_REQUEST) });
    this.isFetchingCovers = false;
    if ("problem" in result) return this.showProblem(result.problem);
    for (const [i, cover] of result.covers.entries()) this.covers.set(links[i], cover);
    this.show();
  }

  showStatus() {
    const { isServerDown, progress } = this.channel;
    const exportStatus = this.isExporting ? progress || say("Making the offline page…") : "";
    if (isServerDown) this.statusLine.show(say("The server is not answering. You can still edit and save."));
    else this.statusLine.show(this.uploads.progress || exportStatus, { canStop: true });
  }

  /** @param {string} problem */
  showProblem(problem) {
    setText(this.problem, problem);
  }
}
