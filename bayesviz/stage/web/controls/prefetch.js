// Fetching the lead slider's sweep before it is reached for.
import { spelled } from "../link/values.js";

/** @import { Page } from "../figure/unpack.js" */
/** @import { Link } from "../link/link.js" */
/** @import { Controls } from "./controls.js" */

const QUIET = 250; // ms without a change before any sweep but the first is fetched

export class Prefetch {
  fetched = ""; // the other settings that the latest sweep was asked for with
  timer = 0;

  /** @param {Link} link @param {Controls} controls @param {Promise<unknown>} drawn the first picture goes first */
  constructor(link, controls, drawn) {
    this.link = link;
    this.controls = controls;
    this.drawn = drawn;
  }

  /** @param {Page} page */
  schedule({ controls, scope, missing }) {
    const lead = controls.find((control) => control.lead);
    this.cancel();
    if (!lead || !this.link.settled || missing.length) return;
    const others = scope + spelled(this.link.wanted, lead.name);
    if (others !== this.fetched) this.timer = setTimeout(() => this.fetch(lead.name, others), this.fetched ? QUIET : 0);
  }

  /** @param {string} name @param {string} others */
  async fetch(name, others) {
    await this.drawn;
    const slider = this.controls.sliderInUse();
    const onAnother = slider && !this.controls.lead.contains(slider);
    if (onAnother || !this.link.settled) return;
    this.fetched = others;
    this.link.sweeps.want(name, !slider);
  }

  cancel() {
    clearTimeout(this.timer);
  }
}
