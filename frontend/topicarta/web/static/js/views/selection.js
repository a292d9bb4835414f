/** What a state selects: its panel, its light on the map, and the documents that it exports. */

import { WHOLE } from "../explorer.js";
import { highlightMatches, highlightShares } from "../highlight.js";
import { queryOf } from "../state.js";
import { counted, matches } from "../wording.js";
import { analysisPanel } from "./analysis.js";
import { filtersPanel } from "./filters.js";
import { overviewPanel } from "./overview.js";
import { resultsPanel } from "./results.js";
import { savedPanel, savedQuery } from "./saved.js";
import { topicPanel } from "./topic.js";

/** @import { Atlas } from "../atlas.js" */
/** @import { Child } from "../dom.js" */
/** @import { Highlight } from "../highlight.js" */
/** @import { State } from "../state.js" */
/** @import { Exportable } from "./exporting.js" */
/** @import { Upload } from "./upload.js" */

/**
 * @typedef {object} Selection
 * @property {() => Child[] | Promise<Child[]>} panel
 * @property {Highlight} [highlight]
 * @property {Exportable} [documents]
 */

/**
 * @param {Atlas} atlas
 * @param {State} state
 * @param {Upload | undefined} upload
 * @param {AbortSignal} signal
 * @returns {Promise<Selection>}
 */
export async function select(atlas, state, upload, signal) {
  if (state.panel === "saved") {
    const q = savedQuery();
    const panel = () => savedPanel(atlas, state, signal);
    if (!q) return { panel };
    const highlight = highlightMatches(await atlas.explorer.search(q, [], 0, signal), q, "saved");
    return { panel, highlight, documents: { title: "The reading list", explorer: WHOLE, q } };
  }
  const selection = await selectOnMap(atlas, state, upload, signal);
  return state.panel
    ? { ...selection, panel: () => filtersPanel(atlas, state, signal) }
    : selection;
}

/** @type {typeof select} */
async function selectOnMap(atlas, state, upload, signal) {
  const [{ explorer, map }, q, region] = [atlas, queryOf(state), atlas.region(state.path)];
  if (q) {
    const within = region?.path ?? [];
    const result = await explorer.search(q, within, 0, signal);
    return {
      panel: () => resultsPanel(atlas, state, result, signal),
      highlight: highlightMatches(result, q),
      documents: result.total ? { title: matches(result.total), explorer, q, within } : undefined,
    };
  }
  if (upload) {
    const { analysis } = upload;
    const keys = analysis?.similar.map(({ key }) => key) ?? [];
    const title = "Similar documents";
    return {
      panel: () => analysisPanel(atlas, state, upload, signal),
      highlight: analysis && highlightShares(atlas, analysis),
      documents: keys.length ? { title, explorer: WHOLE, q: `key:${keys}` } : undefined,
    };
  }
  const count = region?.count ?? (state.path.length ? map.overview.unplaced : map.overview.size);
  const title = counted(count, "document");
  return {
    panel: () =>
      state.path.length ? topicPanel(atlas, state, signal) : overviewPanel(atlas, state),
    documents: count ? { title, explorer, q, within: state.path } : undefined,
  };
}
