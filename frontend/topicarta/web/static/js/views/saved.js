/** The side panel for the reading list. */

import { Atlas } from "../atlas.js";
import { button, html, icon } from "../dom.js";
import { WHOLE } from "../explorer.js";
import { save, savedKeys } from "../saved.js";
import { href, searching } from "../state.js";
import { counted, number } from "../wording.js";
import { exportButton } from "./exporting.js";
import { resultList } from "./listings.js";
import { actions, closable, heading, notice } from "./parts.js";

/** @import { State } from "../state.js" */

/** The query that finds the reading list; empty if the list is. */
export function savedQuery(operator = "key") {
  const keys = savedKeys();
  return keys.length ? `${operator}:${keys}` : "";
}

/**
 * The whole list, whatever part of the collection the map shows.
 * @param {Atlas} shown
 * @param {State} state
 * @param {AbortSignal} signal
 */
export async function savedPanel(shown, state, signal) {
  const query = savedQuery();
  if (!query) {
    const advice = "The bookmark beside a document keeps it here. The list stays in this browser.";
    return [closable(state, notice("bookmark", "Your reading list is empty", advice))];
  }
  const [map, result] = await Promise.all([
    WHOLE.map(shown.map.aspect, signal),
    WHOLE.search(query, [], 0, signal),
  ]);
  const whole = { ...searching(state), remaps: [], filters: [] };
  const absent = savedKeys().length - result.total;
  const alike = href(searching(whole, savedQuery("like")));
  const empty = () => confirm("Empty the reading list?") && save([]);
  const summary = absent > 0 && `and ${number(absent)} that this collection does not have`;
  return [
    closable(state, heading("Reading list", counted(result.total, "document"), summary)),
    actions(
      result.total > 0 &&
        html("a", { class: "button", href: alike }, icon("search"), "More like these"),
      result.total > 0 && exportButton(),
      button({ class: "button" }, empty, "Empty"),
    ),
    resultList(new Atlas(map, WHOLE), { ...whole, panel: "saved" }, query, [], result),
  ];
}
