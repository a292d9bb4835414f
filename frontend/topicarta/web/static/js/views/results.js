/** The side panel for a search. */

import * as api from "../api.js";
import { html } from "../dom.js";
import { at, href } from "../state.js";
import { counted, matches, number, shorten } from "../wording.js";
import { endlessList } from "./listings.js";
import { heading, notice } from "./parts.js";

/** @import { Atlas } from "../atlas.js" */
/** @import { Path, SearchResult } from "../records.js" */
/** @import { State } from "../state.js" */

/**
 * @param {Atlas} atlas
 * @param {State} state
 * @param {SearchResult} result The matches within the region that the map shows.
 * @param {AbortSignal} signal
 */
export async function resultsPanel(atlas, state, result, signal) {
  const query = state.query.trim();
  const region = atlas.region(state.path);
  const everywhere = region ? await api.search(query, [], 0, signal) : result;
  if (!everywhere.total) {
    const advice = "Check the spelling, or try a broader word. Very common words are ignored.";
    return [notice("search", `Nothing matches “${shorten(query, 60)}”`, advice)];
  }

  /** @type {(found: SearchResult, within: Path) => Element} */
  const list = (found, within) =>
    endlessList(atlas, state, { total: found.total, documents: found.hits }, async (offset) => {
      const { total, hits } = await api.search(query, within, offset);
      return { total, documents: hits };
    });

  if (!region) {
    const topicCount = result.regions.filter(({ path }) => path.length === 1).length;
    const spread = topicCount > 0 && `in ${counted(topicCount, "topic")}`;
    return [heading("Search", matches(result.total), spread), list(result, [])];
  }
  const whole = html(
    "a",
    { href: href(at(state, [])) },
    `${number(everywhere.total)} on the whole map`,
  );
  return result.total
    ? [
        heading("Search", matches(result.total), `in ${region.topic.name} · `, whole),
        list(result, region.path),
      ]
    : [heading("Search", "No matches here", "Showing the ", whole), list(everywhere, [])];
}
