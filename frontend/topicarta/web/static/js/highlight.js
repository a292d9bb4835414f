/** What a search or an upload lights up on the map. */

import { keyOf } from "./atlas.js";
import { matches, number, percent } from "./wording.js";

/** @import { Atlas } from "./atlas.js" */
/** @import { Analysis, Emphasis, SearchResult } from "./records.js" */

/**
 * @typedef {object} Highlight
 * @property {string} query What finds the documents that it counts; empty if it counts none.
 * @property {Emphasis[]} emphasis
 * @property {Map<string, number>} weights The same, by region key.
 * @property {(weight: number) => string} describe
 * @property {(weight: number) => string} abbreviate
 */

/** Smaller shares of a text are mostly noise. */
export const LEAST_SHARE = 0.04;

/** @param {Emphasis[]} emphasis */
function indexed(emphasis) {
  return { emphasis, weights: new Map(emphasis.map(({ path, weight }) => [keyOf(path), weight])) };
}

/**
 * @param {SearchResult} result
 * @param {string} query
 * @param {string} [word] What to call the documents, if not matches.
 * @returns {Highlight}
 */
export function highlightMatches({ regions }, query, word) {
  const emphasis = regions.map(({ path, count }) => ({ path, weight: count }));
  /** @type {(count: number) => string} */
  const describe = (count) => (word ? `${number(count)} ${word}` : matches(count));
  return { ...indexed(emphasis), query, describe, abbreviate: number };
}

/**
 * @param {Atlas} atlas
 * @param {Analysis} analysis
 * @returns {Highlight}
 */
export function highlightShares(atlas, { topics }) {
  const shares = new Map(topics.map(({ id, weight }) => [id, weight]));
  const emphasis = atlas.regions
    .filter(({ path }) => path.every((id) => (shares.get(id) ?? 0) >= LEAST_SHARE))
    .map(({ path, topic }) => ({ path, weight: shares.get(topic.id) ?? 0 }));
  return { ...indexed(emphasis), query: "", describe: percent, abbreviate: percent };
}
