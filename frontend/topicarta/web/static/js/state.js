/** Where the visitor is. The URL's fragment is the only copy. */

import { readFilters, readPath, readRemap, writeFilters, writeRemap } from "./operators.js";

/** @import { Filter } from "./operators.js" */
/** @import { Path } from "./records.js" */

/**
 * @typedef {object} State
 * @property {string[]} remaps The fresh maps that lead to this one, each of part of the last.
 * @property {Filter[]} filters
 * @property {Path} path The region that the map is zoomed into.
 * @property {number} page Which ten of its documents are on the map, from 0.
 * @property {string} query
 * @property {string} upload The id of a text analysed during this visit.
 * @property {string} document The key of the document being read, or `UPLOADED`.
 * @property {"" | "filters" | "saved"} panel What the panel shows in place of the selection.
 * @property {boolean} outline Whether the outline stands in for the map.
 * @property {boolean} bySource Whether colours stand for sources.
 * @property {boolean} tinted Whether the reader tints passages.
 * @property {number} relevance LDAvis's λ, which orders a topic's words.
 */

/** In place of a document's key: the visitor's own text. */
export const UPLOADED = "upload";

/** @type {State} */
export const HOME = {
  remaps: [],
  filters: [],
  path: [],
  page: 0,
  query: "",
  upload: "",
  document: "",
  panel: "",
  outline: false,
  bySource: false,
  tinted: true,
  relevance: 0.6,
};

/** @returns {State} */
export function readState() {
  const fields = new URLSearchParams(location.hash.slice(1));
  const panel = fields.get("panel");
  const relevance = Number.parseFloat(fields.get("relevance") ?? "");
  return {
    remaps: fields.getAll("remap").filter(Boolean),
    filters: readFilters(fields.get("filter") ?? ""),
    path: readPath(fields.get("topic") ?? ""),
    page: Math.max(0, (Number.parseInt(fields.get("page") ?? "", 10) || 1) - 1),
    query: fields.get("q") ?? "",
    upload: fields.get("upload") ?? "",
    document: fields.get("document") ?? "",
    panel: panel === "filters" || panel === "saved" ? panel : "",
    outline: fields.get("view") === "outline",
    bySource: fields.get("colour") === "source",
    tinted: fields.get("tint") !== "off",
    relevance: relevance >= 0 && relevance <= 1 ? relevance : HOME.relevance,
  };
}

/** @param {State} state */
export function href(state) {
  const fields = Object.entries({
    filter: writeFilters(state.filters),
    topic: state.path.join("-"),
    page: state.page ? String(state.page + 1) : "",
    q: state.query,
    upload: state.upload,
    panel: state.panel,
    view: state.outline ? "outline" : "",
    colour: state.bySource ? "source" : "",
    tint: state.tinted ? "" : "off",
    relevance: state.relevance === HOME.relevance ? "" : String(state.relevance),
    document: state.document,
  });
  const remaps = state.remaps.map((remap) => ["remap", remap]);
  return `#${new URLSearchParams([...remaps, ...fields].filter(([, value]) => value))}`;
}

/** The search, if it is more than blanks. A space at its end ends a word. @param {State} state */
export function queryOf({ query }) {
  return query.trimStart();
}

/**
 * The same search or upload, seen in another region.
 * @param {State} state
 * @param {Path} path
 * @returns {State}
 */
export function at(state, path) {
  return { ...state, path, page: 0, document: "", panel: "" };
}

/**
 * The top of the same map, with another search or none.
 * @param {State} state
 * @returns {State}
 */
export function searching(state, query = "") {
  return { ...at(state, []), query, upload: "" };
}

/**
 * @param {State} state
 * @param {Filter[]} filters
 * @returns {State}
 */
export function filtered(state, filters) {
  return { ...state, filters, page: 0, document: "" };
}

/**
 * A fresh map of the documents that are selected.
 * @param {State} state
 * @returns {State}
 */
export function remapped(state) {
  const remap = writeRemap({ ...state, query: queryOf(state) });
  return { ...searching(state), filters: [], remaps: [...state.remaps, remap] };
}

/**
 * The selection from which a fresh map was made.
 * @param {State} state
 * @param {number} depth Which of its fresh maps.
 * @returns {State}
 */
export function origin(state, depth = state.remaps.length - 1) {
  const remaps = state.remaps.slice(0, depth);
  return { ...searching(state), ...readRemap(state.remaps[depth]), remaps };
}

/**
 * One step back towards the plain, whole map. Filters stay until they are taken off.
 * @param {State} state
 * @returns {State}
 */
export function above(state) {
  if (state.document) return { ...state, document: "" };
  if (state.panel) return { ...state, panel: "" };
  if (state.page) return { ...state, page: state.page - 1 };
  if (state.path.length) return at(state, state.path.slice(0, -1));
  return state.query || state.upload || !state.remaps.length ? searching(state) : origin(state);
}

/**
 * @param {State} state
 * @param {{replace?: boolean}} [options] Whether to overwrite the current step of the history.
 */
export function go(state, { replace = false } = {}) {
  if (href(state) === href(readState())) return;
  history[replace ? "replaceState" : "pushState"](null, "", href(state));
  // Setting the fragment would raise this event too, but a frame later.
  dispatchEvent(new HashChangeEvent("hashchange"));
}
