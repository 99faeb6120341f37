// The “Your own data” panel. It uploads a file or pasted cells, switches the lesson to them, and shows a preview.
//
// The browser stores each file under a key, and uploads it again if the server has lost its copy. The URL and the
// server name a file by its fingerprint, which is a hash.
import { field, fileInput } from "../controls/fields.js";
import { button, h, setText } from "../dom.js";
import { say } from "../i18n.js";
import { hasFile } from "../network/uploads.js";
import { sameValues } from "../state/values.js";
import { storedFileRecords } from "../storage/stored-values.js";
import { createQueue } from "../utils.js";
import { FilePreview } from "./file-preview.js";
import { FileQuestion } from "./file-question.js";
import { forgetButton } from "./forget.js";

/** @import { Uploads } from "../network/uploads.js" */

export class OwnData {
  pasteBox = h("textarea", { rows: 3, spellcheck: false });
  problem = h("p.problem", { role: "alert" });
  /** @type {Protocol.OwnData | null} A file that failed, but might work with read options such as a delimiter. */
  rejectedFile = null;
  dataChoice = ""; // The choice in the lesson's menu of data sets.
  scrollToQuestion = false; // A file has just been chosen, so a question on how to read it is scrolled into view.
  activeJobs = 0; // How many uploads of a file, or switches to one, are under way.
  isRestoring = false;
  restoreFailed = false; // The visitor stopped the last attempt to restore a file, or the server refused it.
  isFirstUpdate = true;
  usesFile = false; // The lesson is set to work on the visitor's own file.
  needsFile = false; // The lesson is set to work on a file, but the URL names none.
  enqueueSwitch = createQueue();

  /** @param {PageState} state @param {Uploads} uploads @param {string} limits a sentence on how large a file may be */
  constructor(state, uploads, limits) {
    this.state = state;
    this.uploads = uploads;
    this.input = fileInput((file) => this.addFile(file));
    this.chooseButton = button(say("Choose a file"), () => this.input.click(), { className: "choose-file" });
    this.preview = new FilePreview((readOptions) => this.reread(readOptions));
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
    const content = h(".stack", sources, this.problem, this.preview.element, state.isInApp && forgetButton());
    this.element = h("details.panel", h("summary", say("Your own data")), content);
  }

  /** @param {HTMLElement} zone */
  acceptDropsOn(zone) {
    zone.ondragover = (event) => {
      if (this.state.page?.file && event.dataTransfer?.types.includes("Files")) event.preventDefault();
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

  // Whether the browser is about to upload a file that the page needs and the server has lost.
  get willRestore() {
    return !this.restoreFailed && Boolean(this.state.page?.missing.some(hasFile));
  }

  /** @param {Page} page */
  update({ file, missing, lesson, values }) {
    this.element.hidden = !file;
    this.chooseButton.hidden = !file?.is_selected || Boolean(file.parsed?.preview);
    if (missing.some(hasFile)) this.restore(missing);
    else this.restoreFailed = false;
    if (this.rejectedFile && !this.activeJobs && this.dataChoice !== (values.data ?? "")) {
      this.rejectedFile = null; // The visitor has turned to other data.
      this.showProblem("");
    }
    this.dataChoice = values.data ?? "";
    if (!file) return this.question.show(null, "");
    const { offer: pendingUpload, latest } = storedFileRecords.read();
    // An upload that was interrupted by a reload is started again.
    if (this.isFirstUpdate && pendingUpload?.lesson === lesson) this.uploadAndUse(pendingUpload.key);
    this.isFirstUpdate = false;
    if (file.parsed?.preview)
      storedFileRecords.update({ latest: { file: file.fingerprint, reading: file.parsed.values } });
    const needsFile = file.is_selected && !file.fingerprint;
    // A lesson that has just been switched to "your own data" starts with the file that was used most recently.
    if (needsFile && !this.needsFile && !this.activeJobs && latest)
      this.whileBusy(() => this.useFile(latest.file, latest.reading));
    if (file.is_selected && !this.usesFile) this.element.open = true;
    this.usesFile = file.is_selected;
    this.needsFile = needsFile;
    if (!this.activeJobs && !this.state.isAwaitingReply) this.showPreview(this.rejectedFile ?? file);
  }

  /** @param {Protocol.OwnData} file */
  showPreview(file) {
    this.preview.show(file);
    this.question.show(file.parsed?.question ?? null, this.rejectedFile ? (this.problem.textContent ?? "") : "");
    if (this.scrollToQuestion && this.question.current) this.question.element.scrollIntoView({ block: "center" });
    this.scrollToQuestion = false;
  }

  // Uploads the files that the server has lost.
  /** @param {string[]} missing their fingerprints */
  async restore(missing) {
    // If the server is in the middle of a long computation, it has the file already.
    if (this.isRestoring || this.restoreFailed || this.state.channel.progress) return;
    this.isRestoring = true;
    const failure = await this.uploads.uploadMissing(missing);
    if (failure && !failure.stopped) this.showProblem(failure.problem);
    this.restoreFailed = Boolean(failure);
    if (!failure) await this.state.loader.load();
    this.isRestoring = false;
    this.state.onChange({ rebuild: true });
  }

  // The byte order mark tells Python that the text is UTF-8.
  usePastedCells() {
    if (this.pasteBox.value.trim()) this.addFile(new File([`\ufeff${this.pasteBox.value}`], "pasted.tsv"));
  }

  /** @param {File} file */
  addFile(file) {
    const { page } = this.state;
    if (!page?.file) return;
    const { max_bytes: maxBytes } = page.file;
    this.whileBusy(async () => {
      const stored = await this.uploads.cacheCopy(file, maxBytes);
      this.input.value = ""; // This lets the same file be chosen again.
      if ("problem" in stored) return this.showProblem(stored.problem);
      const pendingUpload = { key: stored.key, lesson: page.lesson };
      storedFileRecords.update({ offer: pendingUpload });
      const used = await this.uploadAndUse(stored.key);
      if (used && !stored.survivesReload) {
        this.showProblem(say("This browser will not keep your file, so choose it again after a reload."));
      }
    });
    this.state.onChange(); // The page shows as busy at once, though nothing is sent until the file is stored.
  }

  // Resolves to whether the lesson now works on the file that the browser has stored under this key.
  /** @param {string} key */
  uploadAndUse(key) {
    return this.whileBusy(async () => {
      const sent = await this.uploads.upload(key);
      if ("problem" in sent) this.showProblem(sent.problem);
      const used = !("problem" in sent) && (await this.useFile(sent.fingerprint, null));
      if (storedFileRecords.read().offer?.key === key)
        this.state.whenUpToDate(() => storedFileRecords.update({ offer: null }));
      return used;
    });
  }

  /** @param {Protocol.Query} readOptions */
  reread(readOptions) {
    const file = this.rejectedFile ?? this.state.page?.file;
    if (file) this.whileBusy(() => this.useFile(file.fingerprint, readOptions));
  }

  // Switches the lesson to an uploaded file, and resolves to whether that worked. If not, no setting changes.
  // Switches run one after another, because each builds on the settings that the previous one has left.
  /** @param {string} file @param {Protocol.Query | null} readOptions */
  useFile(file, readOptions) {
    const { state } = this;
    const before = state.values;
    // New read options are dropped if the visitor has turned to other data meanwhile.
    const isObsolete = () => {
      const now = state.values;
      return Boolean(readOptions) && now.file !== file && (now.file !== before.file || now.data !== before.data);
    };
    return this.enqueueSwitch(() => this.switchToFile(file, readOptions, isObsolete));
  }

  /**
   * @param {string} file @param {Protocol.Query | null} readOptions @param {() => boolean} isObsolete
   * @returns {Promise<boolean>}
   */
  async switchToFile(file, readOptions, isObsolete) {
    const { state } = this;
    /** @type {Page} */
    const page = await new Promise((resolve) => state.whenUpToDate(resolve));
    if (isObsolete()) return false;
    const result = await this.uploads.runTask("use-file", { link: page.link, file, read_options: readOptions });
    if (isObsolete()) return false;
    if ("problem" in result) {
      this.rejectedFile = result.file ?? this.rejectedFile;
      this.scrollToQuestion = Boolean(result.file?.parsed?.question);
      if (this.scrollToQuestion) setText(this.problem, result.problem);
      else this.showProblem(result.problem);
      return false;
    }
    // The changes fit only the settings that they were made for, and would undo what the visitor has done since.
    if (!sameValues(state.values, page.values)) return this.switchToFile(file, readOptions, isObsolete);
    this.rejectedFile = null;
    this.scrollToQuestion = !readOptions;
    this.showProblem(result.notice);
    const changes = { guess: null, ...result.changes }; // An answer to the quiz was for the old data.
    // Choosing "your own data" and getting its file are one step of Undo.
    if (this.needsFile) state.amend(changes);
    else state.change(changes);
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
      this.state.onChange({ rebuild: true });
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
