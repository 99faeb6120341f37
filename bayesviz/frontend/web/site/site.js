// One page of the app in one language: a frontend, the lecture editor or the home page, with the ways to other pages.
import { h } from "../dom.js";
import { Frontend } from "../frontend.js";
import { Channel } from "../link/channel.js";
import { withLanguage } from "../link/values.js";
import { Editor } from "../teaching/editor.js";
import { waitingLine } from "../waiting.js";
import { say, useWords } from "../words.js";
import { homePage } from "./home.js";
import { languageMenu } from "./language-menu.js";
import { navigation, onward } from "./navigation.js";

/** @import { Host } from "../frontend.js" */
/**
 * @typedef {object} Ways How the host leads elsewhere.
 * @property {(code: string) => void} chooseLanguage
 * @property {(address: string) => void} openPage
 */

export class SitePage {
  /** @param {Element} parent @param {Protocol.Site} site @param {Omit<Host, "setup" | "can">} host @param {Ways} ways */
  constructor(parent, site, host, { chooseLanguage, openPage }) {
    const { setup, home, editing, problem, has_frontend } = site;
    useWords(setup);
    document.documentElement.lang = setup.language;
    this.site = site;
    this.openPage = openPage;
    const main = h("div");
    this.root = h(
      ".bv-site",
      {},
      (has_frontend || editing) && navigation(site, () => this.channel.call("contents", {})),
      languageMenu(site, chooseLanguage),
      problem && h("p.bv-problem", { role: "alert" }, problem),
      home && homePage(home, setup),
      editing && h("h1", {}, say("Lectures")),
      main,
      has_frontend && onward(site),
    );
    parent.replaceChildren(this.root);
    this.frontend = has_frontend
      ? new Frontend(main, { ...host, setup, can: { edit: true, share: true }, keys: window })
      : null;
    this.editor = editing ? new Editor(main, { ...host, setup }, editing) : null;
    this.editor?.show();
    /** @type {Channel} */
    this.channel = this.frontend?.link ?? this.editor?.channel ?? channelWithNotice(main, host.call);
    this.root.onpointerdown = this.root.onclick = (event) => this.followLink(event);
  }

  // Links carry the language on. Without the server the next page would be blank, so this one then stays.
  /** @param {MouseEvent} event */
  async followLink(event) {
    const anchor = event.target instanceof Element && event.target.closest("a");
    if (!anchor || anchor.origin !== location.origin) return;
    const address = withLanguage(anchor.href);
    anchor.href = address;
    if (event.type !== "click" || event.ctrlKey || event.metaKey || event.shiftKey || event.altKey) return;
    event.preventDefault();
    if (!(await this.channel.serverAnswers())) return;
    const link = this.frontend?.link;
    if (!anchor.matches(".bv-page-link")) location.assign(address);
    // Another lesson may share a change that is on its way.
    else if (link?.page) link.whenPressed(() => this.openPage(address));
    else this.openPage(address);
  }

  close() {
    this.channel.close();
    this.frontend?.close();
    this.editor?.close();
  }
}

// For a page that has neither a frontend nor an editor to tell of an outage.
/** @param {Element} parent @param {Host["call"]} call */
function channelWithNotice(parent, call) {
  const channel = new Channel(call);
  const waiting = waitingLine(() => {});
  const notice = say("The server is not answering. The page will catch up when it is back.");
  channel.onChange = () => waiting.show(channel.lost ? notice : "", false);
  parent.append(waiting.element);
  return channel;
}
