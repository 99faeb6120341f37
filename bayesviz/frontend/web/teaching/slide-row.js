// One slide's row in the lecture editor: its thumbnail, its title and notes, and the buttons that move or remove it.
// A slide's `link` is the URL of a lesson with its settings, or "" for a slide of text. On screen, a slide is called a
// “scene”.
import { field, fileInput } from "../controls/fields.js";
import { h, setText, singleClickButton } from "../dom.js";
import { showThumbnail } from "../figure/thumbnail.js";
import { say } from "../i18n.js";
import { editSlideUrl, ownSlideUrl } from "../urls.js";
import { slideBoxes } from "./slide-boxes.js";

/** @import { StoredSlide } from "../storage/stored-values.js" */
/** @import { NotePreviews } from "./slide-boxes.js" */
/**
 * @typedef {object} SlideActions
 * @property {(change: (slides: StoredSlide[], index: number) => StoredSlide[], boxName?: string) => void} edit
 *   changes the list; successive changes from the same text box are undone as one
 * @property {(file: File) => void} supplyFile uploads the data file that the slide needs
 * @property {() => void} insertAbove inserts a text-only slide
 */

// A `cover` is the server's summary of a slide: its lesson's name, its thumbnail, and any data files that are missing.
/**
 * @param {SlideActions} actions @param {NotePreviews} previews
 * @param {Protocol.LectureLimits} limits @param {Protocol.Setup} setup has the colours for the thumbnail
 */
export function slideRow({ edit, supplyFile, insertAbove }, previews, limits, setup) {
  const thumbnail = h(".bv-cover");
  const heading = h("h3");
  const textBoxes = slideBoxes(
    { title: say("Title"), note: say("Note"), speaker: say("Speaker notes") },
    previews,
    saveText,
  );
  const fileField = field(say("This scene was made from a file. Choose it again:"), fileInput(supplyFile));
  const disclosure = h("p.disclosure"); // How much of the visitor's data file an export reveals.
  const up = singleClickButton(say("Up"), () => move(-1));
  const down = singleClickButton(say("Down"), () => move(1));
  const remove = singleClickButton(say("Remove"), () => edit((slides, index) => slides.toSpliced(index, 1)));
  const insert = singleClickButton(say("Insert text above"), insertAbove);
  const showLink = h("a", say("Show"));
  const editLink = h("a", say("Change its numbers"));
  /** @type {Protocol.Cover | undefined} */
  let drawnCover;

  /** @param {Partial<StoredSlide>} typed */
  function saveText(typed) {
    edit((slides, index) => slides.with(index, { ...slides[index], ...typed }), Object.keys(typed)[0]);
  }

  /** @param {number} offset */
  function move(offset) {
    edit((slides, index) => slides.toSpliced(index, 1).toSpliced(index + offset, 0, slides[index]));
  }

  /** @param {StoredSlide} slide @param {number} number @param {number} count @param {Protocol.Cover} [cover] */
  function show(slide, number, count, cover) {
    const lesson = slide.link ? cover?.lesson : say("Text");
    setText(heading, lesson ? say("{number}. {lesson}", { number, lesson }) : `${number}.`);
    textBoxes.show(slide, limits);
    textBoxes.title.input.ariaLabel = say("Title of scene {number}", { number });
    textBoxes.note.input.ariaLabel = say("Note of scene {number}", { number });
    textBoxes.speaker.input.ariaLabel = say("Speaker notes of scene {number}", { number });
    up.disabled = number === 1;
    down.disabled = number === count;
    showLink.href = ownSlideUrl(number);
    editLink.href = editSlideUrl(number, slide.link);
    editLink.hidden = !slide.link;
    fileField.hidden = !cover?.missing.length;
    setText(disclosure, cover?.disclosure ?? "");
    thumbnail.classList.toggle("text-only", !slide.link);
    if (!slide.link) setText(thumbnail, slide.title);
    if (cover && cover !== drawnCover) showThumbnail(thumbnail, cover.frame, setup);
    drawnCover = cover;
  }

  const top = h(".top", heading, h(".chips", up, down, insert, remove, showLink, editLink));
  const form = h(".stack", top, ...textBoxes.elements, fileField, disclosure);
  return { element: h("li", thumbnail, form), title: textBoxes.title.input, show };
}
