/** What cells say, from the fullest version to the shortest. */

import { shorten, titleOf } from "../wording.js";

/** @import { Listing } from "../records.js" */
/** @import { Caption, Paragraph } from "./typesetting.js" */

/** A short list is set term under term; a phrase keeps its commas. @param {string} name */
function termsOf(name) {
  const terms = name.split(", ");
  const mostWords = terms.length === 3 ? 4 : 2;
  return terms.every((term) => term.split(" ").length <= mostWords) ? terms : [name];
}

/**
 * @param {string} name Terms joined by commas, or somebody's own phrase.
 * @param {Paragraph[][]} notes What may stand under the name, fullest first. The last always does.
 * @param {number} most
 * @returns {Caption}
 */
export function topicCaption(name, notes, most) {
  /** @type {Paragraph[]} */
  const terms = termsOf(name).map((text, i) => ({ text, style: i ? "term" : "lead" }));
  const shorter = [
    ...terms.map((_, i) => terms.slice(0, terms.length - i)),
    ...[56, 40, 28, 18, 12, 8, 5]
      .filter((length) => length < terms[0].text.length)
      .map((length) => [{ ...terms[0], text: shorten(terms[0].text, length) }]),
    // Where not even the first word has room, a later term is better than a blank cell.
    ...terms.slice(1).map(({ text }) => [{ ...terms[0], text }]),
  ];
  const versions = [
    ...notes.map((note) => ({ paragraphs: [...terms, ...note], least: 12 })),
    ...shorter.map((part) => ({ paragraphs: [...part, ...notes[notes.length - 1]], least: 10 })),
  ];
  return { versions, most, measures: [14, 9, 6, 3] };
}

/**
 * @param {Listing} listing
 * @param {boolean} bold
 * @returns {Caption}
 */
export function documentCaption(listing, bold) {
  /** @type {(length: number) => Paragraph} */
  const title = (length) => ({
    text: shorten(titleOf(listing), length),
    style: bold ? "match" : "title",
  });
  /** @type {(length: number) => Paragraph} */
  const excerpt = (length) => ({ text: shorten(listing.snippet, length), style: "excerpt" });
  const versions = [
    ...(listing.title ? [90, 56] : []).map((length) => ({
      paragraphs: [title(140), excerpt(length)],
      least: 16,
      measures: [13, 16, 11],
    })),
    ...[140, 90, 60].map((length) => ({ paragraphs: [title(length)], least: 12 })),
    ...[45, 32, 22, 14, 9, 4].map((length) => ({ paragraphs: [title(length)], least: 10 })),
  ];
  return { versions, most: 18, measures: [13, 16, 11, 9, 7.5, 6, 4] };
}

/**
 * @param {string} remainder
 * @returns {Caption}
 */
export function moreCaption(remainder) {
  /** @type {Paragraph[]} */
  const paragraphs = [
    { text: "…", style: "dots" },
    { text: remainder, style: "note" },
  ];
  const versions = [paragraphs, paragraphs.slice(0, 1)].map((each) => ({
    paragraphs: each,
    least: 12,
  }));
  return { versions, most: 34, measures: [14] };
}
