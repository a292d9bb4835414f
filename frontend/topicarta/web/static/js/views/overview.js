/** The side panel for a whole map. */

import { UNPLACED } from "../atlas.js";
import { html, icon } from "../dom.js";
import { at, href } from "../state.js";
import { counted, number } from "../wording.js";
import { remapLink } from "./fresh.js";
import { sourceSection } from "./makeup.js";
import { actions, heading, regionList, section } from "./parts.js";

/** @import { Atlas } from "../atlas.js" */
/** @import { State } from "../state.js" */

function invitation() {
  const offer = html("strong", {}, "Drop a file or paste text");
  return html(
    "button",
    { class: "invitation", type: "button", "data-opens-upload": "" },
    icon("upload"),
    html("span", {}, offer, " to find its place on the map"),
  );
}

/**
 * @param {Atlas} atlas
 * @param {State} state
 */
export function overviewPanel(atlas, state) {
  const { size, unplaced, sources } = atlas.map.overview;
  const lower = atlas.regions.filter(({ path }) => path.length > 1);
  const subtopics = new Set(lower.map(({ topic }) => topic.id)).size;
  const tallies = sources
    .map(({ name, size }) => ({ name, count: size }))
    .filter(({ count }) => count)
    .sort((a, b) => b.count - a.count);
  const origin = sources.length === 1 ? sources[0].name : counted(sources.length, "source");
  const [isFresh, isFiltered] = [state.remaps.length > 0, state.filters.length > 0];
  const judge = html("a", { href: "assess" }, icon("pair"), "Help judge these topics");
  return [
    heading(
      isFiltered ? "Filtered" : isFresh ? "Fresh map" : origin,
      counted(size, "document"),
      size > 0 && `in ${counted(atlas.top.length, "topic")}`,
      subtopics > 0 && ` and ${counted(subtopics, "subtopic")}`,
      unplaced > 0 && " · ",
      unplaced > 0 &&
        html("a", { href: href(at(state, UNPLACED)) }, `${number(unplaced)} unplaced`),
    ),
    isFiltered ? actions(remapLink(state, size, "Map these afresh")) : !isFresh && invitation(),
    sourceSection(atlas, state, tallies),
    section("Topics", regionList(atlas.top, state, atlas.top.length)),
    subtopics > 0 && !isFresh && html("footer", {}, judge),
  ];
}
