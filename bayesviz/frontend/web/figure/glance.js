// On a phone the controls lie below the picture. While they are in view, so is the panel that makes the point.
// On any screen, a notice that has been scrolled out of sight is repeated here.
import { assign, h, setText } from "../dom.js";
import { Figure } from "./figure.js";
import { NARROW } from "./layout.js";

/** @import { Plotly } from "./axes.js" */

const TALLEST = 0.32; // of the window's height

export class Glance {
  words = h("p");
  marker = h(".marker"); // lies on that panel in the picture itself
  /** @type {Set<Element>} */
  inView = new Set();
  observer = new IntersectionObserver((entries) => {
    for (const { target, isIntersecting } of entries) this.inView[isIntersecting ? "add" : "delete"](target);
    this.refresh();
  });

  /** @param {Figure} main @param {Element[]} controls @param {Element} notices @param {Promise<Plotly>} plotly */
  constructor(main, controls, notices, plotly) {
    this.main = main;
    this.controls = controls;
    this.notices = notices;
    this.figure = new Figure(plotly, main.setup);
    this.element = h(".glance", { hidden: true, inert: true }, this.words);
    main.element.append(this.marker);
    for (const each of [this.marker, notices, ...controls]) this.observer.observe(each);
  }

  /** @param {string} words @param {boolean} faulty */
  say(words, faulty) {
    setText(this.words, words);
    this.words.classList.toggle("problem", faulty);
    this.showIfNeeded();
  }

  get controlsInView() {
    return this.controls.some((each) => this.inView.has(each));
  }

  get needsPanel() {
    const width = this.main.surface?.width ?? NARROW;
    return width < NARROW && !this.inView.has(this.marker) && this.controlsInView;
  }

  showIfNeeded() {
    const { notices } = this;
    const missesNotice = notices.hasChildNodes() && this.controlsInView && notices.getBoundingClientRect().bottom < 0;
    assign(this.element, { hidden: !this.needsPanel && !missesNotice });
  }

  refresh() {
    const { main, element } = this;
    const width = main.surface?.width ?? NARROW;
    const [first] = main.places;
    if (width < NARROW) this.marker.style.top = `${first ? first.window.top + first.window.height / 3 : 0}px`;
    this.showIfNeeded();
    if (!this.needsPanel) return this.figure.element.remove(); // which also spares drawing it
    if (!this.figure.element.isConnected) element.append(this.figure.element);
    const aspect = first && Math.min(first.panel.aspect, (TALLEST * innerHeight) / width);
    this.figure.show(first ? [{ ...first.panel, aspect, zoom: false }] : []);
  }

  close() {
    this.observer.disconnect();
    this.figure.close();
  }
}
