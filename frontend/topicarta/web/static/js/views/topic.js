/** The side panel for one region, or for the documents that have none. */

import * as api from "../api.js";
import { counted, number } from "../wording.js";
import { endlessList } from "./listings.js";
import { chips, heading, regionList, section } from "./parts.js";

/** @import { Atlas } from "../atlas.js" */
/** @import { State } from "../state.js" */

/**
 * @param {Atlas} atlas
 * @param {State} state
 * @param {AbortSignal} signal
 */
export async function topicPanel(atlas, state, signal) {
  const first = await api.regionDocuments(state.path, "", 0, signal);
  const list = endlessList(atlas, state, first, (offset) =>
    api.regionDocuments(state.path, "", offset),
  );
  const region = atlas.region(state.path);
  if (!region) {
    const reason = "They have no words that the map knows, but a search still finds them.";
    return [heading("Unplaced", counted(first.total, "document"), reason), list];
  }

  const { topic, count, children } = region;
  const subtopics = children.map((child) => ({ region: child, figure: number(child.count) }));
  // Each row leads to this subtopic's other region, under the name of the parent there.
  const elsewhere = atlas
    .places(topic.id)
    .filter((place) => place !== region)
    .map((place) => ({
      region: { ...place, topic: atlas.trail(place.path)[topic.level - 1].topic },
      figure: number(place.count),
    }));
  return [
    heading(topic.level ? "Subtopic" : "Topic", topic.name, counted(count, "document")),
    section("Words", chips(topic.words.slice(0, 12))),
    section("Tags", chips(topic.tags.slice(0, 5))),
    section("Subtopics", regionList(subtopics, state)),
    section("Also under", regionList(elsewhere, state)),
    section("Typical documents", list),
  ];
}
