/** Tags as links to searches. */

import { WHOLE } from "../explorer.js";
import { writeFilters } from "../operators.js";
import { chips } from "./parts.js";

/** @import { State } from "../state.js" */

/** @param {string} value */
const tagged = (value) => writeFilters([{ field: "tag", value }]);

/**
 * @param {string[]} tags
 * @param {State} state
 */
export function tagChips(tags, state) {
  return chips(tags, state, tags.map(tagged));
}

/**
 * A suggestion that no document has as a tag is a key word, and is searched for as words.
 * @param {string[]} suggestions
 * @param {State} state
 * @param {AbortSignal} signal
 */
export async function suggestionChips(suggestions, state, signal) {
  const queries = suggestions.map(async (text) =>
    (await WHOLE.count(tagged(text), signal)) ? tagged(text) : text,
  );
  return chips(suggestions, state, await Promise.all(queries));
}
