/** What a set of documents is made of: its sources, and its dates. */

import { tint } from "../atlas.js";
import { html } from "../dom.js";
import { sourceColours } from "../sources.js";
import { filtered, go, href } from "../state.js";
import { number } from "../wording.js";
import { checkbox, folded, row, section } from "./parts.js";
import { timeline } from "./timeline.js";

/** @import { Atlas } from "../atlas.js" */
/** @import { Breakdown, Tally } from "../records.js" */
/** @import { State } from "../state.js" */

const SOURCES_SHOWN = 5;

/**
 * Each source is a link that filters by it.
 * @param {Atlas} atlas
 * @param {State} state
 * @param {Tally[]} sources
 */
export function sourceSection(atlas, state, sources) {
  const { overview } = atlas.map;
  if (overview.sources.length < 2 || !sources.length) return false;
  const colours = sourceColours(overview);
  const total = sources.reduce((sum, { count }) => sum + count, 0);
  const others = state.filters.filter(({ field }) => field !== "source");
  const rows = sources.map(({ name, count }) =>
    row({
      href: href(filtered(state, [...others, { field: "source", value: name }])),
      colour: state.bySource ? colours.get(name) : undefined,
      name,
      figure: number(count),
      share: count / total,
    }),
  );
  const colouring = checkbox("Colour the map by source", state.bySource, (bySource) =>
    go({ ...state, bySource }),
  );
  return section("Sources", html("div", {}, folded(rows, SOURCES_SHOWN), colouring));
}

/**
 * @param {Atlas} atlas
 * @param {State} state
 * @param {Breakdown} breakdown
 */
export function makeup(atlas, state, breakdown) {
  const chart = tint(timeline(breakdown.timeline, state, true), atlas.region(state.path)?.colour);
  return [sourceSection(atlas, state, breakdown.sources), section("Share over time", chart)];
}
