// One page of the app in one language. It holds a lesson, the lecture editor or the home page, and the navigation.
import { h } from "../dom.js";
import { Frontend } from "../frontend.js";
import { say, useLanguage } from "../i18n.js";
import { isShortcut } from "../keyboard.js";
import { Channel } from "../network/channel.js";
import { serverDownMessage, statusLine } from "../status-line.js";
import { Editor } from "../teaching/editor.js";
import { withLanguage } from "../urls.js";
import { homePage } from "./home.js";
import { languageMenu, navigationBar, nextPageLink } from "./navigation.js";

/** @import { Host } from "../frontend.js" */
/**
 * @typedef {object} Router Functions for going to another language or page.
 * @property {(code: string) => void} chooseLanguage
 * @property {(href: string) => void} openPage
 */

export class SitePage {
  /**
   * @param {Element} parent @param {Protocol.Site} site
   * @param {Omit<Host, "setup" | "kind">} host what connects the page to Python
   * @param {Router} router
   */
  constructor(parent, site, host, { chooseLanguage, openPage }) {
    const { setup, home, editor_setup: editorSetup, problem, shows_lesson: showsLesson } = site;
    useLanguage(setup);
    document.documentElement.lang = setup.language;
    this.site = site;
    this.openPage = openPage;
    const main = h("div");
    this.root = h(
      ".bv-site",
      (showsLesson || editorSetup) && navigationBar(site, () => this.channel.call("contents", {})),
      languageMenu(site, chooseLanguage),
      problem && h("p.bv-problem", { role: "alert" }, problem),
      home && homePage(home, setup),
      editorSetup && h("h1", say("Lectures")),
      main,
      showsLesson && nextPageLink(site),
    );
    parent.replaceChildren(this.root);
    this.frontend = showsLesson ? new Frontend(main, { ...host, setup, kind: "app" }) : null;
    this.editor = editorSetup ? new Editor(main, { ...host, setup }, editorSetup) : null;
    this.editor?.show();
    /** @type {Channel} */
    this.channel = this.frontend?.state.channel ?? this.editor?.channel ?? channelWithStatusLine(main, host.call);
    this.root.onpointerdown = this.root.onclick = (event) => this.followLink(event);
  }

  // Adds the language to a link, and follows it only if the server answers. Otherwise the next page would be blank.
  /** @param {MouseEvent} event */
  async followLink(event) {
    const anchor = event.target instanceof Element && event.target.closest("a");
    if (!anchor || anchor.origin !== location.origin) return;
    const href = withLanguage(anchor.href);
    anchor.href = href;
    if (event.type !== "click" || event.shiftKey || isShortcut(event)) return;
    event.preventDefault();
    if (!(await this.channel.serverAnswers())) return;
    const state = this.frontend?.state;
    const opensWithoutReload = anchor.matches(".bv-page-link");
    if (!opensWithoutReload) location.assign(href);
    // A pending change is applied first, because the next lesson may share that setting.
    else if (state?.page) state.whenUpToDate(() => this.openPage(href), { dropIfServerDown: true });
    else this.openPage(href);
  }

  close() {
    this.channel.close();
    this.frontend?.close();
  }
}

// Returns a connection to the server that reports outages by itself, for a page with no lesson or editor to do that.
/** @param {Element} parent @param {Host["call"]} call */
function channelWithStatusLine(parent, call) {
  const channel = new Channel(call);
  const status = statusLine();
  channel.onChange = () => status.show(channel.isServerDown ? serverDownMessage() : "");
  parent.append(status.element);
  return channel;
}
