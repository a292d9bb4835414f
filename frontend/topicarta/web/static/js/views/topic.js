/** The side panel for one region, or for the documents that have none. */

import { counted, number } from "../wording.js";
import { remapLink } from "./fresh.js";
import { endlessList } from "./listings.js";
import { makeup } from "./makeup.js";
import { actions, heading, regionList, section } from "./parts.js";
import { renamable } from "./renaming.js";
import { tagChips } from "./tags.js";
import { topicWords } from "./words.js";

/** @import { Atlas } from "../atlas.js" */
/** @import { State } from "../state.js" */

const [TAGS_SHOWN, RELATED_SHOWN] = [5, 3];

/**
 * @param {Atlas} atlas
 * @param {State} state
 * @param {AbortSignal} signal
 */
export async function topicPanel(atlas, state, signal) {
  const { explorer } = atlas;
  const region = atlas.region(state.path);
  const [first, view, breakdown] = await Promise.all([
    explorer.regionDocuments(state.path, "", 0, signal),
    region && explorer.topic(region.topic.id, signal),
    region && explorer.breakdown({ within: state.path }, signal),
  ]);
  const list = endlessList(atlas, state, first, (offset) =>
    explorer.regionDocuments(state.path, "", offset),
  );
  if (!region || !view || !breakdown) {
    const reason = "They have no words that the map knows, but a search still finds them.";
    return [heading("Unplaced", counted(first.total, "document"), reason), list];
  }

  const { topic, count, children } = region;
  // Each row leads to this subtopic's other region, under the name of the parent there.
  const elsewhere = atlas
    .places(topic.id)
    .filter((place) => place !== region)
    .map((place) => ({ ...place, topic: atlas.trail(place.path)[topic.level - 1].topic }));
  const related = view.related.flatMap(({ id }) => atlas.places(id).slice(0, 1));
  const total = topic.size > count && `, of ${number(topic.size)} under all its parents`;
  const kind = topic.level ? "Subtopic" : "Topic";
  const header = heading(kind, topic.name, counted(count, "document"), total);
  return [
    state.remaps.length ? header : renamable(header, topic),
    actions(remapLink(state, count, "Map this topic")),
    section("Words", topicWords(view.terms, state)),
    section("Tags", tagChips(topic.tags.slice(0, TAGS_SHOWN), state)),
    section("Subtopics", regionList(children, state)),
    section("Also under", regionList(elsewhere, state)),
    ...makeup(atlas, state, breakdown),
    section("Related topics", regionList(related, state, RELATED_SHOWN)),
    section("Typical documents", list),
  ];
}
