// The stage: controls, headline and picture. It shows what Python computed, and holds no statistics.
import { arrange, arrangeButtons, h, setText, waitingLine } from "./dom.js";
import { Figure, coloursAt } from "./figure.js";
import { Files } from "./files.js";
import { grid } from "./grid.js";
import { Hall, revealing } from "./hall.js";
import { Link, spelled } from "./link.js";
import { OwnData } from "./own-data.js";
import { Pointer } from "./pointer.js";
import { mySetAside } from "./storage.js";
import { Takeaway } from "./takeaway.js";
import { WIDGETS, field, optionsOf } from "./widgets.js";

const PREFETCH = 250; // ms of quiet before the lead slider's sweep is fetched
const BUILDERS = { ...WIDGETS, grid };

document.head.append(h("style", {}, STYLE));

class Stage {
  link = new Link();
  channel = this.link;
  widgets = new Map();
  title = h("h1");
  place = h("span.place");
  remark = h("p.remark");
  notices = h(".notices", { role: "alert" });
  lead = h(".lead");
  headline = h("p.headline");
  announcer = h("p.unseen", { role: "status" });
  note = h("p.note");
  pinned = h("p.pinned");
  losses = h("p.losses");
  outage = waitingLine(() => this.link.stop());
  tabs = h(".stack");
  actions = h(".chips.actions");
  prompts = h(".stack");
  examples = h("select");
  suggestions = h(
    "section.stack.suggestions",
    {},
    h("h2", {}, "Try this"),
    this.prompts,
    field("Load a worked example", this.examples),
  );
  common = h(".stack");
  rare = h(".stack");
  more = h("details", {}, h("summary", {}, "More settings"), this.rare);
  rail = h(".rail", {}, this.tabs, this.actions, this.common, this.suggestions, this.more);
  grids = h(".grids");
  echo = h("p.echo", { "aria-hidden": "true" }); // the headline again, as it is out of sight from the tables

  constructor(parent, plotly) {
    this.link.onChange = (news) => (this.showWaiting(), this.link.view && this.update(news));
    this.figure = new Figure(plotly);
    this.pointer = new Pointer(this.figure, (control) => this.hand(control));
    this.hall = new Hall(this.link, this.figure, () =>
      this.lead.querySelector("[type=range]")?.focus({ preventScroll: true }),
    );
    const progress = h("progress", { "aria-label": "Computing" });
    const files = (this.files = new Files(this.link));
    this.ownData = new OwnData(this.link, files, parent);
    this.takeaway = new Takeaway(this.link, files);
    const main = h(
      ".main",
      {},
      this.lead,
      this.headline,
      this.ownData.chooser,
      this.pointer.element,
      this.figure.element,
      this.losses,
      this.note,
      this.pinned,
      progress,
    );
    const screen = h(
      ".screen",
      {},
      h("header", {}, this.title, this.place, this.hall.toolbar),
      this.remark,
      this.notices,
      h(".body", {}, this.hall.quiz, main, this.rail),
    );
    this.root = h(
      ".bv",
      { hidden: true },
      screen,
      this.grids,
      this.echo,
      this.ownData.element,
      this.takeaway.element,
      this.announcer,
      this.hall.dialog,
    );
    parent.append(this.root, h(".bv-aside", {}, this.outage.element)); // which shows before the first picture too
  }

  // What a widget may do with its control.
  hand({ name, kind }) {
    const { link } = this;
    const control = () => link.view.controls.find((each) => each.name === name);
    return {
      // Only typed text is worth keeping as a draft. A painting has no box in which to mend it.
      value: () => (BUILDERS[kind] && link.drafts[name]) ?? link.wanted[name] ?? control().default ?? control().value,
      set: (text, moving, also) => {
        if (!control()) return;
        const cleared = Object.fromEntries(control().resets.map((other) => [other, null]));
        const returning = kind === "menu" ? this.setAside(control(), text) : {};
        this.change({ ...cleared, ...returning, ...also, [name]: text === control().default ? null : text }, moving);
      },
      reach: () => link.reach(name),
      rest: () => link.release(),
    };
  }

  // What a choice in a menu takes out of the link, such as a typed table, comes back when the choice does.
  setAside({ name, resets }, choice) {
    const { view, wanted } = this.link;
    if (!resets.length) return {};
    const menus = view.controls.filter(
      (each) => each.kind === "menu" && each.resets.length && !resets.includes(each.name),
    );
    const choices = Object.fromEntries(menus.map((each) => [each.name, this.hand(each).value()]));
    const key = (changes) => JSON.stringify([view.lesson, name, { ...choices, ...changes }]);
    const work = Object.fromEntries(resets.filter((other) => other in wanted).map((other) => [other, wanted[other]]));
    mySetAside.write({ ...mySetAside.read(), [key({})]: work });
    return mySetAside.read()[key({ [name]: choice })] ?? {};
  }

  change(changes, moving) {
    this.link.change({ ...revealing(this.link.wanted), ...changes }, moving);
  }

  showWaiting() {
    const { lost, working } = this.link;
    const doing = this.files.progress || working || this.ownData.progress;
    this.outage.show(lost ? "The server is not answering. The page will catch up when it is back." : doing, !lost);
  }

  update(news) {
    const { link, root } = this;
    const { view } = link;
    if (news) this.build(view);
    for (const { show, control, hand } of this.widgets.values()) show(hand.value(), control);
    // Until the wanted frame is here, the latest answer keeps the picture moving.
    const wanted = link.frame();
    const frame = wanted ?? (news && view.frame);
    if (link.settled) this.pointer.settle();
    const { progress, returning } = this.ownData;
    if (frame)
      this.show(returning && !frame.panels.length ? { ...frame, headline: "Bringing back your file…" } : frame);
    this.hall.showTools(view);
    root.toggleAttribute("data-behind", !wanted || Boolean(progress || link.working));
    root.toggleAttribute("data-settled", link.settled && !link.errands.length);
    root.dataset.swept = link.sweeps
      .filter((sweep) => link.fits(sweep))
      .map(({ name }) => name)
      .join(" ");
    if (link.settled) setText(this.announcer, this.headline.textContent);
    this.prefetch();
  }

  show({ headline, note, panels }) {
    const { view, wanted } = this.link;
    const verdict = wanted.guess && view.verdict;
    setText(this.headline, headline);
    setText(this.note, verdict || note);
    this.note.classList.toggle("verdict", Boolean(verdict));
    this.headline.classList.toggle("problem", !panels.length);
    setText(this.echo, this.grids.children.length ? [...view.notices, headline].join(" ") : "");
    this.echo.classList.toggle("problem", !panels.length || view.notices.length > 0);
    this.figure.canvas.ariaLabel = panels.length ? `${view.picture} ${headline}` : "No picture";
    this.figure.show(panels);
  }

  prefetch() {
    const { link } = this;
    const lead = link.view.controls.find((control) => control.lead);
    const others = lead && link.view.scope + spelled(link.wanted, lead.name);
    clearTimeout(this.prefetching);
    if (!lead || !link.settled || link.view.missing.length || others === this.prefetched) return;
    this.prefetching = setTimeout(
      async () => {
        await this.figure.ready;
        const hand = this.root.querySelector("[type=range]:is(:hover, :active)") ?? document.activeElement;
        const busy = hand.type === "range" && !this.lead.contains(hand);
        if (busy || !link.settled) return;
        this.prefetched = others;
        link.reach(lead.name, !this.lead.contains(hand));
      },
      this.prefetched ? PREFETCH : 0,
    );
  }

  build(view) {
    const { link } = this;
    this.root.hidden = false;
    this.root.classList.toggle("present", Boolean(view.values.present));
    this.root.classList.toggle("asking", Boolean(view.quiz));
    setText(this.title, view.title);
    setText(this.place, view.place ?? "");
    setText(this.remark, view.remark ?? "");
    setText(this.notices, view.notices.join("\n"));
    setText(this.losses, view.losses);
    setText(this.pinned, view.ghost ? `Pinned, in dashes: ${view.ghost.headline}` : "");
    this.figure.ghosts = view.ghost?.panels ?? [];
    this.pointer.update(view.controls);
    this.buildControls(view);

    // A button works out its changes from the latest settings, so a second click builds on the first.
    const buttons = (group) =>
      view[group].map(([label]) => [
        label,
        () =>
          link.whenSettled(() => {
            const [, changes] = link.view[group].find(([name]) => name === label) ?? [];
            if (changes) this.change(changes);
          }),
      ]);
    arrangeButtons(this.actions, buttons("actions"));
    arrangeButtons(this.prompts, buttons("prompts"));
    const current = view.examples.findIndex(
      ([, values]) => spelled({ ...view.kept, ...values }) === spelled(view.values),
    );
    if (view.examples.length && this.examples.lesson !== view.lesson) {
      this.examples.lesson = view.lesson;
      this.examples.replaceChildren(
        h("option", { value: -1, disabled: true }, "Choose one"),
        ...optionsOf(view.examples.map(([label], i) => [i, label])),
      );
    }
    const load = () => link.replace({ ...view.kept, ...view.examples[this.examples.value][1] });
    Object.assign(this.examples, { value: current, onchange: load });
    this.suggestions.hidden = !view.examples.length;
    this.more.hidden = !this.rare.children.length;
    this.rail.hidden =
      this.suggestions.hidden &&
      this.more.hidden &&
      ![this.tabs, this.actions, this.common].some((part) => part.children.length);
    for (const part of [this.hall, this.ownData, this.takeaway]) part.update(view);
  }

  buildControls(view) {
    const places = new Map([this.lead, this.tabs, this.common, this.rare, this.grids].map((place) => [place, []]));
    const widgets = new Map();
    for (const control of view.controls.filter(({ kind }) => BUILDERS[kind])) {
      // A slider adapts to new stops in place, as a hand may be on it. Other widgets are rebuilt when their shape changes.
      const key = JSON.stringify([view.lesson, control.kind === "slider" ? control.name : { ...control, value: null }]);
      const hand = this.hand(control);
      const widget = { ...(this.widgets.get(key) ?? BUILDERS[control.kind](control, hand)), control, hand };
      widget.element.title = control.kind === "grid" ? "" : control.help;
      widgets.set(key, widget);
      const place = control.lead
        ? this.lead
        : ({ tabs: this.tabs, grid: this.grids }[control.kind] ?? (control.rare ? this.rare : this.common));
      places.get(place).push(widget.element);
    }
    this.widgets = widgets;
    for (const [place, elements] of places) arrange(place, elements);
  }

  restyle() {
    const colour = coloursAt(this.root);
    if (colour("ink") === this.ink) return;
    this.ink = colour("ink");
    this.root.style.colorScheme = this.ink === TONES.ink[0] ? "light" : "dark";
    this.figure.refresh();
  }

  close() {
    clearTimeout(this.prefetching);
    this.link.close();
    this.hall.close();
    this.figure.plotly?.purge(this.figure.axes);
  }
}

export { Stage };
