// Fetching the lead slider's sweep before it is reached for, so that it moves at once, and works in an outage.

/** @import { Page } from "../figure/unpack.js" */
/** @import { Link } from "../link/link.js" */
/** @import { Controls } from "./controls.js" */

const QUIET_MS = 250; // without a change, before any sweep but the first is fetched
const ON_ANOTHER_SLIDER_MS = 2000; // a further wait, as its next move would put the sweep out of date

export class Prefetch {
  isFirst = true;
  timer = 0;

  /** @param {Link} link @param {Controls} controls @param {Promise<unknown>} drawn the first picture goes first */
  constructor(link, controls, drawn) {
    this.link = link;
    this.controls = controls;
    this.drawn = drawn;
  }

  /** @param {Page} page */
  schedule(page) {
    const { settled, sweeps } = this.link;
    const lead = page.controls.find((control) => control.lead);
    this.cancel();
    if (!lead || !settled || page.missing.length) return;
    if (sweeps.wanted?.name === lead.name || sweeps.has(page, lead.name)) return;
    this.timer = setTimeout(() => this.fetch(lead.name), this.isFirst ? 0 : QUIET_MS);
  }

  // Only one sweep is fetched at a time, and that of the slider in use goes first.
  /** @param {string} name */
  async fetch(name, hasWaited = false) {
    await this.drawn;
    const { settled, sweeps } = this.link;
    if (!settled) return;
    const slider = this.controls.sliderInUse();
    const isOnLead = Boolean(slider && this.controls.lead.contains(slider));
    if (slider && !isOnLead && (!hasWaited || sweeps.fetching)) {
      this.timer = setTimeout(() => this.fetch(name, true), ON_ANOTHER_SLIDER_MS);
      return;
    }
    this.isFirst = false;
    sweeps.want(name, !isOnLead);
  }

  cancel() {
    clearTimeout(this.timer);
  }
}
