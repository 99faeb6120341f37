// The picture: Plotly draws the axes, which seldom change, and a canvas over them takes the marks of each frame.
import { h } from "./dom.js";
import { NARROW, emFor, placeAll, plotlyFigure, tickChanges } from "./layout.js";
import { drawMark, fitted, ghostOf, swatch } from "./marks.js";
import { CanvasPen, SvgPen } from "./pens.js";
import { unpackOne } from "./unpack.js";

// A saved figure cannot reach the page's font, so it is laid out anew in one that every computer has.
const SAVED_FONT = "Arial, Helvetica, 'Liberation Sans', sans-serif";

// Colours follow the page: light text means a dark theme.
function coloursAt(element) {
  const dark = Number(getComputedStyle(element).color.match(/\d+/g)?.[1]) > 128;
  return (tone) => TONES[tone][Number(dark)];
}

function penFor(canvas, width, height) {
  Object.assign(canvas, { width: Math.round(width * devicePixelRatio), height: Math.round(height * devicePixelRatio) });
  Object.assign(canvas.style, { width: `${width}px`, height: `${height}px` });
  const context = canvas.getContext("2d");
  context.scale(devicePixelRatio, devicePixelRatio);
  return new CanvasPen(context, getComputedStyle(canvas).fontFamily, devicePixelRatio);
}

const sameAxes = (a, b) =>
  a && ["x", "y"].every((name) => a[name].low === b[name].low && a[name].high === b[name].high);

class Figure {
  axes = h(".axes", { "aria-hidden": "true" });
  canvas = h("canvas", { role: "img" });
  element = h(".figure", {}, this.axes, this.canvas);
  panels = [];
  ghosts = [];
  extras = []; // marks of the hand, drawn on the panels that take the pointer
  places = [];

  constructor(plotly) {
    this.ready = plotly.then((loaded) => {
      this.plotly = loaded;
      this.refresh();
    });
    new ResizeObserver(() => this.refresh()).observe(this.element);
    document.fonts.ready.then(() => this.refresh());
  }

  // After a change of size, theme or font.
  refresh() {
    this.size = null;
    this.show(this.panels);
  }

  resize(width, height) {
    this.size = { width, height };
    this.element.style.minHeight = width < NARROW ? `${height}px` : "";
    this.on = { pen: penFor(this.canvas, width, height), em: emFor(width, height), colour: coloursAt(this.element) };
  }

  show(panels) {
    this.panels = panels;
    if (!this.element.isConnected) return;
    if (!this.size) this.resize(this.element.clientWidth, this.element.clientHeight);
    const { width } = this.size;
    if (!width) return;
    this.places = placeAll(panels, width, this.size.height, this.on.em, this.on.pen);
    const height = this.heightFor(this.places);
    if (height !== this.size.height) this.resize(width, height);
    if (this.plotly) this.drawAxes(plotlyFigure(this.places, width, height, this.on));
    this.repaint();
  }

  // On a phone the panels decide the height.
  heightFor(places) {
    return (this.size.width < NARROW ? places.at(-1)?.end : this.size.height) || 10;
  }

  // New ticks alone are far quicker than a new plot.
  drawAxes(figure) {
    const [before, after] = [this.drawn, (this.drawn = structuredClone(figure.layout))];
    const changes = before && tickChanges(before, after);
    if (!changes) this.plotly.react(this.axes, figure);
    else if (changes.length) this.plotly.relayout(this.axes, Object.fromEntries(structuredClone(changes)));
  }

  repaint() {
    this.on.pen.context.clearRect(0, 0, this.size.width, this.size.height);
    this.paint(this.on.pen, this.places);
  }

  paint(pen, places) {
    const { em, colour } = this.on;
    places.forEach(({ panel, area, legend, heading }, i) => {
      const on = { pen, em, colour, area, scale: panel.scale };
      const ghosts = sameAxes(this.ghosts[i], panel) ? this.ghosts[i].marks.map(ghostOf).filter(Boolean) : [];
      const marks = [...panel.marks, ...ghosts, ...(panel.pointer ? this.extras : [])];
      const margin = { left: area.left - 2, top: area.top - 2, width: area.width + 4, height: area.height + 4 };
      pen.clipped(margin, () => marks.forEach((mark) => drawMark(mark, on)));
      const write = (text, x, y, style, room) => {
        const [short, smaller] = fitted(pen, text, { ...style, fill: colour("ink") }, room);
        pen.text(short, heading.left + x, heading.top + y, smaller);
      };
      write(panel.title, 0, 0.8 * em, { size: 1.1 * em, bold: true }, heading.width - 0.3 * em);
      for (const { mark, x, row } of legend) {
        const y = em * (1.7 * Boolean(panel.title) + 1.25 * row);
        drawMark(swatch(mark), {
          ...on,
          area: { left: heading.left + x, top: heading.top + y, width: 1.2 * em, height: em },
        });
        write(mark.name, x + 1.45 * em, y + 0.55 * em, { size: 0.9 * em }, 11 * em);
      }
    });
  }

  async svg() {
    const pen = new SvgPen(new CanvasPen(h("canvas").getContext("2d"), SAVED_FONT, 1));
    const { width } = this.size;
    const places = placeAll(this.panels, width, this.size.height, this.on.em, pen);
    const height = this.heightFor(places);
    this.paint(pen, places);
    const figure = plotlyFigure(places, width, height, { ...this.on, pen });
    const axes = await this.plotly.toImage(figure, { format: "svg", width, height, imageDataOnly: true });
    const paper = `<rect width="100%" height="100%" fill="${this.on.colour("paper")}"/>`;
    return new Blob(
      [
        `<svg xmlns="http://www.w3.org/2000/svg" width="${width}" height="${height}" viewBox="0 0 ${width} ${height}">`,
        paper,
        axes,
        ...pen.parts,
        "</svg>",
      ],
      { type: "image/svg+xml" },
    );
  }

  async png() {
    const image = h("img", { src: URL.createObjectURL(await this.svg()) });
    await image.decode();
    const canvas = h("canvas", { width: 2 * image.width, height: 2 * image.height });
    canvas.getContext("2d").drawImage(image, 0, 0, canvas.width, canvas.height);
    URL.revokeObjectURL(image.src);
    return new Promise((resolve) => canvas.toBlob(resolve));
  }
}

function drawCover(canvas, panel) {
  const { clientWidth, clientHeight: height } = canvas.parentElement;
  const width = panel.square
    ? Math.min(clientWidth, (height * (panel.x.high - panel.x.low)) / (panel.y.high - panel.y.low))
    : clientWidth;
  const on = {
    pen: penFor(canvas, width, height),
    em: 8,
    colour: coloursAt(canvas),
    area: { left: 0, top: 0, width, height },
  };
  for (const mark of panel.marks) if (mark.kind !== "Labels") drawMark(mark, on);
}

// Fill a card with the marks of a packed frame's one panel.
async function coverOf(card, packed) {
  const [panel] = (await unpackOne(packed)).panels;
  const canvas = h("canvas", { "aria-hidden": "true" });
  card.replaceChildren(canvas);
  if (panel) new ResizeObserver(() => canvas.isConnected && drawCover(canvas, panel)).observe(card);
}

export { Figure, coloursAt, coverOf };
