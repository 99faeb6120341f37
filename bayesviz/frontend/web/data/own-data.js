// The “Your own data” panel. It uploads a file or pasted cells, switches the lesson to them, and shows a preview.
//
// The browser stores each file under a key, and uploads it again if the server has lost its copy. The link (the
// settings in the URL) and the server name a file by its fingerprint, which is a hash. A `reading` parameter is a set
// of options for reading a file, such as its separator. Python's `file.reading` has those options as its `values`,
// along with a preview and any question about them.
import { field, fileInput } from "../controls/fields.js";
import { button, h, setText } from "../dom.js";
import { say } from "../i18n.js";
import { hasFile, updateFileRecords } from "../link/files.js";
import { storedFileRecords } from "../link/storage.js";
import { sameValues } from "../link/values.js";
import { forgetButton } from "./forget.js";
import { Preview } from "./preview.js";
import { FileQuestion } from "./question.js";

/** @import { Page } from "../figure/unpack.js" */
/** @import { Files } from "../link/files.js" */
/** @import { Link } from "../link/link.js" */

export class OwnData {
  pasteBox = h("textarea", { rows: 3, spellcheck: false });
  problem = h("p.problem", { role: "alert" });
  /** @type {Protocol.OwnData | null} A file that could not be used, but might be with other read options. */
  refusedFile = null;
  dataChoice = ""; // The choice in the lesson's menu of data sets.
  scrollToQuestion = false; // A file has just been chosen, so any question about it is scrolled into view.
  activeJobs = 0; // How many uploads of a file, or switches to one, are under way.
  isRestoring = false;
  restoreFailed = false; // The visitor stopped the last attempt to restore a file, or the server refused it.
  isFirstUpdate = true;
  usesFile = false; // The lesson is set to work on the visitor's own file.
  needsFile = false; // The lesson is set to work on a file, but the link names none.
  /** @type {Promise<unknown>} */
  lastSwitch = Promise.resolve();

  /** @param {Link} link @param {Files} files @param {string} limits a sentence on how large a file may be */
  constructor(link, files, limits) {
    this.link = link;
    this.files = files;
    this.input = fileInput((file) => this.addFile(file));
    this.chooseButton = button(say("Choose a file"), () => this.input.click(), { className: "choose-file" });
    this.preview = new Preview((reading) => this.reread(reading));
    this.question = new FileQuestion((answer) => {
      for (const [name, value] of Object.entries(answer)) this.preview.setOption(name, value);
    });
    this.pasteBox.onkeydown = (event) => {
      if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) this.usePastedCells();
    };
    const useButton = button(say("Use these cells"), () => this.usePastedCells());
    const sources = h(
      ".pair",
      h(".stack", field(say("A table: CSV, text, Excel, ODS or ARFF"), this.input), h("p", limits)),
      h(".stack", field(say("Or paste cells from a spreadsheet"), this.pasteBox), h(".chips", useButton)),
    );
    const content = h(".stack", sources, this.problem, this.preview.element, link.isInApp && forgetButton());
    this.element = h("details.panel", h("summary", say("Your own data")), content);
  }

  /** @param {HTMLElement} zone */
  acceptDropsOn(zone) {
    zone.ondragover = (event) => {
      if (this.link.page?.file && event.dataTransfer?.types.includes("Files")) event.preventDefault();
    };
    zone.ondrop = (event) => {
      const file = event.dataTransfer?.files[0];
      if (!file) return;
      event.preventDefault();
      this.addFile(file);
    };
  }

  // The text for the status line while a file is on its way.
  get progress() {
    return this.activeJobs || this.isRestoring ? say("Reading your file…") : "";
  }

  // Whether the browser is about to upload a file that the link needs and the server has lost.
  get willRestore() {
    return !this.restoreFailed && Boolean(this.link.page?.missing.some(hasFile));
  }

  /** @param {Page} page */
  update({ file, missing, lesson, values }) {
    this.element.hidden = !file;
    this.chooseButton.hidden = !file?.wanted || Boolean(file.reading?.preview);
    if (missing.some(hasFile)) this.restore(missing);
    else this.restoreFailed = false;
    if (this.refusedFile && !this.activeJobs && this.dataChoice !== (values.data ?? "")) {
      this.refusedFile = null; // The visitor has turned to other data.
      this.showProblem("");
    }
    this.dataChoice = values.data ?? "";
    if (!file) return this.question.show(null, "");
    const { offer: pendingUpload, latest } = storedFileRecords.read();
    // An upload that was interrupted by a reload is started again.
    if (this.isFirstUpdate && pendingUpload?.lesson === lesson) this.uploadAndUse(pendingUpload.key);
    this.isFirstUpdate = false;
    if (file.reading?.preview) updateFileRecords({ latest: { file: file.fingerprint, reading: file.reading.values } });
    const needsFile = file.wanted && !file.fingerprint;
    // A lesson that has just been switched to "your own data" starts with the file that was used most recently.
    if (needsFile && !this.needsFile && !this.activeJobs && latest)
      this.whileBusy(() => this.useFile(latest.file, latest.reading));
    if (file.wanted && !this.usesFile) this.element.open = true;
    this.usesFile = file.wanted;
    this.needsFile = needsFile;
    if (!this.activeJobs && !this.link.dirty) this.showReading(this.refusedFile ?? file);
  }

  /** @param {Protocol.OwnData} file */
  showReading(file) {
    this.preview.show(file);
    this.question.show(file.reading?.question ?? null, this.refusedFile ? (this.problem.textContent ?? "") : "");
    if (this.scrollToQuestion && this.question.current) this.question.element.scrollIntoView({ block: "center" });
    this.scrollToQuestion = false;
  }

  // Uploads the files that the server has lost.
  /** @param {string[]} missing their fingerprints */
  async restore(missing) {
    // If the server is in the middle of a long computation, it has the file already.
    if (this.isRestoring || this.restoreFailed || this.link.progress) return;
    this.isRestoring = true;
    const failure = await this.files.uploadMissing(missing);
    if (failure && !failure.stopped) this.showProblem(failure.problem);
    this.restoreFailed = Boolean(failure);
    if (!failure) await this.link.requestPage();
    this.isRestoring = false;
    this.link.onChange(true);
  }

  // The byte order mark tells Python that the text is UTF-8.
  usePastedCells() {
    if (this.pasteBox.value.trim()) this.addFile(new File([`\ufeff${this.pasteBox.value}`], "pasted.tsv"));
  }

  /** @param {File} file */
  addFile(file) {
    const { page } = this.link;
    if (!page?.file) return;
    const { max_bytes: maxBytes } = page.file;
    this.whileBusy(async () => {
      const stored = await this.files.cacheCopy(file, maxBytes);
      this.input.value = ""; // This lets the same file be chosen again.
      if ("problem" in stored) return this.showProblem(stored.problem);
      updateFileRecords({ offer: { key: stored.key, lesson: page.lesson } }); // The `offer` is the upload under way.
      const used = await this.uploadAndUse(stored.key);
      if (used && !stored.survivesReload) {
        this.showProblem(say("This browser will not keep your file, so choose it again after a reload."));
      }
    });
    this.link.onChange(); // The page shows as busy at once, though nothing is sent until the file is stored.
  }

  // Resolves to whether the lesson now works on the file that the browser has stored under this key.
  /** @param {string} key */
  uploadAndUse(key) {
    return this.whileBusy(async () => {
      const sent = await this.files.upload(key);
      if ("problem" in sent) this.showProblem(sent.problem);
      const used = !("problem" in sent) && (await this.useFile(sent.fingerprint, null));
      if (storedFileRecords.read().offer?.key === key) this.link.whenSettled(() => updateFileRecords({ offer: null }));
      return used;
    });
  }

  /** @param {Protocol.Query} reading */
  reread(reading) {
    const file = this.refusedFile ?? this.link.page?.file;
    if (file) this.whileBusy(() => this.useFile(file.fingerprint, reading));
  }

  // Switches the lesson to an uploaded file, and resolves to whether that worked. If not, the link stays as it is.
  // Switches run one after another, because each builds on the link that the previous one has left.
  /** @param {string} file @param {Protocol.Query | null} reading */
  useFile(file, reading) {
    const { link } = this;
    const before = link.wanted;
    // New read options are dropped if the visitor has turned to other data meanwhile.
    const isObsolete = () => {
      const now = link.wanted;
      return Boolean(reading) && now.file !== file && (now.file !== before.file || now.data !== before.data);
    };
    const switched = Promise.allSettled([this.lastSwitch]).then(() => this.switchToFile(file, reading, isObsolete));
    this.lastSwitch = switched;
    return switched;
  }

  /**
   * @param {string} file @param {Protocol.Query | null} reading @param {() => boolean} isObsolete
   * @returns {Promise<boolean>}
   */
  async switchToFile(file, reading, isObsolete) {
    const { link } = this;
    /** @type {Page} */
    const page = await new Promise((resolve) => link.whenSettled(resolve));
    if (isObsolete()) return false;
    const result = await this.files.runTask("use-file", { link: page.link, file, reading });
    if (isObsolete()) return false;
    if ("problem" in result) {
      this.refusedFile = result.file ?? this.refusedFile;
      this.scrollToQuestion = Boolean(result.file?.reading?.question);
      if (this.scrollToQuestion) setText(this.problem, result.problem);
      else this.showProblem(result.problem);
      return false;
    }
    // The changes fit only the link that they were made for, and would undo what the visitor has done since.
    if (!sameValues(link.wanted, page.values)) return this.switchToFile(file, reading, isObsolete);
    this.refusedFile = null;
    this.scrollToQuestion = !reading;
    this.showProblem(result.notice);
    const changes = { guess: null, ...result.changes };
    // Choosing "your own data" and getting its file are one step of Undo.
    if (this.needsFile) link.amend(changes);
    else link.change(changes);
    return true;
  }

  // Shows the page as busy until the steps are done.
  /** @template T @param {() => Promise<T>} steps */
  async whileBusy(steps) {
    this.activeJobs++;
    try {
      return await steps();
    } finally {
      this.activeJobs--;
      this.link.onChange(true);
    }
  }

  /** @param {string} problem */
  showProblem(problem) {
    setText(this.problem, problem);
    if (!problem) return;
    this.element.open = true;
    this.problem.scrollIntoView({ block: "nearest" });
  }
}
