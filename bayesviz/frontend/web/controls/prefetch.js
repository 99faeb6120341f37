// Fetches the sweep (the pictures at all positions) of the lead (main) slider before the visitor touches that slider.
// The slider then responds at once, and keeps working if the server goes down.

/** @import { Page } from "../figure/unpack.js" */
/** @import { Link } from "../link/link.js" */
/** @import { Controls } from "./controls.js" */

// Every sweep but the first is fetched only after the settings have not changed for this long.
const IDLE_DELAY_MS = 250;
// While another slider is in use the wait is longer, because its next move would put the sweep out of date.
const OTHER_SLIDER_DELAY_MS = 2000;

export class Prefetch {
  isFirst = true;
  timer = 0;

  /** @param {Link} link @param {Controls} controls @param {Promise<unknown>} firstPicture resolves once it is drawn */
  constructor(link, controls, firstPicture) {
    this.link = link;
    this.controls = controls;
    this.firstPicture = firstPicture;
  }

  /** @param {Page} page */
  schedule(page) {
    const { settled, sweeps } = this.link;
    const lead = page.controls.find((control) => control.lead);
    this.cancel();
    // The link is `settled` once the server has answered every change. `missing` lists files still to be uploaded.
    if (!lead || !settled || page.missing.length) return;
    if (sweeps.wanted?.name === lead.name || sweeps.has(page, lead.name)) return;
    this.timer = setTimeout(() => this.fetch(lead.name), this.isFirst ? 0 : IDLE_DELAY_MS);
  }

  // Only one sweep is fetched at a time, and the slider that is in use has priority.
  /** @param {string} name */
  async fetch(name, hasWaited = false) {
    await this.firstPicture;
    const { settled, sweeps } = this.link;
    if (!settled) return;
    const slider = this.controls.sliderInUse();
    const isOnLead = Boolean(slider && this.controls.lead.contains(slider));
    if (slider && !isOnLead && (!hasWaited || sweeps.fetching)) {
      this.timer = setTimeout(() => this.fetch(name, true), OTHER_SLIDER_DELAY_MS);
      return;
    }
    this.isFirst = false;
    const mayBeSkipped = !isOnLead;
    sweeps.want(name, mayBeSkipped);
  }

  cancel() {
    clearTimeout(this.timer);
  }
}
