/** Where the visitor is. The URL's fragment is the only copy. */

/** @import { Path } from "./records.js" */

/**
 * @typedef {object} State
 * @property {Path} path The region that the map is zoomed into.
 * @property {number} page Which ten of its documents are on the map, from 0.
 * @property {string} query
 * @property {string} upload The id of a text analysed during this visit.
 * @property {string} document The key of the document being read.
 */

/** @type {State} */
export const HOME = { path: [], page: 0, query: "", upload: "", document: "" };

/** @returns {State} */
export function readState() {
  const fields = new URLSearchParams(location.hash.slice(1));
  return {
    path: (fields.get("topic")?.match(/\d+/g) ?? []).map(Number),
    page: Math.max(0, (Number.parseInt(fields.get("page") ?? "", 10) || 1) - 1),
    query: fields.get("q") ?? "",
    upload: fields.get("upload") ?? "",
    document: fields.get("document") ?? "",
  };
}

/** @param {State} state */
export function href(state) {
  const fields = Object.entries({
    topic: state.path.join("-"),
    page: state.page ? String(state.page + 1) : "",
    q: state.query,
    upload: state.upload,
    document: state.document,
  });
  return `#${new URLSearchParams(fields.filter(([, value]) => value))}`;
}

/**
 * The same search or upload, seen in another region.
 * @param {State} state
 * @param {Path} path
 * @returns {State}
 */
export function at(state, path) {
  return { ...state, path, page: 0, document: "" };
}

/**
 * One step back towards the plain, whole map.
 * @param {State} state
 * @returns {State}
 */
export function above(state) {
  if (state.document) return { ...state, document: "" };
  if (state.page) return { ...state, page: state.page - 1 };
  return state.path.length ? at(state, state.path.slice(0, -1)) : HOME;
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
