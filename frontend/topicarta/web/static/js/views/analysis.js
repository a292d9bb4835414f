/** The side panel for an uploaded text. */

import { html, icon } from "../dom.js";
import { href, UPLOADED } from "../state.js";
import { documentList } from "./listings.js";
import { actions, failure, heading, notice, section, skeleton } from "./parts.js";
import { shareSections } from "./shares.js";
import { suggestionChips } from "./tags.js";

/** @import { Atlas } from "../atlas.js" */
/** @import { State } from "../state.js" */
/** @import { Upload } from "./upload.js" */

/**
 * @param {Atlas} atlas
 * @param {State} state
 * @param {Upload} upload
 * @param {AbortSignal} signal
 */
export async function analysisPanel(atlas, state, { name, analysis, error }, signal) {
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
  const reading = { class: "button", href: href({ ...state, document: UPLOADED }) };
  return [
    heading("Your document", name),
    actions(html("a", reading, icon("outline"), "See its passages by topic")),
    ...shareSections(atlas, analysis, state),
    section("Suggested tags", await suggestionChips(analysis.suggested_tags, state, signal)),
    section("Similar documents", documentList(atlas, state, analysis.similar)),
  ];
}
