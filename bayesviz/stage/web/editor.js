// Putting a lecture in order, saving it and opening it. Each keystroke is stored, and none waits for the server.
import { Channel } from "./channel.js";
import { arrange, button, download, h, once, setText, token, waitingLine } from "./dom.js";
import { coverOf } from "./figure.js";
import { Files } from "./files.js";
import { myLecture } from "./storage.js";
import { FORGETFUL } from "./takeaway.js";
import { toBase64 } from "./unpack.js";
import { field } from "./widgets.js";

const COVERS_AT_A_TIME = 3;

const withIds = ({ title, scenes }) => ({ title, scenes: scenes.map((scene) => ({ ...scene, id: token() })) });
const ownScene = (number) => `lecture?lecture=own&slide=${number}`;

class Editor {
  channel = new Channel();
  files = new Files(this.channel);
  rows = new Map(); // by the scene's id
  covers = new Map(); // by its link
  past = [];
  status = waitingLine(() => this.channel.stopErrands());
  problem = h("p.problem.floating", { role: "alert", onclick: () => this.say("") });
  title = h("input", {
    type: "text",
    oninput: () => this.edit((mine) => ({ ...mine, title: this.title.value }), this.title),
  });
  undo = button("Undo", () => this.store(this.past.pop()));
  mine = h(".stack");
  list = h("ol.scenes");
  opener = h("input", { type: "file", onchange: () => this.open(this.opener.files[0]) });
  opened = h(".chips");

  constructor(parent, { shipped, limits }) {
    Object.assign(this, { shipped, limits });
    this.title.maxLength = limits.title;
    this.mine.append(
      field("Title of the lecture", this.title),
      h(".chips", {}, ...this.uses("my lecture", ownScene(1), () => myLecture.read())),
    );
    this.root = h(
      ".bv.editor.stack",
      {},
      h(
        "p",
        {},
        "A lecture is a row of scenes. Page Down and Page Up step through them, as a clicker does, and the arrow keys move the slider.",
      ),
      h("h2", {}, shipped.title),
      h("p", {}, `${shipped.scenes.length} scenes, ready to give.`),
      h(
        ".chips",
        {},
        ...this.uses("this lecture", "lecture?slide=1", () => shipped),
        once("Add its scenes to mine", () => this.append(shipped)),
      ),
      h("header", {}, h("h2", {}, "Your lecture"), this.undo),
      h(
        "p",
        {},
        "Set up a scene in any lesson, and choose “Export, or add to a lecture” under its picture. This browser keeps your lecture. Save it to take it elsewhere.",
      ),
      this.mine,
      this.list,
      field("Open a saved lecture", this.opener),
      this.opened,
      this.problem,
    );
    parent.append(this.root, h(".bv-aside", {}, this.status.element));
    this.channel.onChange = () => this.showStatus();
    // Another tab's change must not be undone by an older state from here.
    this.onStorage = () => ((this.past = []), this.show());
    addEventListener("storage", this.onStorage);
    addEventListener("pageshow", this.onStorage);
  }

  uses(which, href, lecture) {
    return [
      h("a.give", { href }, `▶ Give ${which}`),
      once(`Save ${which}`, () => download("lecture.json", new Blob([this.written(lecture())]))),
      once(`Export ${which} as one offline page`, () => this.export(lecture())),
    ];
  }

  written({ title, scenes }) {
    const plain = scenes.map(({ title, note, link }) => ({ title, note, link }));
    return `${JSON.stringify({ ...this.shipped, title, scenes: plain }, null, 2)}\n`;
  }

  // Typing on in one `box` is undone as one change.
  edit(change, box = null) {
    const before = myLecture.read();
    if (!box || box !== this.box) this.past.push(before);
    this.store(change(before));
    this.box = box;
  }

  editScene(id, change, box) {
    this.edit((mine) => {
      const at = mine.scenes.findIndex((scene) => scene.id === id);
      return at < 0 ? mine : { ...mine, scenes: change(mine.scenes, at) };
    }, box);
  }

  store(lecture) {
    this.box = null;
    this.say(myLecture.write(lecture) ? "" : FORGETFUL);
    this.show();
  }

  append(other) {
    const total = myLecture.read().scenes.length + other.scenes.length;
    if (total > this.limits.scenes)
      return this.say(`A lecture holds at most ${this.limits.scenes} scenes, and this would have ${total}.`);
    this.edit(({ title, scenes }) => ({
      title: scenes.length ? title : other.title,
      scenes: [...scenes, ...withIds(other).scenes],
    }));
  }

  async open(file) {
    if (!file) return;
    const content = await toBase64(file.slice(0, this.limits.bytes + 1));
    this.opener.value = "";
    const { lecture, problem = "" } = await this.channel.run("open lecture", { content });
    const choice = (label, act) => button(label, () => (this.opened.replaceChildren(), act()));
    this.say(problem);
    this.opened.replaceChildren();
    if (problem) return;
    if (!myLecture.read().scenes.length) return this.append(lecture);
    this.opened.append(
      choice("Add its scenes after mine", () => this.append(lecture)),
      choice("Replace my lecture with it", () => this.edit(() => withIds(lecture))),
    );
  }

  async export(lecture) {
    if (this.exporting) return;
    this.exporting = true;
    const { name, content, problem = "" } = await this.files.run("export lecture", { content: this.written(lecture) });
    this.exporting = false;
    this.showStatus();
    this.say(problem);
    if (!problem) download(name, new Blob([content]));
  }

  async supply(file) {
    const kept = await this.files.keep(file, this.limits.file);
    const { fingerprint, problem } = kept.problem ? kept : await this.files.send(kept.key);
    const needing = [...this.covers].filter(([, cover]) => cover.missing.includes(fingerprint));
    this.say(problem ?? (needing.length ? "" : `“${file.name}” is not the file that this scene was made from.`));
    for (const [link] of needing) this.covers.delete(link);
    this.show();
  }

  show() {
    const { title, scenes } = myLecture.read();
    if (this.title.value !== title) this.title.value = title;
    this.mine.hidden = !scenes.length;
    this.undo.disabled = !this.past.length;
    this.rows = new Map(scenes.map(({ id }) => [id, this.rows.get(id) ?? this.row(id)]));
    const focused = document.activeElement;
    arrange(
      this.list,
      [...this.rows.values()].map(({ element }) => element),
    );
    scenes.forEach((scene, i) =>
      this.rows.get(scene.id).show(scene, i + 1, scenes.length, this.covers.get(scene.link)),
    );
    if (focused !== document.activeElement) focused?.focus();
    this.fetchCovers(scenes);
  }

  // A few at a time, so that an export need not wait for them all.
  async fetchCovers(scenes) {
    const links = [...new Set(scenes.map(({ link }) => link))].filter((link) => !this.covers.has(link));
    if (this.fetching || !links.length) return;
    this.fetching = true;
    const { covers, problem } = await this.files.run("covers", { links: links.slice(0, COVERS_AT_A_TIME) });
    this.fetching = false;
    if (problem) return this.say(problem);
    covers.forEach((cover, i) => this.covers.set(links[i], cover));
    this.show();
  }

  row(id) {
    const [picture, heading, remark, view] = [h(".bv-cover"), h("h3"), h("p.disclosure"), h("a", {}, "Show")];
    const boxes = { title: h("input", { type: "text" }), note: h("textarea", { rows: 2 }) };
    for (const [name, box] of Object.entries(boxes)) {
      box.maxLength = this.limits[name];
      box.oninput = () =>
        this.editScene(id, (scenes, at) => scenes.with(at, { ...scenes[at], [name]: box.value }), box);
    }
    const move = (by) => () =>
      this.editScene(id, (scenes, at) => scenes.toSpliced(at, 1).toSpliced(at + by, 0, scenes[at]));
    const [up, down] = [once("Up", move(-1)), once("Down", move(1))];
    const remove = once("Remove", () => this.editScene(id, (scenes, at) => scenes.toSpliced(at, 1)));
    const input = h("input", { type: "file", onchange: () => input.files[0] && this.supply(input.files[0]) });
    const needs = field("This scene was made from a file. Choose it again:", input);
    const words = h(
      ".stack",
      {},
      heading,
      h(".pair", {}, field("Title", boxes.title), field("Note", boxes.note)),
      needs,
      remark,
    );
    let shown;
    return {
      element: h("li", {}, picture, words, h(".chips", {}, up, down, remove, view)),
      show(scene, number, last, cover) {
        setText(heading, cover ? `${number}. ${cover.lesson}` : `${number}.`);
        for (const [name, box] of Object.entries(boxes)) if (box.value !== scene[name]) box.value = scene[name];
        [boxes.title.ariaLabel, boxes.note.ariaLabel] = [`Title of scene ${number}`, `Note of scene ${number}`];
        [up.disabled, down.disabled, view.href] = [number === 1, number === last, ownScene(number)];
        needs.hidden = !cover?.missing.length;
        setText(remark, cover?.remark ?? "");
        if (cover && cover !== shown) coverOf(picture, (shown = cover).frame);
      },
    };
  }

  showStatus() {
    const { lost, working } = this.channel;
    const doing = this.files.progress || (this.exporting ? working || "Making the offline page…" : "");
    this.status.show(lost ? "The server is not answering. You can still edit and save." : doing, !lost);
  }

  say(problem) {
    setText(this.problem, problem);
  }

  close() {
    this.channel.close();
    removeEventListener("storage", this.onStorage);
    removeEventListener("pageshow", this.onStorage);
  }
}

export { Editor };
