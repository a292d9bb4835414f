/** How numbers, dates and titles are written. */

const numbers = new Intl.NumberFormat("en");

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
  return `${Math.round(share * 100)}%`;
}

/** A message as a sentence. A file's name at its start keeps its case. @param {string} message */
export function sentence(message) {
  const start = message.replace(/^[a-z](?=[a-z]* )/, (letter) => letter.toUpperCase());
  return start.replace(/[^.!?]$/, "$&.");
}

/** @param {string} iso YYYY, YYYY-MM or YYYY-MM-DD */
export function date(iso) {
  const [, month, day] = iso.split("-");
  if (Number.isNaN(Date.parse(iso))) return iso;
  return new Date(iso).toLocaleDateString("en", {
    year: "numeric",
    month: month ? "short" : undefined,
    day: day ? "numeric" : undefined,
    timeZone: "UTC",
  });
}

/**
 * Cut text to about `length` characters, between words where it has any.
 * @param {string} text
 * @param {number} length
 */
export function shorten(text, length) {
  const letters = [...text.trim().replace(/\s+/g, " ")];
  if (letters.length <= length) return letters.join("");
  const start = letters.slice(0, length).join("");
  return `${start.replace(/[\s,.:;–—-]+\S{0,15}$/, "") || start}…`;
}

/** @param {{title: string, snippet?: string, text?: string}} record */
export function titleOf({ title, snippet, text }) {
  return title || shorten((snippet ?? text ?? "").slice(0, 400), 90) || "Untitled";
}
