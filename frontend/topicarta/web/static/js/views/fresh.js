/** The ways into a fresh map and out of it. */

import { html, icon } from "../dom.js";
import { Explorer } from "../explorer.js";
import { href, origin, remapped } from "../state.js";
import { filterName, number, queryName } from "../wording.js";

/** @import { State } from "../state.js" */

/** The server's limits. */
const [MOST_DOCUMENTS, DEEPEST] = [20_000, 3];
/** Fewer documents are quicker to read than to map. */
const FEWEST_DOCUMENTS = 20;

/**
 * @param {State} state
 * @param {number} count The documents that it selects.
 * @param {string} label
 */
export function remapLink(state, count, label) {
  if (count < FEWEST_DOCUMENTS || state.remaps.length >= DEEPEST) return undefined;
  if (count > MOST_DOCUMENTS) {
    return html("small", {}, `Narrow these down to ${number(MOST_DOCUMENTS)} to map them afresh.`);
  }
  const title = "Find new topics in just these documents";
  return html("a", { class: "button", href: href(remapped(state)), title }, icon("map"), label);
}

/** @param {State} state */
export function wayBack(state) {
  const name = state.remaps.length > 1 ? "Back to the previous map" : "Back to the whole map";
  return html("a", { class: "button", href: href(origin(state)) }, icon("back"), name);
}

/**
 * What each of a state's fresh maps is of.
 * @param {State} state
 * @param {AbortSignal} signal
 */
export function freshNames(state, signal) {
  const names = state.remaps.map(async (_, depth) => {
    const { remaps, path, filters, query } = origin(state, depth);
    const id = path.at(-1);
    const topic = id && (await new Explorer({ remaps }).topic(id, signal)).name;
    const parts = [query && queryName(query), topic, ...filters.map(filterName)];
    return parts.filter(Boolean).join(" · ") || "all documents";
  });
  return Promise.all(names);
}
