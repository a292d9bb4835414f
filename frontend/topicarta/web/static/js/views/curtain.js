/** What covers the map while there is none to show. */

import { byId, fill, html } from "../dom.js";
import { notice, unfilterLink } from "./parts.js";

/** @import { Child } from "../dom.js" */
/** @import { State } from "../state.js" */

const curtain = byId("curtain", HTMLElement);

export function isCovered() {
  return !curtain.hidden;
}

/** @param {Child} [content] Without any, the map is uncovered. */
export function cover(content) {
  fill(curtain, content).hidden = !content;
  byId("map", SVGSVGElement).classList.toggle("covered", Boolean(content));
}

/**
 * @param {string} message
 * @param {Child} action
 */
export function progress(message, action) {
  const mark = html("img", { class: "pulse", src: "static/icon.svg", alt: "", width: 56 });
  return html("div", { class: "notice", role: "status" }, mark, html("p", {}, message), action);
}

/**
 * @param {number} count The documents that pass the filters.
 * @param {State} state
 */
export function nothingToMap(count, state) {
  const title = count ? "These documents have no topic" : "No document passes the filters";
  return notice("filter", title, "Take one off above, or start again.", unfilterLink(state));
}
