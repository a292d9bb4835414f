/** The side panel for the whole collection. */

import { UNPLACED } from "../atlas.js";
import { html, icon } from "../dom.js";
import { at, HOME, href } from "../state.js";
import { counted, number } from "../wording.js";
import { heading, regionList, section } from "./parts.js";

/** @import { Atlas } from "../atlas.js" */

/** @param {Atlas} atlas */
export function overviewPanel(atlas) {
  const { size, unplaced, sources, topic_counts: levels } = atlas.map.overview;
  const subtopics = levels.slice(1).reduce((sum, count) => sum + count, 0);
  const rows = atlas.top.map((region) => ({ region, figure: number(region.count) }));
  const origins = sources.map(({ name, size }) =>
    html(
      "li",
      {},
      html("span", { class: "name" }, name),
      html("span", { class: "figure" }, number(size)),
    ),
  );
  return [
    heading(
      sources.length === 1 ? sources[0].name : counted(sources.length, "source"),
      counted(size, "document"),
      `in ${counted(levels[0] ?? 0, "topic")}`,
      subtopics > 0 && ` and ${counted(subtopics, "subtopic")}`,
      unplaced > 0 && " · ",
      unplaced > 0 && html("a", { href: href(at(HOME, UNPLACED)) }, `${number(unplaced)} unplaced`),
    ),
    html(
      "button",
      { class: "invitation", type: "button", "data-opens-upload": "" },
      icon("upload"),
      html(
        "span",
        {},
        html("strong", {}, "Drop a file or paste text"),
        " to find its place on the map",
      ),
    ),
    section("Topics", regionList(rows, HOME)),
    sources.length > 1 && section("Sources", html("ul", { class: "sources" }, ...origins)),
    subtopics > 0 &&
      html("footer", {}, html("a", { href: "assess" }, icon("pair"), "Help judge these topics")),
  ];
}
