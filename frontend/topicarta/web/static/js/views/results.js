/** The side panel for a search. */

import { fill, html } from "../dom.js";
import { likened } from "../operators.js";
import { at, href, queryOf } from "../state.js";
import { counted, matches, number, queryName, shorten } from "../wording.js";
import { remapLink } from "./fresh.js";
import { resultList } from "./listings.js";
import { makeup } from "./makeup.js";
import { actions, heading, notice, unfilterLink } from "./parts.js";
import { attempt } from "./toast.js";

/** @import { Atlas } from "../atlas.js" */
/** @import { SearchResult } from "../records.js" */
/** @import { State } from "../state.js" */

/** Whether the visitor has unfolded the makeup of a search, and so wants that of the next. */
let wantsMakeup = false;

/**
 * It is counted only on demand, so that typing stays quick.
 * @param {Atlas} atlas
 * @param {State} state
 */
function makeupOnDemand(atlas, state) {
  const content = html("div");
  const summary = html("summary", {}, "Sources and dates");
  const details = html("details", { class: "makeup" }, summary, content);
  details.addEventListener("toggle", () =>
    attempt(async () => {
      wantsMakeup = details.open;
      if (!details.open) return;
      const breakdown = await atlas.explorer.breakdown({ q: queryOf(state), within: state.path });
      fill(content, ...makeup(atlas, state, breakdown));
      if (!content.hasChildNodes()) fill(content, "They have one source, and no spread of dates.");
    }),
  );
  details.open = wantsMakeup;
  return details;
}

/**
 * @param {State} state
 * @param {Element | false} suggestion
 */
function nothingFound(state, suggestion) {
  const title = `Nothing matches ${queryName(queryOf(state))}`;
  if (state.filters.length) {
    return [
      notice("search", title, "The filters may be hiding it.", suggestion, unfilterLink(state)),
    ];
  }
  const advice = state.remaps.length
    ? "Only the documents of this fresh map were searched."
    : "Check the spelling, or try a broader word. Very common words are ignored.";
  return [notice("search", title, advice, suggestion)];
}

/**
 * @param {Atlas} atlas
 * @param {State} state
 * @param {SearchResult} result The matches within the region that the map shows.
 * @param {AbortSignal} signal
 */
export async function resultsPanel(atlas, state, result, signal) {
  const query = queryOf(state);
  const region = atlas.region(state.path);
  const everywhere = region ? await atlas.explorer.search(query, [], 0, signal) : result;
  const corrected = { href: href({ ...state, query: result.suggestion }), dir: "auto" };
  const link = html("a", corrected, shorten(result.suggestion, 80));
  const suggestion =
    result.suggestion !== "" && html("p", { class: "suggestion" }, "Did you mean ", link, "?");
  if (!everywhere.total) return nothingFound(state, suggestion);

  const kind = likened(query) ? `More ${queryName(query)}` : "Search";
  const top = at(state, []);
  const whole = html("a", { href: href(top) }, `${number(everywhere.total)} on the whole map`);
  if (!result.total) {
    const list = resultList(atlas, state, query, [], everywhere);
    return [heading(kind, "No matches here", "Showing the ", whole), suggestion, list];
  }
  const topicCount = result.regions.filter(({ path }) => path.length === 1).length;
  const spread = region
    ? ["in ", html("bdi", {}, region.topic.name), " · ", whole]
    : [topicCount > 0 && `in ${counted(topicCount, "topic")}`];
  const here = region ? state : top;
  return [
    heading(kind, matches(result.total), ...spread),
    suggestion,
    actions(remapLink(here, result.total, "Map these results")),
    makeupOnDemand(atlas, here),
    resultList(atlas, state, query, here.path, result),
  ];
}
