// “Your own data”: taking a file or pasted cells, bringing one back, and showing what was read.
import { button, h, setText } from "./dom.js";
import { hasFile, noteFiles } from "./files.js";
import { Preview } from "./preview.js";
import { myFiles } from "./storage.js";
import { field } from "./widgets.js";

class OwnData {
  input = h("input", { type: "file", onchange: () => this.take(this.input.files[0]) });
  cells = h("textarea", { rows: 3, spellcheck: false });
  problem = h("p.problem", { role: "alert" });
  preview = new Preview((reading) =>
    this.work(() => this.adopt((this.refused ?? this.link.view.file).fingerprint, reading)),
  );
  element = h(
    "details.panel",
    {},
    h("summary", {}, "Your own data"),
    h(
      ".stack",
      {},
      h(
        ".pair",
        {},
        h(
          ".stack",
          {},
          field("A table: CSV, text, Excel, ODS or ARFF", this.input),
          h(
            "p",
            {},
            "Up to 20 MB, 100,000 rows and 500 columns. Only you see it. You can also drop it on the picture.",
          ),
        ),
        h(
          ".stack",
          {},
          field("Or paste cells from a spreadsheet", this.cells),
          h(
            ".chips",
            {},
            button("Use these cells", () => this.paste()),
          ),
        ),
      ),
      this.problem,
      this.preview.element,
    ),
  );
  chooser = button("Choose a file", () => this.input.click(), { className: "chooser" });
  refused = null; // describes a file that other choices may yet make usable
  working = 0; // files on their way into the lesson
  restoring = false;
  stopped = false; // the visitor has stopped a file from being brought back

  constructor(link, files, dropZone) {
    Object.assign(this, { link, files });
    this.cells.onkeydown = (event) => event.key === "Enter" && (event.ctrlKey || event.metaKey) && this.paste();
    dropZone.ondragover = (event) =>
      link.view?.file && event.dataTransfer.types.includes("Files") && event.preventDefault();
    dropZone.ondrop = (event) => {
      if (!event.dataTransfer.files.length) return;
      event.preventDefault();
      this.take(event.dataTransfer.files[0]);
    };
  }

  // In words, while a file is on its way.
  get progress() {
    return this.working || this.restoring ? "Reading your file…" : "";
  }

  get returning() {
    return !this.stopped && this.link.view.missing.some(hasFile);
  }

  update({ file, missing, lesson }) {
    this.element.hidden = !file;
    this.chooser.hidden = !file?.wanted || Boolean(file.preview);
    if (missing.some(hasFile)) this.restore(missing);
    else this.stopped = false;
    if (!file) return;
    const { offer, latest } = myFiles.read();
    if (!this.started && offer?.lesson === lesson) this.offer(offer.key); // a reload cut it short
    this.started = true;
    if (file.preview) noteFiles({ latest: { file: file.fingerprint, reading: file.reading } });
    const unchosen = file.wanted && !file.fingerprint;
    if (unchosen && !this.unchosen && !this.working && latest) this.work(() => this.adopt(latest.file, latest.reading));
    if (file.wanted && !this.wanted) this.element.open = true;
    [this.wanted, this.unchosen] = [file.wanted, unchosen];
    if (!this.working && !this.link.dirty) this.preview.show(this.refused ?? file);
  }

  async restore(missing) {
    if (this.restoring || this.stopped || this.link.working) return; // at work, the server has the file
    this.restoring = true;
    this.stopped = !(await this.files.supply(missing));
    this.restoring = false;
    this.link.onChange(true);
  }

  paste() {
    if (this.cells.value.trim()) this.take(new File([`\ufeff${this.cells.value}`], "pasted.tsv"));
  }

  take(file) {
    if (!file) return;
    this.work(async () => {
      const { key, lasting, problem } = await this.files.keep(file, this.link.view.file.most);
      this.input.value = ""; // so that the same file can be chosen again
      if (problem) return this.say(problem);
      noteFiles({ offer: { key, lesson: this.link.view.lesson } });
      const used = await this.offer(key);
      if (used && !lasting) this.say("This browser will not keep your file, so choose it again after a reload.");
    });
  }

  offer(key) {
    return this.work(async () => {
      const { fingerprint, problem } = await this.files.send(key);
      const used = problem ? this.say(problem) : await this.adopt(fingerprint, null);
      if (myFiles.read().offer?.key === key) this.link.whenSettled(() => noteFiles({ offer: null }));
      return used;
    });
  }

  // Resolves to whether the lesson now works on the file. If not, its link stays as it is.
  async adopt(file, reading) {
    const { link } = this;
    await new Promise((resolve) => link.whenSettled(resolve));
    const result = await this.files.run("adopt", { link: link.view.link, file, reading });
    this.refused = result.problem ? (result.file ?? this.refused) : null;
    this.say(result.problem ?? result.remark ?? "");
    if (result.problem) return false;
    link[this.unchosen ? "amend" : "change"]({ guess: null, ...result.changes });
    return true;
  }

  async work(steps) {
    this.working++;
    try {
      return await steps();
    } finally {
      this.working--;
      this.link.onChange(true);
    }
  }

  say(problem) {
    setText(this.problem, problem);
    if (!problem) return;
    this.element.open = true;
    this.problem.scrollIntoView({ block: "nearest" });
  }
}

export { OwnData };
