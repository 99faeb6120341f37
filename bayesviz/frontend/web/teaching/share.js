// Sharing a picture: its link, a QR code, and the figure as a file.
import { field, optionsOf } from "../controls/fields.js";
import { button, download, h } from "../dom.js";
import { withLanguage } from "../link/values.js";
import { say } from "../words.js";

/** @import { Figure } from "../figure/figure.js" */
/** @import { Page } from "../figure/unpack.js" */
/** @import { Link } from "../link/link.js" */
/** @import { Dialog } from "./dialog.js" */

// The whole figure or one of its panels, as a file.
/** @param {string} lesson @param {Figure} figure */
function saving(lesson, figure) {
  const { panels } = figure;
  const labels = panels.map(({ title }, i) =>
    title ? say("Panel {number}: {title}", { number: i + 1, title }) : say("Panel {number}", { number: i + 1 }),
  );
  const options = [say("The whole figure"), ...labels].map((label, i) => [String(i), label]);
  const part = h("select", {}, ...optionsOf(options));

  /** @param {"svg" | "png"} format */
  async function save(format) {
    const number = part.selectedIndex;
    const name = number ? `${lesson}-panel-${number}` : lesson;
    download(`${name}.${format}`, await figure[format](number ? number - 1 : undefined));
  }

  const svg = button(say("Save figure as SVG"), () => save("svg"));
  const png = button(say("Save figure as PNG"), () => save("png"));
  return h(".stack", {}, panels.length > 1 && field(say("Picture to save"), part), h(".chips", {}, svg, png));
}

/** @param {Dialog} dialog @param {Link} link @param {Page} page @param {Figure} figure */
export async function share(dialog, link, page, figure) {
  const written = { title: page.caption?.title ?? "", note: page.caption?.note ?? "" };
  const here = withLanguage(location.origin + location.pathname);
  const shared = await link.run("share", { link: page.link, page: here, ...written });
  const title = page.lesson ? say("Share this exact picture") : say("Share this scene");
  if ("problem" in shared) {
    if (!shared.stopped) dialog.open(title, h("p.problem", { role: "alert" }, shared.problem));
    return;
  }
  const address = h("input", { type: "text", readOnly: true, value: shared.address });
  const copy = button(say("Copy link"), () => {
    address.select();
    document.execCommand("copy"); // the Clipboard API is missing on plain http, as on a classroom's own network
    copy.textContent = say("Copied");
  });
  const contents = h("ul.contents", { tabIndex: 0 }, ...shared.contents.map((line) => h("li", {}, line)));
  const words = h(
    ".stack",
    {},
    field(say("Link"), address),
    h(".chips", {}, copy),
    ...shared.remarks.map((remark) => h("p", {}, remark)),
    shared.contents.length > 0 && h("div", {}, say("The link holds:"), contents),
    figure.panels.length > 0 && saving(page.lesson, figure),
    shared.figure && h("p", {}, shared.figure),
  );
  const code = shared.code && h("img", { src: shared.code, alt: say("QR code of the link") });
  dialog.open(title, h(".pair", {}, code, words));
}
