// Putting a lecture in order, saving it and opening it. Each keystroke is stored, and none waits for the server.
import { toBase64 } from "../bytes.js";
import { field, fileInput } from "../controls/fields.js";
import { forgetButton } from "../data/forget.js";
import { arrange, button, download, h, once, setText } from "../dom.js";
import { Channel } from "../link/channel.js";
import { Files } from "../link/files.js";
import { myLecture } from "../link/storage.js";
import { waitingLine } from "../waiting.js";
import { say, useWords } from "../words.js";
import { Dialog } from "./dialog.js";
import { earlierLectures, storeLecture, undoLecture, withId } from "./lecture.js";
import { TitleBox } from "./limited-box.js";
import { markupHelp, Previews } from "./note-box.js";
import { offerOpened, titleOf } from "./opened.js";
import { ownScene } from "./scene-address.js";
import { sceneRow } from "./scene-row.js";

/** @import { Lecture } from "../link/storage.js" */
/** @import { Host } from "../frontend.js" */
/** @import { SceneActions } from "./scene-row.js" */
/** @import { AnyLecture } from "./opened.js" */

const COVERS_AT_A_TIME = 3;

export class Editor {
  /** @type {Map<string, ReturnType<typeof sceneRow>>} By the scene's id. */
  rows = new Map();
  /** @type {Map<string, Protocol.Cover>} By its link. */
  covers = new Map();
  /** @type {Element | null} Typing on in one box is undone as one change. */
  box = null;
  exporting = false;
  fetching = false;
  list = h("ol.scenes");
  dialog = new Dialog();
  status = h("p.done", { role: "status" });

  /** @param {Element} parent @param {Pick<Host, "setup" | "call">} host @param {Protocol.Editing} editing */
  constructor(parent, { setup, call }, editing) {
    useWords(setup);
    this.setup = setup;
    this.editing = editing;
    this.channel = new Channel(call);
    this.channel.onChange = () => this.showWaiting();
    this.files = new Files(this.channel);
    this.previews = new Previews(this.channel);
    this.waiting = waitingLine(() => this.channel.stopTasks());
    this.problem = h("p.problem.floating", { role: "alert", onclick: () => this.report("") });
    /** @type {TitleBox} */
    this.title = new TitleBox(say("Title of the lecture"), (title) =>
      this.edit((mine) => ({ ...mine, title }), this.title.input),
    );
    this.undoer = button(say("Undo"), () => this.undo());
    this.opener = fileInput((file) => this.open(file));
    this.mine = h(".stack", {}, this.title.element, this.myButtons(), markupHelp());
    const introduction = say(
      "A lecture is a row of scenes. Page Down and Page Up step through them, as a clicker does, and the arrow keys move the slider. An offline page is fit to hand out: it holds no speaker notes unless you ask for them.",
    );
    const advice = say(
      "Set up a scene in any lesson, and choose “Export, or add to a lecture” under its picture. This browser keeps your lecture. Save it to take it elsewhere.",
    );
    const addText = once(say("Add a scene of text"), () => this.insertText());
    this.root = h(
      ".bv.editor.stack",
      {},
      h("p", {}, introduction),
      ...editing.shipped.map((shipped) => this.shippedPart(shipped)),
      h("header", {}, h("h2", {}, say("Your lecture")), this.undoer),
      this.status,
      h("p", {}, advice),
      this.mine,
      this.list,
      h(".chips", {}, addText),
      field(say("Open a saved lecture"), this.opener),
      forgetButton(),
      this.dialog.element,
      this.problem,
    );
    parent.append(this.root, this.waiting.element);
  }

  /** @param {Protocol.Shipped} shipped @returns {Element} */
  shippedPart({ file, summary, start }) {
    const buttons = h(
      ".chips",
      {},
      h("a.give", { href: `lecture?${start}` }, say("▶ Give this lecture")),
      once(say("Save this lecture"), () => this.save(file)),
      once(say("Export this lecture as one offline page"), () => this.export(file)),
      once(say("Export with speaker notes"), () => this.export(file, true)),
      once(say("Add its scenes to mine"), () => this.append(file)),
    );
    return h("section.stack", { ariaLabel: file.title }, h("h2", {}, file.title), h("p", {}, summary), buttons);
  }

  /** @returns {Element} */
  myButtons() {
    return h(
      ".chips",
      {},
      h("a.give", { href: ownScene(1) }, say("▶ Give my lecture")),
      once(say("Save my lecture"), () => this.save(myLecture.read())),
      once(say("Export my lecture as one offline page"), () => this.export(myLecture.read())),
      once(say("Export with my speaker notes"), () => this.export(myLecture.read(), true)),
    );
  }

  // After a change on another page.
  reload() {
    setText(this.status, "");
    this.box = null;
    this.show();
  }

  /** @param {(mine: Lecture) => Lecture} change @param {Element | null} box */
  edit(change, box = null) {
    const continuing = box !== null && box === this.box;
    this.report(storeLecture(change(myLecture.read()), continuing));
    if (!box) setText(this.status, ""); // or the box would move as it is typed in
    this.box = box;
    this.show();
  }

  undo() {
    setText(this.status, "");
    this.report(undoLecture());
    this.box = null;
    this.show();
  }

  /** @param {AnyLecture} other */
  append(other) {
    const { limits } = this.editing;
    if (myLecture.read().scenes.length + other.scenes.length > limits.scenes) return this.report(limits.full);
    this.edit(({ title, scenes }) => ({
      title: scenes.length ? title : other.title,
      scenes: [...scenes, ...other.scenes.map(withId)],
    }));
    const fields = { title: titleOf(other), count: myLecture.read().scenes.length };
    this.confirm(say("The scenes of “{title}” were added to your lecture, which now has {count}.", fields));
  }

  /** @param {AnyLecture} other */
  replace(other) {
    this.edit(() => ({ title: other.title, scenes: other.scenes.map(withId) }));
    this.confirm(say("Your lecture is now “{title}”. Undo brings back the one before.", { title: titleOf(other) }));
  }

  /** @param {string} outcome */
  confirm(outcome) {
    setText(this.status, outcome);
    this.status.scrollIntoView({ block: "nearest" });
  }

  /** @param {string} [before] the id of a scene; without it, the new one is the last */
  insertText(before) {
    const { limits } = this.editing;
    const { scenes } = myLecture.read();
    if (scenes.length >= limits.scenes) return this.report(limits.full);
    const scene = withId({ title: "", note: "", speaker: "", link: "" });
    const at = scenes.findIndex(({ id }) => id === before);
    this.edit((mine) => ({ ...mine, scenes: scenes.toSpliced(at < 0 ? scenes.length : at, 0, scene) }));
    this.rows.get(scene.id)?.title.focus();
  }

  /** @param {File} file */
  async open(file) {
    const content = await toBase64(file.slice(0, this.editing.limits.bytes + 1));
    this.opener.value = "";
    const lecture = await this.channel.run("open-lecture", { content });
    if ("problem" in lecture) return this.report(lecture.problem);
    this.report("");
    if (!myLecture.read().scenes.length) return this.append(lecture);
    offerOpened(this.dialog, lecture, { add: () => this.append(lecture), replace: () => this.replace(lecture) });
  }

  /** @param {AnyLecture} lecture */
  written({ title, scenes }) {
    const slides = scenes.map(({ title, note, speaker, link }) => ({ title, note, speaker, link }));
    return `${JSON.stringify({ ...this.editing.blank, title, scenes: slides }, null, 2)}\n`;
  }

  /** @param {AnyLecture} lecture */
  save(lecture) {
    download("lecture.json", new Blob([this.written(lecture)]));
  }

  /** @param {AnyLecture} lecture */
  async export(lecture, withNotes = false) {
    if (this.exporting) return;
    this.exporting = true;
    const file = await this.files.run("export-lecture", { content: this.written(lecture), speaker_notes: withNotes });
    this.exporting = false;
    this.showWaiting();
    if ("problem" in file) return this.report(file.problem);
    this.report("");
    download(file.name, new Blob([file.content]));
  }

  /** @param {File} file that a scene was made from */
  async supply(file) {
    const kept = await this.files.keep(file, this.editing.most_file_bytes);
    const sent = "problem" in kept ? kept : await this.files.send(kept.key);
    if ("problem" in sent) return this.report(sent.problem);
    const { name } = file;
    const needing = [...this.covers].filter(([, cover]) => cover.missing.includes(sent.fingerprint));
    this.report(needing.length ? "" : say("“{name}” is not the file that this scene was made from.", { name }));
    for (const [link] of needing) this.covers.delete(link);
    this.show();
  }

  show() {
    const { title, scenes } = myLecture.read();
    this.title.show(title, this.editing.limits.title);
    this.mine.hidden = !scenes.length;
    this.undoer.disabled = !earlierLectures().length;
    this.rows = new Map(scenes.map(({ id }) => [id, this.rows.get(id) ?? this.newRow(id)]));
    const rows = [...this.rows.values()];
    const elements = rows.map(({ element }) => element);
    const focused = document.activeElement;
    arrange(this.list, elements);
    for (const [i, row] of rows.entries()) row.show(scenes[i], i + 1, scenes.length, this.covers.get(scenes[i].link));
    if (focused !== document.activeElement && focused instanceof HTMLElement) focused.focus();
    this.fetchCovers(scenes);
  }

  /** @param {string} id */
  newRow(id) {
    /** @type {SceneActions["edit"]} */
    const edit = (change, box) => {
      this.edit((mine) => {
        const at = mine.scenes.findIndex((scene) => scene.id === id);
        return at < 0 ? mine : { ...mine, scenes: change(mine.scenes, at) };
      }, box);
    };
    const actions = {
      edit,
      supply: this.supply.bind(this),
      insert: () => this.insertText(id),
      previews: this.previews,
    };
    return sceneRow(actions, this.editing.limits, this.setup);
  }

  // A few at a time, so that an export need not wait for them all.
  /** @param {Protocol.Slide[]} scenes */
  async fetchCovers(scenes) {
    const links = [...new Set(scenes.map(({ link }) => link))].filter((link) => link && !this.covers.has(link));
    if (this.fetching || !links.length) return;
    this.fetching = true;
    const result = await this.files.run("covers", { links: links.slice(0, COVERS_AT_A_TIME) });
    this.fetching = false;
    if ("problem" in result) return this.report(result.problem);
    for (const [i, cover] of result.covers.entries()) this.covers.set(links[i], cover);
    this.show();
  }

  showWaiting() {
    const { lost, working } = this.channel;
    const exporting = this.exporting ? working || say("Making the offline page…") : "";
    if (lost) this.waiting.show(say("The server is not answering. You can still edit and save."), false);
    else this.waiting.show(this.files.progress || exporting, true);
  }

  /** @param {string} problem */
  report(problem) {
    setText(this.problem, problem);
  }

  close() {
    this.channel.close();
  }
}
