// “Your own data”: taking a file or pasted cells, bringing one back, and showing what was read.
import { field, fileInput } from "../controls/fields.js";
import { button, h, setText } from "../dom.js";
import { hasFile, noteFiles } from "../link/files.js";
import { myFiles } from "../link/storage.js";
import { same } from "../link/values.js";
import { say } from "../words.js";
import { forgetButton } from "./forget.js";
import { Preview } from "./preview.js";
import { Question } from "./question.js";

/** @import { Page } from "../figure/unpack.js" */
/** @import { Files } from "../link/files.js" */
/** @import { Link } from "../link/link.js" */

export class OwnData {
  cells = h("textarea", { rows: 3, spellcheck: false });
  problem = h("p.problem", { role: "alert" });
  /** @type {Protocol.OwnData | null} A file that other choices may yet make usable. */
  refused = null;
  data = ""; // the lesson's choice of data
  mayAsk = false; // a file has just been taken, so a question on it is brought into view
  working = 0; // files on their way into the lesson
  restoring = false;
  stopped = false; // a file was not brought back, because the visitor stopped that or the server refused it
  started = false;
  wanted = false; // the lesson is set to work on a file
  unchosen = false; // and the link names none
  /** @type {Promise<unknown>} */
  adopting = Promise.resolve();

  /** @param {Link} link @param {Files} files */
  constructor(link, files) {
    this.link = link;
    this.files = files;
    this.input = fileInput((file) => this.take(file));
    this.chooser = button(say("Choose a file"), () => this.input.click(), { className: "chooser" });
    this.preview = new Preview((reading) => this.reread(reading));
    this.question = new Question((answer) => {
      for (const [name, value] of Object.entries(answer)) this.preview.choose(name, value);
    });
    this.cells.onkeydown = (event) => {
      if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) this.paste();
    };
    const limits = say(
      "Up to 20 MB, 100,000 rows and 500 columns. Only you see it. You can also drop it on the picture.",
    );
    const use = button(say("Use these cells"), () => this.paste());
    const sources = h(
      ".pair",
      {},
      h(".stack", {}, field(say("A table: CSV, text, Excel, ODS or ARFF"), this.input), h("p", {}, limits)),
      h(".stack", {}, field(say("Or paste cells from a spreadsheet"), this.cells), h(".chips", {}, use)),
    );
    const content = h(".stack", {}, sources, this.problem, this.preview.element, link.storing && forgetButton());
    this.element = h("details.panel", {}, h("summary", {}, say("Your own data")), content);
  }

  /** @param {HTMLElement} zone */
  takeDropsOn(zone) {
    zone.ondragover = (event) => {
      if (this.link.page?.file && event.dataTransfer?.types.includes("Files")) event.preventDefault();
    };
    zone.ondrop = (event) => {
      const file = event.dataTransfer?.files[0];
      if (!file) return;
      event.preventDefault();
      this.take(file);
    };
  }

  // In words, while a file is on its way.
  get progress() {
    return this.working || this.restoring ? say("Reading your file…") : "";
  }

  // Whether the server is about to get back a file that the link needs.
  get returning() {
    return !this.stopped && Boolean(this.link.page?.missing.some(hasFile));
  }

  /** @param {Page} page */
  update({ file, missing, lesson, values }) {
    this.element.hidden = !file;
    this.chooser.hidden = !file?.wanted || Boolean(file.reading?.preview);
    if (missing.some(hasFile)) this.restore(missing);
    else this.stopped = false;
    if (this.refused && !this.working && this.data !== (values.data ?? "")) this.dropRefused();
    this.data = values.data ?? "";
    if (!file) return this.question.show(null, "");
    const { offer, latest } = myFiles.read();
    if (!this.started && offer?.lesson === lesson) this.offer(offer.key); // a reload cut it short
    this.started = true;
    if (file.reading?.preview) noteFiles({ latest: { file: file.fingerprint, reading: file.reading.values } });
    const unchosen = file.wanted && !file.fingerprint;
    if (unchosen && !this.unchosen && !this.working && latest)
      this.work(() => this.useFile(latest.file, latest.reading));
    if (file.wanted && !this.wanted) this.element.open = true;
    this.wanted = file.wanted;
    this.unchosen = unchosen;
    if (!this.working && !this.link.dirty) this.showReading(this.refused ?? file);
  }

  /** @param {Protocol.OwnData} file */
  showReading(file) {
    this.preview.show(file);
    this.question.show(file.reading?.question ?? null, this.refused ? (this.problem.textContent ?? "") : "");
    if (this.mayAsk && this.question.asked) this.question.element.scrollIntoView({ block: "center" });
    this.mayAsk = false;
  }

  // The visitor has turned to other data.
  dropRefused() {
    this.refused = null;
    this.report("");
  }

  /** @param {string[]} missing */
  async restore(missing) {
    if (this.restoring || this.stopped || this.link.working) return; // at work, the server has the file
    this.restoring = true;
    const failure = await this.files.supply(missing);
    if (failure && !failure.stopped) this.report(failure.problem);
    this.stopped = Boolean(failure);
    if (!failure) await this.link.ask();
    this.restoring = false;
    this.link.onChange(true);
  }

  paste() {
    if (this.cells.value.trim()) this.take(new File([`\ufeff${this.cells.value}`], "pasted.tsv"));
  }

  /** @param {File} file */
  take(file) {
    const { page } = this.link;
    if (!page?.file) return;
    const { most } = page.file;
    this.work(async () => {
      const kept = await this.files.keep(file, most);
      this.input.value = ""; // so that the same file can be chosen again
      if ("problem" in kept) return this.report(kept.problem);
      noteFiles({ offer: { key: kept.key, lesson: page.lesson } });
      const used = await this.offer(kept.key);
      if (used && !kept.lasting) {
        this.report(say("This browser will not keep your file, so choose it again after a reload."));
      }
    });
    this.link.onChange(); // the picture is behind from now, though nothing is sent until the file is copied
  }

  // Resolves to whether the lesson now works on the file that the fileCache has under this key.
  /** @param {string} key */
  offer(key) {
    return this.work(async () => {
      const sent = await this.files.send(key);
      if ("problem" in sent) this.report(sent.problem);
      const used = !("problem" in sent) && (await this.useFile(sent.fingerprint, null));
      if (myFiles.read().offer?.key === key) this.link.whenSettled(() => noteFiles({ offer: null }));
      return used;
    });
  }

  /** @param {Protocol.Query} reading */
  reread(reading) {
    const file = this.refused ?? this.link.page?.file;
    if (file) this.work(() => this.useFile(file.fingerprint, reading));
  }

  // Resolves to whether the lesson now works on the file. If not, its link stays as it is.
  // Adoptions take turns, as each builds on the link that the one before has left.
  /** @param {string} file @param {Protocol.Query | null} reading */
  useFile(file, reading) {
    const { link } = this;
    const before = link.wanted;
    // A way to read a file lapses once the visitor has turned to other data.
    const lapsed = () => {
      const now = link.wanted;
      return Boolean(reading) && now.file !== file && (now.file !== before.file || now.data !== before.data);
    };
    const adopted = Promise.allSettled([this.adopting]).then(() => this.adoptNow(file, reading, lapsed));
    this.adopting = adopted;
    return adopted;
  }

  /**
   * @param {string} file @param {Protocol.Query | null} reading @param {() => boolean} lapsed
   * @returns {Promise<boolean>}
   */
  async adoptNow(file, reading, lapsed) {
    const { link } = this;
    /** @type {Page} */
    const page = await new Promise((resolve) => link.whenSettled(resolve));
    if (lapsed()) return false;
    const result = await this.files.run("use-file", { link: page.link, file, reading });
    if (lapsed()) return false;
    if ("problem" in result) {
      this.refused = result.file ?? this.refused;
      this.mayAsk = Boolean(result.file?.reading?.question);
      if (this.mayAsk) setText(this.problem, result.problem);
      else this.report(result.problem);
      return false;
    }
    // The changes fit only the link that they were made for, and would undo what the visitor has done since.
    if (!same(link.wanted, page.values)) return this.adoptNow(file, reading, lapsed);
    this.refused = null;
    this.mayAsk = !reading;
    this.report(result.remark);
    const changes = { guess: null, ...result.changes };
    if (this.unchosen) link.amend(changes);
    else link.change(changes);
    return true;
  }

  /** @template T @param {() => Promise<T>} steps */
  async work(steps) {
    this.working++;
    try {
      return await steps();
    } finally {
      this.working--;
      this.link.onChange(true);
    }
  }

  /** @param {string} problem */
  report(problem) {
    setText(this.problem, problem);
    if (!problem) return;
    this.element.open = true;
    this.problem.scrollIntoView({ block: "nearest" });
  }
}
