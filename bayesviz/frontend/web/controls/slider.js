// A slider, with a box for an exact value and perhaps a button that plays it through.
import { assign, button, h, setText } from "../dom.js";
import { say } from "../words.js";
import { showIn, typedInto } from "./fields.js";
import { shownNumber, storedNumber } from "./spelling.js";

/** @import { Setting } from "./setting.js" */

const PLAY_STEP = 110; // ms
const DATE = /^\d{4}-\d\d-/;
const BARE_NUMBER = /^[\s+−-]*[\d.,][\d\s.,]*(e-?\d+\s*)?$/i;

/** @param {Protocol.SliderWidget} widget @param {Setting} setting @param {boolean} typable */
export function slider({ stops, unit, play }, setting, typable) {
  let offset = 0; // the range's own number for the first stop
  /** @type {typeof stops | null} Those that the track is laid out for. */
  let shownStops = null;
  let held = false;
  let playing = 0; // the timer
  const name = h("span");
  const range = h("input", { type: "range" });
  const exact = h("input.exact", { type: "text", readOnly: !typable, autocomplete: "off" });
  const player = button("▶", () => (playing ? pause() : start()), { className: "play", ariaLabel: say("Play") });

  function move() {
    setting.set(stops[Number(range.value) - offset][0], true);
    setting.reach();
  }

  function pause() {
    if (!playing) return;
    clearInterval(playing);
    playing = 0;
    Object.assign(player, { textContent: "▶", ariaLabel: say("Play") });
  }

  function start() {
    if (range.value === range.max) range.value = range.min;
    Object.assign(player, { textContent: "❚❚", ariaLabel: say("Pause") });
    move();
    playing = setInterval(advance, Math.max(PLAY_STEP, 5000 / stops.length));
  }

  function advance() {
    if (range.value === range.max || !range.isConnected) return pause();
    range.stepUp();
    move();
  }

  // A bare number is in the unit that the box shows. A fraction is what it says.
  typedInto(exact, (text) => setting.set(storedNumber(BARE_NUMBER.test(text) ? text.trim() + unit : text)));
  range.oninput = () => {
    pause();
    move();
  };
  range.onpointerenter = range.onfocus = () => setting.reach();
  range.onpointerdown = () => {
    held = true;
    setting.reach();
  };
  for (const ending of ["pointerup", "pointercancel", "blur"]) {
    range.addEventListener(ending, () => {
      held = false;
      setting.release();
    });
  }

  /** @param {string} label */
  function showTrack(label) {
    const counting = stops.every(([text], i) => Number(text) === Number(stops[0][0]) + i && /^\d+$/.test(text));
    offset = counting ? Number(stops[0][0]) : 0;
    assign(range, { min: String(offset), max: String(offset + stops.length - 1), ariaLabel: label });
    assign(exact, { ariaLabel: say("Exact value: {label}", { label }) });
    // The box has room for the longest count or date, so that it neither cuts off digits nor grows during a drag.
    const needsRoom = stops.every(([text]) => /^\d+$/.test(text)) || stops.some(([, text]) => DATE.test(text));
    exact.style.minWidth = needsRoom ? `${Math.max(...stops.map(([, text]) => text.length)) + 2}ch` : "";
    setText(name, label);
    shownStops = stops;
  }

  /** @param {string} value @param {Protocol.Control} latest */
  function show(value, { label, widget }) {
    // A typed value is an extra stop. It goes once the slider is let go, as the track must not shift under it.
    const offered = widget.kind === "slider" ? widget.stops : [];
    if (!held && !playing && offered.some(([text]) => text === value)) stops = offered;
    if (stops !== shownStops || label !== name.textContent) showTrack(label);
    const at = stops.findIndex(([text]) => text === value);
    if (at >= 0) assign(range, { value: String(offset + at), ariaValueText: stops[at][1] });
    showIn(exact, stops[at]?.[1] ?? shownNumber(value));
  }

  return { element: h(".slider", {}, name, exact, play && player, range), show };
}
