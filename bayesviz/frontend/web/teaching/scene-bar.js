// What a lecture's scene offers once Present is left: the way back to the editor, and keeping what was changed.
import { h, once, setText } from "../dom.js";
import { myLecture } from "../link/storage.js";
import { say } from "../words.js";
import { storeLecture } from "./lecture.js";
import { queryOf, textOf } from "./scene-address.js";

/** @import { Page } from "../figure/unpack.js" */
/** @import { Link } from "../link/link.js" */
/** @import { Can } from "../frontend.js" */

export class SceneBar {
  back = h("a", { href: "lecture" });
  status = h("span", { role: "status" });
  number = 0; // of the scene in one's own lecture
  id = ""; // of that scene when it was opened, as another tab may move it
  shown = ""; // the link that the status is about

  /** @param {Link} link @param {Can} can */
  constructor(link, can) {
    this.can = can;
    this.updater = once(say("Update this scene"), () => link.whenSettled((page) => this.keep(page)));
    this.element = h(".scene-bar", { hidden: true }, this.back, this.updater, this.status);
  }

  /** @param {Page} page */
  update({ speaker_notes, values, link }) {
    const own = this.can.share && values.lecture === "own";
    const number = own ? Number(values.slide) : 0;
    if (number !== this.number || link !== this.shown) setText(this.status, "");
    if (number !== this.number) this.id = myLecture.read().scenes[number - 1]?.id ?? "";
    this.number = number;
    this.shown = link;
    this.element.hidden = !this.can.share || !speaker_notes || Boolean(values.present);
    this.updater.hidden = !own || !link;
    setText(this.back, own ? say("← Back to the editor") : say("← Back to the lectures"));
  }

  /** @param {Page} page */
  keep(page) {
    const { number } = this;
    const lecture = myLecture.read();
    const scene = lecture.scenes[number - 1];
    if (scene?.id !== this.id) {
      return setText(this.status, say("This scene was moved or removed in another tab, so it was not updated."));
    }
    const link = queryOf(scene.link).get("predict") === "1" ? predicting(page.link) : page.link;
    const scenes = lecture.scenes.with(number - 1, { ...scene, link });
    const warning = link === scene.link ? "" : storeLecture({ ...lecture, scenes });
    setText(this.status, warning || say("Scene {number} now opens with these settings.", { number }));
  }
}

// A scene's numbers can be changed only with its answer shown, yet it is to go on asking for a guess.
/** @param {string} link */
function predicting(link) {
  const query = queryOf(link);
  query.set("predict", "1");
  return `${link.split("?")[0]}?${textOf(query)}`;
}
