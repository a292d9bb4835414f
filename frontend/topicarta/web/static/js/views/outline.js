/** The map's tree as an outline, with the keys of the ARIA tree pattern. */

import { keyOf } from "../atlas.js";
import { assign, byId, fill, html, icon } from "../dom.js";
import { readPath } from "../operators.js";
import { at, go, readState } from "../state.js";
import { number } from "../wording.js";
import { swatch } from "./parts.js";

/** @import { Atlas, Region } from "../atlas.js" */
/** @import { Highlight } from "../highlight.js" */
/** @import { State } from "../state.js" */

const TYPING_PAUSE = 700;
const ITEM = "[role=treeitem]";

/** @param {EventTarget | null | undefined} target */
function itemAround(target) {
  const item = target instanceof Element && target.closest(ITEM);
  return item instanceof HTMLElement ? item : undefined;
}

export class Outline {
  #sheet = byId("outline", HTMLElement);
  #tree = html("ul", { role: "tree", "aria-label": "Topics" });
  /** The keys of the regions that are unfolded. @type {Set<string>} */
  #open = new Set();
  #fresh = "";
  #typed = { text: "", time: 0 };

  constructor() {
    this.#tree.addEventListener("keydown", (event) => this.#press(event));
    this.#tree.addEventListener("click", ({ target }) => {
      const item = itemAround(target);
      if (!item) return;
      this.#rove(item).focus();
      const onArrow = target instanceof Element && target.closest(".arrow");
      if (onArrow && item.ariaExpanded) this.#unfold(item, item.ariaExpanded === "false");
      else this.#choose(item);
    });
  }

  hide() {
    fill(this.#sheet).hidden = true;
  }

  focus() {
    itemAround(this.#tree.querySelector("[tabindex='0']"))?.focus();
  }

  /**
   * During a search, only the topics with matches are listed.
   * @param {Atlas} atlas
   * @param {State} state
   * @param {Highlight | undefined} highlight
   */
  show(atlas, state, highlight) {
    if (this.#fresh !== state.remaps.join()) this.#open.clear();
    this.#fresh = state.remaps.join();
    for (const { path } of atlas.trail(state.path)) this.#open.add(keyOf(path));
    const focused = itemAround(document.activeElement)?.dataset.key;

    /** @type {(regions: Region[]) => Element[]} */
    const items = (regions) =>
      regions.flatMap((region) => {
        const key = keyOf(region.path);
        const weight = highlight?.weights.get(key);
        if (highlight?.weights.size && !weight) return [];
        const found = highlight && weight ? highlight.describe(weight) : "";
        const children = items(region.children);
        const attributes = {
          role: "treeitem",
          tabindex: -1,
          "data-key": key,
          "aria-selected": String(key === keyOf(state.path)),
          "aria-expanded": children.length ? String(this.#open.has(key)) : undefined,
        };
        const line = html(
          "div",
          {},
          html("span", { class: "arrow" }, children.length > 0 && icon("chevron")),
          swatch(region),
          html("span", { class: "name" }, html("bdi", {}, region.topic.name)),
          found && html("strong", {}, found),
          html("span", { class: "figure" }, number(region.count)),
          html("span", { class: "unseen" }, region.count > 1 ? "documents" : "document"),
        );
        const group = children.length > 0 && html("ul", { role: "group" }, ...children);
        return [html("li", attributes, line, group)];
      });

    fill(this.#tree, ...items(atlas.top));
    if (!this.#tree.isConnected) fill(this.#sheet, this.#tree).hidden = false;
    const visible = this.#visible();
    const stop = visible.find((item) => item.dataset.key === keyOf(state.path)) ?? visible.at(0);
    if (!stop) return;
    this.#rove(stop);
    if (focused) this.#reach(stop);
  }

  #visible() {
    const shown = this.#tree.querySelectorAll(`${ITEM}:not([aria-expanded=false] *)`);
    return /** @type {HTMLElement[]} */ ([...shown]);
  }

  /** Make an item the tree's one stop for Tab. @param {HTMLElement} item */
  #rove(item) {
    this.#tree.querySelector("[tabindex='0']")?.setAttribute("tabindex", "-1");
    assign(item, { tabindex: 0 });
    return item;
  }

  /** @param {HTMLElement | undefined} item */
  #reach(item) {
    if (!item) return;
    this.#rove(item).focus({ preventScroll: true });
    item.firstElementChild?.scrollIntoView({ block: "nearest" });
  }

  /**
   * @param {HTMLElement} item
   * @param {boolean} isOpen
   */
  #unfold(item, isOpen) {
    item.ariaExpanded = String(isOpen);
    this.#open[isOpen ? "add" : "delete"](item.dataset.key ?? "");
  }

  /** @param {HTMLElement} item */
  #choose(item) {
    go(at(readState(), readPath(item.dataset.key ?? "")));
  }

  /** @param {KeyboardEvent} event */
  #press(event) {
    const item = itemAround(event.target);
    if (!item || event.altKey || event.ctrlKey || event.metaKey) return;
    const visible = this.#visible();
    const place = visible.indexOf(item);
    const [isOpen, isShut] = [item.ariaExpanded === "true", item.ariaExpanded === "false"];
    /** @type {Record<string, () => unknown>} */
    const keys = {
      ArrowDown: () => this.#reach(visible[place + 1]),
      ArrowUp: () => this.#reach(visible[place - 1]),
      ArrowRight: () => (isShut ? this.#unfold(item, true) : isOpen && keys.ArrowDown()),
      ArrowLeft: () =>
        isOpen ? this.#unfold(item, false) : this.#reach(itemAround(item.parentElement)),
      Home: () => this.#reach(visible.at(0)),
      End: () => this.#reach(visible.at(-1)),
      Enter: () => this.#choose(item),
      " ": () => this.#choose(item),
    };
    if (event.key in keys) keys[event.key]();
    else if (/^[\p{L}\p{N}]$/u.test(event.key)) this.#seek(event, visible, place);
    else return;
    event.preventDefault();
  }

  /**
   * Go to the next topic whose name starts with what is being typed.
   * @param {KeyboardEvent} event
   * @param {HTMLElement[]} visible
   * @param {number} place
   */
  #seek({ key, timeStamp: time }, visible, place) {
    const before = time - this.#typed.time < TYPING_PAUSE ? this.#typed.text : "";
    const text = before + key.toLowerCase();
    this.#typed = { text, time };
    const start = before ? place : place + 1;
    const ahead = [...visible.slice(start), ...visible.slice(0, start)];
    this.#reach(ahead.find((item) => item.textContent?.toLowerCase().startsWith(text)));
  }
}
