// The Share dialog, with the page's link, a QR code, and buttons that save the figure as SVG or PNG.
import { field, optionElements } from "../controls/fields.js";
import { button, download, h } from "../dom.js";
import { toPng, toSvg } from "../figure/save-image.js";
import { say } from "../i18n.js";
import { withLanguage } from "../urls.js";

// Returns the controls that save the whole figure, or one of its panels, as a file.
/** @param {string} lesson @param {Figure} figure */
function saveFigureControls(lesson, figure) {
  const { panels } = figure;
  const labels = panels.map(({ title }, i) =>
    title ? say("Panel {number}: {title}", { number: i + 1, title }) : say("Panel {number}", { number: i + 1 }),
  );
  const options = [say("The whole figure"), ...labels].map((label, i) => [String(i), label]);
  const panelMenu = h("select", ...optionElements(options));

  /** @param {string} suffix @param {typeof toPng} convert */
  async function save(suffix, convert) {
    const number = panelMenu.selectedIndex; // 0 is the whole figure.
    const name = number ? `${lesson}-panel-${number}` : lesson;
    download(`${name}.${suffix}`, await convert(figure, number ? number - 1 : undefined));
  }

  const svg = button(say("Save figure as SVG"), () => save("svg", toSvg));
  const png = button(say("Save figure as PNG"), () => save("png", toPng));
  return h(".stack", panels.length > 1 && field(say("Picture to save"), panelMenu), h(".chips", svg, png));
}

/** @param {Dialog} dialog @param {PageState} state @param {Page} page @param {Figure} figure */
export async function openShareDialog(dialog, state, page, figure) {
  const caption = { title: page.caption?.title ?? "", note: page.caption?.note ?? "" };
  const pageUrl = withLanguage(location.origin + location.pathname);
  const shared = await state.channel.runTask("share", { link: page.link, page: pageUrl, ...caption });
  // A page without a lesson is a slide of text, which the app calls a scene.
  const title = page.lesson ? say("Share this exact picture") : say("Share this scene");
  if ("problem" in shared) {
    if (!shared.stopped) dialog.open(title, h("p.problem", { role: "alert" }, shared.problem));
    return;
  }
  const urlBox = h("input", { type: "text", readOnly: true, value: shared.url });
  const copy = button(say("Copy link"), () => {
    urlBox.select();
    document.execCommand("copy"); // The Clipboard API is missing over plain HTTP, as on a classroom's own network.
    copy.textContent = say("Copied");
  });
  const contents = h("ul.contents", { tabIndex: 0 }, ...shared.contents.map((line) => h("li", line)));
  const details = h(
    ".stack",
    field(say("Link"), urlBox),
    h(".chips", copy),
    ...shared.remarks.map((remark) => h("p", remark)),
    shared.contents.length > 0 && h("div", say("The link holds:"), contents),
    figure.panels.length > 0 && saveFigureControls(page.lesson, figure),
    shared.figure_disclosure && h("p", shared.figure_disclosure),
  );
  const qrCode = shared.qr_code && h("img", { src: shared.qr_code, alt: say("QR code of the link") });
  dialog.open(title, h(".pair", qrCode, details));
}
