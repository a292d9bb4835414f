/** The topics of one text. Each has a bar of its own, since memberships need not sum to 1. */

import { LEAST_SHARE } from "../highlight.js";
import { at, href } from "../state.js";
import { percent } from "../wording.js";
import { folded, row, section } from "./parts.js";

/** @import { Atlas } from "../atlas.js" */
/** @import { Analysis } from "../records.js" */
/** @import { State } from "../state.js" */

const SHOWN = 4;

/**
 * The region of a topic that suits a text best: one under a topic that the text has too.
 * @param {Atlas} atlas
 * @param {Analysis} text
 * @param {number} id
 */
export function placeFor(atlas, { topics }, id) {
  const held = new Set(topics.filter(({ weight }) => weight >= LEAST_SHARE).map((t) => t.id));
  const places = atlas.places(id);
  return places.find(({ path }) => held.has(path[0])) ?? places.at(0);
}

/**
 * Those of the top level and of the lowest. Among equals, the text's own place comes first.
 * @param {Atlas} atlas
 * @param {Analysis} text
 * @param {State} state
 */
export function shareSections(atlas, text, state) {
  /** @type {(topic: {id: number, weight: number}) => number} */
  const rank = ({ id, weight }) => Math.round(100 * weight) + (text.path.includes(id) ? 0.5 : 0);
  /** @type {(level: number) => Element} */
  const list = (level) => {
    const rows = text.topics
      .filter(({ id, weight }) => weight >= LEAST_SHARE && atlas.topic(id)?.level === level)
      .sort((a, b) => rank(b) - rank(a))
      .map(({ id, weight }) => {
        const region = placeFor(atlas, text, id);
        return row({
          href: region && href(at(state, region.path)),
          colour: region?.colour,
          name: atlas.topic(id)?.name ?? "",
          figure: percent(weight),
          share: weight,
        });
      });
    return folded(rows, SHOWN);
  };
  const lowest = atlas.map.overview.topic_counts.length - 1;
  return [section("Topics", list(0)), lowest > 0 && section("Subtopics", list(lowest))];
}
