/** The side panel for an uploaded text. */

import { html } from "../dom.js";
import { documentList } from "./listings.js";
import { chips, failure, heading, notice, section, shareSections, skeleton } from "./parts.js";

/** @import { Atlas } from "../atlas.js" */
/** @import { State } from "../state.js" */
/** @import { Upload } from "./upload.js" */

/**
 * @param {Atlas} atlas
 * @param {State} state
 * @param {Upload} upload
 */
export function analysisPanel(atlas, state, { name, analysis, error }) {
  const again = html(
    "button",
    { class: "button", type: "button", "data-opens-upload": "" },
    "Try another",
  );
  if (error) return [failure("This could not be read", error, again)];
  if (!analysis) return [heading("Your document", name, "Reading…"), skeleton()];
  if (!analysis.path.length) {
    const advice =
      "It has no words that this collection uses. Try a longer text, in the same language.";
    return [notice("upload", "This text has no place on the map", advice, again)];
  }
  return [
    heading("Your document", name),
    ...shareSections(atlas, analysis.topics, state),
    section("Suggested tags", chips(analysis.suggested_tags)),
    section("Similar documents", documentList(atlas, state, analysis.similar)),
  ];
}
