/** The side panel, which shows one view at a time. */

import { byId, fill, html } from "../dom.js";

/** @import { Child } from "../dom.js" */

const KEPT = 4;

export class Panel {
  element = byId("panel", HTMLElement);
  #announcer = byId("announcer", HTMLElement);
  /**
   * The latest views, so that Back returns to the same place in a long list. On a phone it is
   * the whole page that scrolls.
   * @type {{key: string, view?: Element, scroll: number, pageScroll: number}[]}
   */
  #recent = [];

  /**
   * @param {string} key Views with the same key are taken to be the same; an empty one is not kept.
   * @param {Child[]} content
   */
  show(key, content) {
    const [current] = this.#recent;
    if (current) [current.scroll, current.pageScroll] = [this.element.scrollTop, scrollY];
    const known = key && this.#recent.find((entry) => entry.key === key);
    const entry = known || { key, view: undefined, scroll: 0, pageScroll: 0 };
    entry.view ??= html("div", {}, ...content);
    this.#recent = [entry, ...this.#recent.filter((other) => other !== entry)].slice(0, KEPT);
    if (entry.view.isConnected) return;
    fill(this.element, entry.view).scrollTop = entry.scroll;
    scrollTo(0, entry.pageScroll);
    this.#announcer.textContent = entry.view.querySelector("h2")?.textContent ?? "";
  }

  /** Have every view made anew when it is next shown, but at the same place. */
  outdate() {
    for (const entry of this.#recent) entry.view = undefined;
  }

  forget() {
    this.#recent = [];
  }
}
