// Fetches the pictures at all positions of the main slider (its sweep) before the visitor touches that slider.
// The slider then responds at once, and keeps working if the server goes down.
import { leadSliderOf } from "../state/values.js";

/** @import { Controls } from "./controls.js" */

// Every sweep but the first is fetched only after the settings have not changed for this long.
const IDLE_DELAY_MS = 250;
// While another slider is in use the wait is longer, because its next move would put the sweep out of date.
const OTHER_SLIDER_DELAY_MS = 2000;

export class Prefetch {
  isFirst = true;
  timer = 0;

  /** @param {PageState} state @param {Controls} controls @param {Promise<unknown>} firstPictureDrawn */
  constructor(state, controls, firstPictureDrawn) {
    this.state = state;
    this.controls = controls;
    this.firstPictureDrawn = firstPictureDrawn;
  }

  /** @param {Page} page */
  schedule(page) {
    const { isUpToDate, sweeps } = this.state;
    const mainSlider = leadSliderOf(page);
    this.cancel();
    if (!mainSlider || !isUpToDate || page.missing.length) return; // `missing` lists files yet to be uploaded.
    if (sweeps.requested?.name === mainSlider.name || sweeps.has(page, mainSlider.name)) return;
    this.timer = setTimeout(() => this.fetch(mainSlider.name), this.isFirst ? 0 : IDLE_DELAY_MS);
  }

  // Only one sweep is fetched at a time, and the slider that is in use has priority.
  /** @param {string} name */
  async fetch(name, hasWaited = false) {
    await this.firstPictureDrawn;
    const { isUpToDate, sweeps } = this.state;
    if (!isUpToDate) return;
    const slider = this.controls.sliderInUse();
    const isOnMainSlider = Boolean(slider && this.controls.lead.contains(slider));
    if (slider && !isOnMainSlider && (!hasWaited || sweeps.fetching)) {
      this.timer = setTimeout(() => this.fetch(name, true), OTHER_SLIDER_DELAY_MS);
      return;
    }
    this.isFirst = false;
    sweeps.request(name, { prefetch: !isOnMainSlider });
  }

  cancel() {
    clearTimeout(this.timer);
  }
}
