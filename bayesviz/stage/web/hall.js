// What a lecturer does with any lesson: present, pin, ask for a prediction, share, and turn the pages of a lecture.
import { arrangeButtons, button, download, h, setText } from "./dom.js";
import { field } from "./widgets.js";

// The changes that lay the answer open and drop a guess. A problem keeps its number, which the next one follows.
const revealing = ({ practice }) => ({ predict: null, guess: null, answered: practice ? "1" : null });

const isTyping = (element) => ["text", "textarea"].includes(element.type);

class Hall {
  toolbar = h(".chips.toolbar", { role: "group", "aria-label": "Teaching tools" });
  dialog = h("dialog");
  setup = h("p");
  given = h("div");
  question = h("span");
  guess = h("input", { type: "text", placeholder: "fraction, decimal or %", autocomplete: "off", required: true });
  quiz = h(
    "form.quiz",
    {},
    this.setup,
    this.given,
    h("label.field", {}, this.question, this.guess),
    h("button", {}, "Commit and reveal"),
  );

  constructor(link, figure, focusLead) {
    Object.assign(this, { link, figure, focusLead });
    this.quiz.onsubmit = (event) => {
      event.preventDefault();
      link.change({ guess: this.guess.value });
    };
    this.onKey = (event) => this.key(event);
    addEventListener("keydown", this.onKey, true);
  }

  showTools(view) {
    const { link } = this;
    const { values, quiz, turns, offline } = view;
    const later = (step) => () => link.whenSettled(step);
    const editing = !offline && !values.present;
    const tools = [
      turns && ["Previous", later(() => this.turn("previous"))],
      turns && ["Next", later(() => this.turn("next"))],
      !offline && ["Undo", () => link.undo()],
      !offline && ["Redo", () => link.redo()],
      editing && ["Reset", () => link.replace(view.reset)],
      !offline &&
        !quiz &&
        (view.ghost
          ? ["Unpin", () => link.change({ pin: null })]
          : ["Pin", later(() => link.change({ pin: link.view.pin }))]),
      editing && !quiz && ["Predict", () => link.change({ predict: "1", guess: null, practice: null, answered: null })],
      !offline &&
        view.practice &&
        (editing || values.practice) && [
          values.practice ? "Next problem" : "Practise",
          later(() => link.replace(link.view.practice)),
        ],
      !offline && ["Share", later(() => this.share())],
      !offline &&
        (values.present ? ["Leave", () => link.change({ present: null })] : ["Present", () => this.choose(view)]),
    ];
    arrangeButtons(this.toolbar, tools.filter(Boolean));
    const steps = { Undo: link.past, Redo: link.future };
    for (const each of this.toolbar.children) each.disabled = steps[each.textContent]?.length === 0;
  }

  update({ values, quiz }) {
    this.quiz.hidden = !quiz;
    if (quiz) {
      setText(this.setup, quiz.setup);
      setText(this.question, quiz.question);
      this.given.innerHTML = quiz.given; // escaped by markup.py
    }
    const step = JSON.stringify([values.slide, values.practice, Boolean(quiz)]);
    if (step !== this.step && (this.step || values.slide)) {
      this.guess.value = "";
      if (quiz) this.guess.focus({ preventScroll: true });
      else this.focusLead();
    }
    this.step = step;
  }

  // A clicker's forward button reveals a hidden answer before it turns the page.
  turn(direction) {
    const { turns, quiz } = this.link.view;
    if (quiz && direction === "next") this.link.change(revealing(this.link.wanted));
    else if (turns[direction]) this.link.open(turns[direction]);
  }

  key(event) {
    const { view } = this.link;
    const direction = { PageDown: "next", PageUp: "previous" }[event.key];
    if (direction && view?.turns) {
      event.preventDefault();
      this.dialog.close();
      if (isTyping(event.target)) event.target.blur(); // what was typed belongs to this scene
      this.link.whenSettled(() => this.turn(direction));
    } else if (event.key?.toLowerCase() === "z" && (event.ctrlKey || event.metaKey) && !isTyping(event.target)) {
      event.preventDefault();
      this.link[event.shiftKey ? "redo" : "undo"]();
    } else if (event.key === "Escape" && view?.values.present && !view.offline && !this.dialog.open) {
      this.link.change({ present: null });
    }
  }

  open(title, ...content) {
    this.dialog.ariaLabel = title;
    this.dialog.replaceChildren(
      h(
        "header",
        {},
        h("h2", {}, title),
        button("Close", () => this.dialog.close()),
      ),
      ...content.filter(Boolean),
    );
    this.dialog.showModal();
  }

  choose({ controls, actions, values }) {
    const chosen = (values.show ?? "").split(".");
    const offered = [
      ...controls.filter(({ lead }) => !lead),
      ...(actions.length ? [{ name: "buttons", label: actions.map(([label]) => label).join(", ") }] : []),
    ];
    const boxes = offered.map(({ name }) => h("input", { type: "checkbox", name, checked: chosen.includes(name) }));
    const start = () => {
      this.dialog.close();
      this.link.change({
        present: "1",
        show:
          boxes
            .filter((box) => box.checked)
            .map((box) => box.name)
            .join(".") || null,
      });
    };
    this.open(
      "Present",
      h("p", {}, "The lead slider always shows. Tick any other controls that you want on screen. Escape leaves."),
      h(".choices", {}, ...boxes.map((box, i) => h("label.switch", {}, box, offered[i].label))),
      button("Start presenting", start, { autofocus: true }),
    );
  }

  async share() {
    const about = { link: this.link.view.link, page: location.origin + location.pathname };
    const { address, code, remarks, contents, figure } = await this.link.run("share", about);
    const input = h("input", { type: "text", readOnly: true, value: address });
    const copy = button("Copy link", () => {
      input.select();
      document.execCommand("copy"); // the Clipboard API is missing on plain http, as in a hall's own network
      copy.textContent = "Copied";
    });
    const save = (format) =>
      button(`Save figure as ${format.toUpperCase()}`, async () =>
        download(`${this.link.view.lesson}.${format}`, await this.figure[format]()),
      );
    const held = h("ul.contents", { tabIndex: 0 }, ...contents.map((line) => h("li", {}, line)));
    this.open(
      "Share this exact picture",
      h(
        ".pair",
        {},
        code && h("img", { src: code, alt: "QR code of the link" }),
        h(
          ".stack",
          {},
          field("Link", input),
          h(".chips", {}, copy, save("svg"), save("png")),
          ...remarks.map((remark) => h("p", {}, remark)),
          contents.length && h("div", {}, "The link holds:", held),
          figure && h("p", {}, figure),
        ),
      ),
    );
  }

  close() {
    removeEventListener("keydown", this.onKey, true);
  }
}

export { Hall, revealing };
