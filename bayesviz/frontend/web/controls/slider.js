// A slider widget, with a box for typing an exact value, and an optional button that plays through its positions.
import { assign, button, h, setText } from "../dom.js";
import { say } from "../i18n.js";
import { isPlainNumber } from "../read-number.js";
import { onCommit, setValue } from "./fields.js";
import { delocalizeNumber, localizeNumber } from "./localize.js";

const PLAY_DURATION_MS = 5000;
const MIN_PLAY_STEP_MS = 110;

// A stop is one position of the slider. It is a pair of its value in the URL and its text on the page.
/** @param {Protocol.SliderWidget} widget @param {Setting} setting */
export function slider({ stops, unit, play }, setting) {
  let rangeMin = 0; // The range input has this value at the first stop.
  /** @type {typeof stops | null} */
  let stopsOnTrack = null;
  let isDragging = false;
  let playTimer = 0;
  const name = h("span");
  const range = h("input", { type: "range" });
  const box = h("input.exact", { type: "text", readOnly: !setting.state.hasServer, autocomplete: "off" });
  const playButton = button("▶", () => (playTimer ? pause() : start()), { className: "play", ariaLabel: say("Play") });
  // A sweep holds the pictures at all the stops, so that a drag need not wait for Python.
  const prefetchPictures = () => setting.state.sweeps.request(setting.name);

  function commitRange() {
    setting.set(stops[Number(range.value) - rangeMin][0], { moreToCome: true });
    prefetchPictures();
  }

  function pause() {
    if (!playTimer) return;
    clearInterval(playTimer);
    playTimer = 0;
    assign(playButton, { textContent: "▶", ariaLabel: say("Play") });
  }

  function start() {
    if (range.value === range.max) range.value = range.min;
    assign(playButton, { textContent: "❚❚", ariaLabel: say("Pause") });
    commitRange();
    playTimer = setInterval(advance, Math.max(MIN_PLAY_STEP_MS, PLAY_DURATION_MS / stops.length));
  }

  function advance() {
    if (range.value === range.max || !range.isConnected) return pause();
    range.stepUp();
    commitRange();
  }

  // A plain number is in the unit that the box shows, such as %. A fraction such as 1/3 is taken as it is.
  onCommit(box, (text) => setting.set(delocalizeNumber(isPlainNumber(text) ? text.trim() + unit : text)));
  range.oninput = () => {
    pause();
    commitRange();
  };
  range.onpointerenter = range.onfocus = prefetchPictures;
  range.onpointerdown = () => {
    isDragging = true;
    prefetchPictures();
  };
  range.onpointerup = range.onpointercancel = range.onblur = endDrag;

  function endDrag() {
    isDragging = false;
    setting.state.endGesture(); // A whole drag is one step for Undo.
  }

  // If the stops are consecutive whole numbers, the range input uses them as its values. Otherwise it counts from 0.
  /** @param {string} label */
  function layOutTrack(label) {
    const areCounts = stops.every(([value]) => /^\d+$/.test(value));
    const first = Number(stops[0][0]);
    rangeMin = areCounts && stops.every(([value], i) => Number(value) === first + i) ? first : 0;
    assign(range, { min: String(rangeMin), max: String(rangeMin + stops.length - 1), ariaLabel: label });
    assign(box, { ariaLabel: say("Exact value: {label}", { label }) });
    // The box has room for the longest value, so that it neither cuts off digits nor grows during a drag.
    box.style.minWidth = `${Math.max(...stops.map(([, text]) => text.length)) + 2}ch`;
    setText(name, label);
    stopsOnTrack = stops;
  }

  /** @param {string} value @param {Protocol.Control} control */
  function show(value, { label, widget }) {
    // A typed value becomes an extra stop. That stop stays during a drag, so that the track does not shift.
    const latestStops = widget.kind === "slider" ? widget.stops : [];
    if (!isDragging && !playTimer && latestStops.some(([each]) => each === value)) stops = latestStops;
    if (stops !== stopsOnTrack || label !== name.textContent) layOutTrack(label);
    const index = stops.findIndex(([each]) => each === value);
    if (index >= 0) assign(range, { value: String(rangeMin + index), ariaValueText: stops[index][1] });
    setValue(box, stops[index]?.[1] ?? localizeNumber(value));
  }

  return { element: h(".slider", name, box, play && playButton, range), show };
}
