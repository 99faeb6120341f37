// Draws the thumbnail on a lesson's or a slide's card: the lines and dots of one chart, without axes or labels.
import { h } from "../dom.js";
import { themeColours } from "./colours.js";
import { drawMark } from "./marks.js";
import { createRenderer } from "./renderers.js";
import { unpackFrame } from "./unpack.js";

const FONT_PX = 8;

/** @param {Element} card @param {string} packed the picture as Python serialised it @param {Protocol.Setup} setup */
export async function showThumbnail(card, packed, setup) {
  const [panel] = (await unpackFrame(packed)).panels;
  const canvas = h("canvas", { ariaHidden: "true" });
  card.replaceChildren(canvas);

  function draw() {
    const { x, y } = panel;
    const height = card.clientHeight;
    const width = Math.min(card.clientWidth, panel.square ? (height * (x.high - x.low)) / (y.high - y.low) : Infinity);
    const area = { left: 0, top: 0, width, height };
    const renderer = createRenderer(canvas, width, height);
    const context = { renderer, em: FONT_PX, colour: themeColours(canvas, setup), area, scale: 1 };
    for (const mark of panel.marks) if (mark.kind !== "Labels") drawMark(mark, context);
  }

  if (panel) new ResizeObserver(() => canvas.isConnected && draw()).observe(card);
}
