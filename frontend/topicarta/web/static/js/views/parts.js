/** Pieces that several views share. */

import { tint } from "../atlas.js";
import { button, html, icon } from "../dom.js";
import { at, filtered, href, searching } from "../state.js";
import { number, reason } from "../wording.js";

/** @import { Colour, Region } from "../atlas.js" */
/** @import { Child, IconName } from "../dom.js" */
/** @import { State } from "../state.js" */

/**
 * @param {string} eyebrow
 * @param {string} title
 * @param {Child[]} summary
 */
export function heading(eyebrow, title, ...summary) {
  return html(
    "header",
    {},
    html("p", { class: "eyebrow" }, eyebrow),
    html("h2", { dir: "auto" }, title),
    summary.some(Boolean) && html("p", { class: "summary" }, ...summary),
  );
}

/**
 * A titled part of a view, left out if it has nothing to show.
 * @param {string} title
 * @param {Element} content
 */
export function section(title, content) {
  const label = html("h3", { class: "eyebrow" }, title);
  return content.hasChildNodes() && html("section", { "aria-label": title }, label, content);
}

/** A row of buttons. @param {Child[]} buttons */
export function actions(...buttons) {
  return buttons.some(Boolean) && html("div", { class: "actions" }, ...buttons);
}

/**
 * Give a view that covers the selection a way to close it.
 * @param {State} state
 * @param {Element} header
 */
export function closable(state, header) {
  const attributes = { href: href({ ...state, panel: "" }), "aria-label": "Close" };
  header.append(html("a", { class: "icon-button corner", ...attributes }, icon("close")));
  return header;
}

/** @param {State} state */
export function unfilterLink(state) {
  return html("a", { class: "button", href: href(filtered(state, [])) }, "Remove the filters");
}

/**
 * @param {string} label
 * @param {boolean} isOn
 * @param {(isOn: boolean) => void} change
 * @param {string} name By which it keeps the focus when its view is made anew.
 */
export function checkbox(label, isOn, change, name = label) {
  const box = html("input", {
    type: "checkbox",
    checked: isOn ? "" : undefined,
    "data-control": name,
  });
  box.addEventListener("change", () => change(box.checked));
  const text = html("span", { class: "name" }, html("bdi", {}, label));
  return html("label", { class: "choice" }, box, text);
}

/**
 * Words or tags, each a link to its search.
 * @param {string[]} terms
 * @param {State} state
 */
export function chips(terms, state, queries = terms) {
  const links = terms.map((term, i) =>
    html("a", { href: href(searching(state, queries[i])), dir: "auto" }, term),
  );
  return html("ul", { class: "chips" }, ...links.map((link) => html("li", {}, link)));
}

/** @param {{colour: Colour | undefined} | undefined} owner */
export function swatch(owner) {
  return tint(html("span", { class: "swatch" }), owner?.colour);
}

/** @param {{href?: string, colour?: Colour, name: string, figure: string, share?: number}} entry */
export function row({ href, colour, name, figure, share }) {
  const link = html(
    "a",
    { class: "row", href },
    swatch({ colour }),
    html("span", { class: "name" }, html("bdi", {}, name)),
    html("span", { class: "figure" }, figure),
    share !== undefined && html("span", { class: "bar" }),
  );
  link.style.setProperty("--share", String(share ?? 0));
  return html("li", {}, tint(link, colour));
}

/**
 * A list whose items past the first few are shown on demand.
 * @param {Element[]} items
 * @param {number} shown
 */
export function folded(items, shown) {
  if (items.length <= shown + 1) return html("ul", {}, ...items);
  const summary = html("summary", {}, `${number(items.length - shown)} more`);
  const rest = html("details", {}, summary, html("ul", {}, ...items.slice(shown)));
  return html("div", {}, html("ul", {}, ...items.slice(0, shown)), rest);
}

/**
 * @param {Region[]} regions
 * @param {State} state
 */
export function regionList(regions, state, shown = 8) {
  const rows = regions.map(({ path, colour, topic, count }) =>
    row({ href: href(at(state, path)), colour, name: topic.name, figure: number(count) }),
  );
  return folded(rows, shown);
}

/**
 * An empty state, or a failure.
 * @param {IconName} symbol
 * @param {string} title
 * @param {string} advice
 * @param {Child[]} offers
 */
export function notice(symbol, title, advice, ...offers) {
  return html(
    "div",
    { class: "notice", role: symbol === "alert" ? "alert" : undefined },
    icon(symbol),
    html("h2", {}, title),
    html("p", {}, advice),
    ...offers,
  );
}

/**
 * @param {string} title
 * @param {unknown} error
 * @param {Child} action
 */
export function failure(title, error, action) {
  return notice("alert", title, reason(error), action);
}

/** @param {() => void} retry */
export function retryButton(retry) {
  return button({ class: "button" }, retry, "Try again");
}

/** Have the loading state say why it is taking long. */
export function explainWait() {
  document.querySelector(".pulse + p")?.replaceChildren("Waiting for Topicarta to start…");
}

/** Grey bars where text is about to be. */
export function skeleton() {
  const bars = Array.from({ length: 9 }, () => html("span"));
  return html("div", { class: "skeleton", role: "status", "aria-label": "Loading" }, ...bars);
}
