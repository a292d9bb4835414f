/** Writing filters and fresh maps in the query language, and reading them back. */

/** @import { Path } from "./records.js" */

/** @typedef {"source" | "tag" | "author" | "date"} Field */
/** @typedef {{field: Field, value: string}} Filter */
/** @typedef {{path: Path, filters: Filter[], query: string}} Selection */

const FILTER = /(source|tag|author|date):("(?:\\["\\bfnrt]|\\u[0-9a-f]{4}|(?!["\\])[ -\uffff])+")/g;

/** @param {Filter[]} filters */
export function writeFilters(filters) {
  return filters.map(({ field, value }) => `${field}:${JSON.stringify(value)}`).join(" ");
}

/**
 * @param {string} text
 * @returns {Filter[]}
 */
export function readFilters(text) {
  return [...text.matchAll(FILTER)].map(([, field, value]) => ({
    field: /** @type {Field} */ (field),
    value: JSON.parse(value),
  }));
}

/**
 * A `remap` parameter. The line break tells the filters
 * from the search, so that the way back restores both.
 * @param {Selection} selection
 */
export function writeRemap({ path, filters, query }) {
  return `${path}:${filters.length ? `${writeFilters(filters)}\n` : ""}${query}`;
}

/**
 * @param {string} text
 * @returns {Selection}
 */
export function readRemap(text) {
  const [, ids, filters = "", query] = /** @type {string[]} */ (
    text.match(/^([^:]*):?(?:([^\n]*)\n)?(.*)/s)
  );
  return { path: readPath(ids), filters: readFilters(filters), query };
}

/** @param {string} text */
export function readPath(text) {
  return (text.match(/\d+/g) ?? []).map(Number);
}

/** How many documents a `like:` query starts from; 0 for any other. @param {string} query */
export function likened(query) {
  return query.match(/^like:([0-9a-f,]+)$/)?.[1].split(",").length ?? 0;
}
