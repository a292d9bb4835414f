/** The side panel, which shows one view at a time. */

import { byId, html, refill } from "../dom.js";

/** @import { Child } from "../dom.js" */

const KEPT = 4;

export class Panel {
  element = byId("panel", HTMLElement);
  #announcer = byId("announcer", HTMLElement);
  /**
   * The latest views, so that Back returns to the same place in a long list. On a phone it is
   * the whole page that scrolls.
   * @type {{key: string, view?: HTMLElement, scroll: number, pageScroll: number}[]}
   */
  #recent = [];
  #wasUsed = false;

  constructor() {
    this.element.addEventListener("input", () => {
      this.#wasUsed = true;
    });
  }

  /**
   * @param {string} key Views with the same key are taken to be the same; an empty one is not kept.
   * @param {Child[]} content
   * @param {boolean} isAskedFor Whether the visitor asked for the view itself, and is taken to it.
   */
  show(key, content, isAskedFor = false) {
    const [current] = this.#recent;
    if (current) [current.scroll, current.pageScroll] = [this.element.scrollTop, scrollY];
    const known = key && this.#recent.find((entry) => entry.key === key);
    const entry = known || { key, view: undefined, scroll: 0, pageScroll: 0 };
    // A control that was used no longer shows the state that its view was made for.
    if (current && current !== entry && this.#wasUsed) current.view = undefined;
    entry.view ??= html("div", { tabindex: -1 }, ...content);
    this.#recent = [entry, ...this.#recent.filter((other) => other !== entry)].slice(0, KEPT);
    if (entry.view.isConnected) return;
    this.#wasUsed = false;
    const hadFocus = this.element.matches(":focus-within");
    const isSameView = refill(this.element, entry.view);
    const place = isSameView && current ? current : entry;
    this.element.scrollTop = place.scroll;
    scrollTo(0, place.pageScroll);
    if (!isSameView && (hadFocus || (isAskedFor && !known))) {
      entry.view.focus({ preventScroll: true });
      if (isAskedFor && !known) this.element.scrollIntoView();
    }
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
