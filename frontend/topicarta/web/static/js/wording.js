/** How numbers, dates and titles are written. */

import { likened } from "./operators.js";

/** @import { Filter } from "./operators.js" */

const numbers = new Intl.NumberFormat("en");
/** For a year, a month and a day. */
const dates = /** @type {const} */ ([
  {},
  { month: "short" },
  { month: "short", day: "numeric" },
]).map((parts) => new Intl.DateTimeFormat("en", { year: "numeric", timeZone: "UTC", ...parts }));
const words = new Intl.Segmenter("en", { granularity: "word" });
const JOINT = /[\p{L}\p{N}][-–—/、。，：]$/u;
/** Before an ellipsis, these would look like the start of a longer word. */
const STUMP = /-$|^\p{Ll}{1,2} $/u;
const RIGHT_TO_LEFT =
  /^\P{L}*[\p{sc=Arab}\p{sc=Hebr}\p{sc=Syrc}\p{sc=Thaa}\p{sc=Nkoo}\p{sc=Adlm}]/u;
const LOOSE_END = /[\s,.:;/、。，：…–—-]+$/;

/** @param {number} value */
export function number(value) {
  return numbers.format(value);
}

/**
 * @param {number} count
 * @param {string} one
 * @param {string} [many]
 */
export function counted(count, one, many = `${one}s`) {
  return `${number(count)} ${count === 1 ? one : many}`;
}

/** @param {number} count */
export function matches(count) {
  return counted(count, "match", "matches");
}

/** @param {number} share */
export function percent(share) {
  return `${share > 0 && share < 0.01 ? Number((share * 100).toPrecision(1)) : Math.round(share * 100)}%`;
}

/** An error as a sentence. A file's name at its start keeps its case. @param {unknown} error */
export function reason(error) {
  const message = error instanceof Error ? error.message : String(error);
  const start = message.replace(/^[a-z](?=[a-z]* )/, (letter) => letter.toUpperCase());
  return start.replace(/[^.!?]$/, "$&.");
}

/** @param {string} iso YYYY, YYYY-MM or YYYY-MM-DD */
export function date(iso) {
  if (Number.isNaN(Date.parse(iso))) return iso;
  return (dates[iso.split("-").length - 1] ?? dates[2]).format(new Date(iso));
}

/** @param {string} range As `date:` takes it: 2020, 2020-03..2021, 2020.. or ..2021 */
export function period(range) {
  const [first, last = first] = range.split("..").map(date);
  if (first === last) return first;
  return first && last ? `${first} – ${last}` : first ? `from ${first}` : `until ${last}`;
}

/** @param {Filter} filter */
export function filterName({ field, value }) {
  return field === "date" ? period(value) : `${field}: ${value}`;
}

/** @param {string} query */
export function queryName(query) {
  const count = likened(query);
  return count ? `like ${counted(count, "document")}` : `“${shorten(query, 60)}”`;
}

/** Whether the first letter of a text is of a script written from right to left. @param {string} text */
export function isRightToLeft(text) {
  return RIGHT_TO_LEFT.test(text);
}

/**
 * The pieces between which a line may break: words with their punctuation and the space after
 * them, and the parts of a compound. Scripts without spaces are divided by the browser's dictionary.
 * @param {string} text
 */
export function pieces(text) {
  const found = [""];
  let afterWord = false;
  for (const { segment, isWordLike = false } of words.segment(text)) {
    const last = found[found.length - 1];
    const joined = isWordLike && (afterWord || JOINT.test(last));
    if (joined || (/\s$/.test(last) && segment.trim())) found.push(segment);
    else found[found.length - 1] += segment;
    afterWord = isWordLike;
  }
  return found.filter(Boolean);
}

/**
 * Drop words from the end until about `length` characters are left. The first word of any
 * substance always stays.
 * @param {string} text
 * @param {number} length
 */
export function shorten(text, length) {
  const whole = text.trim().replace(/\s+/g, " ");
  let [start, kept] = ["", ""];
  for (const piece of pieces(whole)) {
    start += piece;
    if (kept && start.trimEnd().length > length) return `${kept.replace(LOOSE_END, "")}…`;
    if (!STUMP.test(piece)) kept = start;
  }
  return whole;
}

/** @param {{title: string, snippet?: string, text?: string}} record */
export function titleOf({ title, snippet, text }) {
  return title || shorten((snippet ?? text ?? "").slice(0, 400), 90) || "Untitled";
}
