// Sharing a picture: its link, a QR code, and the figure as a file.
import { field } from "../controls/fields.js";
import { button, download, h } from "../dom.js";
import { say } from "../words.js";

/** @import { Figure } from "../figure/figure.js" */
/** @import { Page } from "../figure/unpack.js" */
/** @import { Link } from "../link/link.js" */
/** @import { Dialog } from "./dialog.js" */

/** @param {Dialog} dialog @param {Link} link @param {Page} page @param {Figure} figure */
export async function share(dialog, link, page, figure) {
  const shared = await link.run("share", { link: page.link, page: location.origin + location.pathname });
  const title = say("Share this exact picture");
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
  const svg = button(say("Save figure as SVG"), async () => download(`${page.lesson}.svg`, await figure.svg()));
  const png = button(say("Save figure as PNG"), async () => download(`${page.lesson}.png`, await figure.png()));
  const contents = h("ul.contents", { tabIndex: 0 }, ...shared.contents.map((line) => h("li", {}, line)));
  const words = h(
    ".stack",
    {},
    field(say("Link"), address),
    h(".chips", {}, copy, svg, png),
    ...shared.remarks.map((remark) => h("p", {}, remark)),
    shared.contents.length > 0 && h("div", {}, say("The link holds:"), contents),
    shared.figure && h("p", {}, shared.figure),
  );
  const code = shared.code && h("img", { src: shared.code, alt: say("QR code of the link") });
  dialog.open(title, h(".pair", {}, code, words));
}
