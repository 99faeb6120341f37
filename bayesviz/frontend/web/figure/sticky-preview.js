// A strip at the top of the screen that lets the visitor see the effect of controls that lie far below the figure.
// On a phone it repeats the headline and the most important panel. On any screen it repeats a notice, such as
// "this value was not applied", that is out of sight.
import { assign, h, showMessage } from "../dom.js";
import { Figure } from "./figure.js";

const MAX_SCREEN_HEIGHT_FRACTION = 0.32;

export class StickyPreview {
  message = h("p");
  marker = h(".marker"); // This lies on the main figure's first panel, to detect whether that panel is in view.
  /** @type {Set<Element>} */
  inView = new Set();
  observer = new IntersectionObserver((entries) => {
    for (const { target, isIntersecting } of entries) this.inView[isIntersecting ? "add" : "delete"](target);
    this.refresh();
  });

  /** @param {Figure} main @param {Element[]} controls @param {Element} notices */
  constructor(main, controls, notices) {
    this.main = main;
    this.controls = controls;
    this.notices = notices;
    this.figure = new Figure(main.plotlyPromise, main.setup);
    this.element = h(".sticky-preview", { hidden: true, inert: true }, this.message);
    main.element.append(this.marker);
    for (const each of [this.marker, notices, ...controls]) this.observer.observe(each);
  }

  /** @param {string} message @param {boolean} isError */
  showMessage(message, isError) {
    showMessage(this.message, message, isError);
    this.showIfNeeded();
  }

  get controlsInView() {
    return this.controls.some((each) => this.inView.has(each));
  }

  get needsPanel() {
    return this.main.isPhoneSized && !this.inView.has(this.marker) && this.controlsInView;
  }

  showIfNeeded() {
    const { notices } = this;
    const needsNotice = notices.hasChildNodes() && this.controlsInView && notices.getBoundingClientRect().bottom < 0;
    assign(this.element, { hidden: !this.needsPanel && !needsNotice });
  }

  refresh() {
    const { main, element } = this;
    const [first] = main.layouts;
    const markerTop = first ? first.viewport.top + first.viewport.height / 3 : 0;
    if (main.isPhoneSized) this.marker.style.top = `${markerTop}px`;
    this.showIfNeeded();
    // A detached figure is not drawn, which saves time.
    if (!this.needsPanel || !main.surface) return this.figure.element.remove();
    if (!this.figure.element.isConnected) element.append(this.figure.element);
    // A panel's `aspect` is its height over its width.
    const aspect =
      first && Math.min(first.panel.aspect, (MAX_SCREEN_HEIGHT_FRACTION * innerHeight) / main.surface.width);
    this.figure.show(first ? [{ ...first.panel, aspect, zoom: false }] : []);
  }

  close() {
    this.observer.disconnect();
    this.figure.close();
  }
}
