// One page of the app in one language: a stage, the lecture editor or the home page, with the ways to other pages.
import { h } from "../dom.js";
import { Channel } from "../link/channel.js";
import { Stage } from "../stage.js";
import { Editor } from "../teaching/editor.js";
import { say, useWords } from "../words.js";
import { homePage } from "./home.js";
import { languageMenu } from "./language-menu.js";
import { navigation, onward } from "./navigation.js";

/** @import { Host } from "../stage.js" */

export class SitePage {
  /**
   * @param {Element} parent @param {Protocol.Site} site @param {Omit<Host, "setup" | "can">} host
   * @param {(code: string) => void} chooseLanguage
   */
  constructor(parent, site, host, chooseLanguage) {
    const { setup, home, editing, problem, has_stage } = site;
    useWords(setup);
    document.documentElement.lang = setup.language;
    this.site = site;
    const main = h("div");
    this.root = h(
      ".bv-site",
      {},
      (has_stage || editing) && navigation(site, () => new Channel(host.call).call("contents", {})),
      languageMenu(site, chooseLanguage),
      problem && h("p.bv-problem", { role: "alert" }, problem),
      home && homePage(home, setup),
      editing && h("h1", {}, say("Lectures")),
      main,
      has_stage && onward(site),
    );
    parent.replaceChildren(this.root);
    this.stage = has_stage ? new Stage(main, { ...host, setup, can: { edit: true, share: true }, keys: window }) : null;
    this.editor = editing ? new Editor(main, { ...host, setup }, editing) : null;
    this.editor?.show();
  }

  close() {
    this.stage?.close();
    this.editor?.close();
  }
}
