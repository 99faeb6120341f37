// Clicking and painting on the picture, by mouse, touch or keyboard.
import { button, clamp, h, setText } from "./dom.js";

const GRAB = 18; // px within which a point is picked up
const SPRAY = 22; // px between the points of one stroke

class Pointer {
  element = h(".chips.brushes", { role: "group", "aria-label": "What a click on the picture does" });
  tool = "explain";
  hint = h("span.hint", { role: "status" });

  // `hands` gives the named control's current text, and sets it.
  constructor(figure, hands) {
    Object.assign(this, { figure, hands });
    const { canvas } = figure;
    canvas.onpointerdown = (event) => {
      if (this.tool === "explain" || event.button) return;
      canvas.setPointerCapture(event.pointerId);
      this.press(this.spot(event));
    };
    canvas.onpointermove = (event) => this.gesture && this.drag(this.spot(event, this.gesture.place));
    canvas.onpointerup = canvas.onpointercancel = () => this.release();
    canvas.onclick = (event) => this.tool === "explain" && this.press(this.spot(event));
    canvas.onkeydown = (event) => this.key(event);
    canvas.onblur = () => this.echo([]);
  }

  update(controls) {
    [this.point, this.paint] = ["point", "paint"].map((kind) => controls.find((control) => control.kind === kind));
    const tools = this.paint
      ? [
          ["explain", this.point ? "Explain" : "Look"],
          ...this.paint.brushes.map((name, i) => [String(i), `+ ${name}`]),
          ["m", "Move"],
          ["e", "Erase"],
        ]
      : [];
    const { canvas } = this.figure;
    if (this.point || this.paint) canvas.tabIndex = 0;
    else canvas.removeAttribute("tabindex");
    if (this.tools === `${Boolean(this.point)} ${tools}`) return;
    this.tools = `${Boolean(this.point)} ${tools}`;
    this.buttons = tools.map(([value, label]) => button(label, () => this.choose(value), { value }));
    const clear = button("Clear", () => this.write([]));
    this.element.replaceChildren(
      ...this.buttons,
      ...(this.paint ? [clear] : []),
      ...(this.point || this.paint ? [this.hint] : []),
    );
    this.choose("explain");
  }

  choose(tool) {
    this.tool = tool;
    setText(this.hint, tool === "explain" && this.point ? "Click the map for the reason." : "");
    this.buttons.forEach((each) => (each.ariaPressed = each.value === tool));
    this.figure.canvas.style.touchAction = tool === "explain" ? "" : "none";
    this.figure.canvas.style.cursor = this.point || tool !== "explain" ? (tool === "m" ? "grab" : "crosshair") : "";
  }

  // A place on a panel that takes the pointer, as shares of that panel.
  spot({ offsetX, offsetY }, within) {
    const at = ({ area }) => ({ x: (offsetX - area.left) / area.width, y: 1 - (offsetY - area.top) / area.height });
    const inside = ({ x, y }) => x >= 0 && x <= 1 && y >= 0 && y <= 1;
    const place = within ?? this.figure.places.find((each) => each.panel.pointer && inside(at(each)));
    return place && { place, x: clamp(at(place).x, 0, 1), y: clamp(at(place).y, 0, 1) };
  }

  strokes() {
    return this.hands(this.paint).value().split("~").filter(Boolean);
  }

  write(strokes, moving) {
    this.hands(this.paint).set(strokes.join("~"), moving);
  }

  // Whether the painting can take one more stroke of this tool. If not, the hint says so.
  hasRoom(strokes) {
    const { most } = this.paint;
    const adding = /\d/.test(this.tool);
    const full = strokes.length >= most || (adding && strokes.filter((each) => /^\d/.test(each)).length >= most / 2);
    const limit =
      strokes.length >= most ? `${most} changes. Undo or clear some.` : `${most / 2} points. Erase some first.`;
    setText(this.hint, full ? `A painting holds ${limit}` : "");
    return !full;
  }

  press(spot) {
    if (!spot) return;
    if (this.tool === "explain")
      return this.point && this.hands(this.point).set(coordinates(spot), false, spot.place.panel.clicked);
    this.gesture = { place: spot.place, from: nearestDot(spot), erased: new Set(), before: this.strokes() };
    if (this.tool !== "m") this.drag(spot);
  }

  drag(spot) {
    const { gesture, tool } = this;
    const strokes = tool === "m" ? gesture.before : this.strokes();
    if (!this.hasRoom(strokes)) return;
    if (tool === "m") {
      if (gesture.from) this.write([...strokes, `m_${coordinates(gesture.from)}_${coordinates(spot)}`], true);
    } else if (tool === "e") {
      const dot = nearestDot(spot);
      if (!dot || gesture.erased.has(coordinates(dot))) return;
      gesture.erased.add(coordinates(dot));
      this.write([...strokes, `e_${coordinates(dot)}`], true);
    } else if (!gesture.last || pixelsApart(gesture.last, spot) > SPRAY) {
      gesture.last = spot;
      this.echo([...this.figure.extras, dotAt(spot, { tone: `class${tool}`, shape: SHAPES[tool], size: 0.62 })]);
      this.write([...strokes, `${tool}_${coordinates(spot)}`], true);
    }
  }

  release() {
    if (!this.gesture) return;
    this.gesture = null;
    if (this.paint) this.hands(this.paint).rest();
  }

  // Arrow keys move a ring and Enter acts there. To move a point, Enter picks it up and puts it down.
  key(event) {
    const place = this.figure.places.find(({ panel }) => panel.pointer);
    const step = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, 1], ArrowDown: [0, -1], Enter: [0, 0] }[
      event.key
    ];
    if (!place || !step) return;
    event.preventDefault();
    const { x = 0.5, y = 0.5 } = this.ring ?? {};
    this.ring = { place, x: clamp(x + step[0] / 50, 0, 1), y: clamp(y + step[1] / 50, 0, 1) };
    this.echo([dotAt(this.ring, { tone: "ink", shape: "circle", size: 1.6, hollow: true })]);
    if (event.key !== "Enter") return this.gesture && this.drag(this.ring);
    if (this.gesture) return this.release();
    this.press(this.ring);
    if (this.tool !== "m") this.release();
  }

  echo(marks) {
    if (!marks.length && !this.figure.extras.length) return;
    this.figure.extras = marks;
    this.figure.repaint();
  }

  // Python's picture now holds the painted points, so their stand-ins can go.
  settle() {
    this.figure.extras = this.figure.extras.filter((mark) => mark.hollow);
  }
}

const dotAt = ({ x, y }, style) => ({ kind: "Dots", x: [x], y: [y], opacity: 1, ...style });
const pixelsApart = (a, b) => Math.hypot((a.x - b.x) * a.place.area.width, (a.y - b.y) * a.place.area.height);

function nearestDot(spot) {
  let [best, distance] = [null, GRAB];
  for (const mark of spot.place.panel.marks.filter(({ movable }) => movable)) {
    mark.x.forEach((x, i) => {
      const dot = { place: spot.place, x, y: mark.y[i] };
      if (pixelsApart(spot, dot) < distance) [best, distance] = [dot, pixelsApart(spot, dot)];
    });
  }
  return best;
}

// In the data's own units, to about a pixel.
function coordinates(spot) {
  const along = ({ low, high }, share) =>
    Number((low + share * (high - low)).toFixed(clamp(Math.ceil(3 - Math.log10(high - low)), 0, 50)));
  return `${along(spot.place.panel.x, spot.x)}_${along(spot.place.panel.y, spot.y)}`;
}

export { Pointer };
