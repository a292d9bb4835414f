/** Setting a caption as large as it can stand inside a convex polygon. */

import { isRightToLeft, pieces } from "../wording.js";
import { clamp, measure, sides } from "./geometry.js";

/** @import { Point } from "../records.js" */
/** @import { Side } from "./geometry.js" */

/**
 * @typedef {{text: string, style: keyof typeof STYLES}} Paragraph
 *
 * @typedef {object} Version
 * @property {Paragraph[]} paragraphs
 * @property {number} least The smallest type size at which it is worth showing.
 * @property {number[]} [measures] In place of the caption's.
 *
 * @typedef {object} Caption
 * @property {Version[]} versions Fullest first.
 * @property {number} most The largest type size.
 * @property {number[]} measures Line lengths to try, in ems.
 *
 * @typedef {Paragraph & {size: number, weight: number, width: number, height: number, y: number, rtl: boolean}} Line
 *   Centred on x = 0, with its middle at `y`.
 *
 * @typedef {{lines: Line[], size: number, offset: Point}} Setting `offset` is from the centroid.
 */

/** Sizes are a `ratio` of the caption's, within limits; `above` and `sides` are in ems. */
const STYLES = {
  lead: { weight: 650, ratio: 1, least: 0, most: 99, leading: 1.16, above: 0, sides: 0 },
  term: { weight: 450, ratio: 0.74, least: 10.5, most: 99, leading: 1.18, above: 0.1, sides: 0 },
  note: { weight: 500, ratio: 0.54, least: 10, most: 13, leading: 1.2, above: 0.55, sides: 0 },
  badge: { weight: 600, ratio: 0.55, least: 10.5, most: 14, leading: 1.8, above: 0.7, sides: 0.8 },
  dots: { weight: 650, ratio: 2, least: 0, most: 99, leading: 0.8, above: 0, sides: 0 },
  title: { weight: 500, ratio: 1, least: 0, most: 99, leading: 1.26, above: 0, sides: 0 },
  match: { weight: 700, ratio: 1, least: 0, most: 99, leading: 1.26, above: 0, sides: 0 },
  excerpt: { weight: 400, ratio: 0.76, least: 11.5, most: 13, leading: 1.36, above: 0.6, sides: 0 },
};

const FIGURES = new Set(["note", "badge"]);

/** Where a caption may stand if not at the centroid, as fractions of the cell's girth. */
const OFFSETS = [0, 0.06, 0.13].flatMap((reach) =>
  Array.from({ length: reach ? 8 : 1 }, (_, i) => [
    reach * Math.cos((i * Math.PI) / 4),
    reach * Math.sin((i * Math.PI) / 4),
  ]),
);

const ruler = /** @type {CanvasRenderingContext2D} */ (
  document.createElement("canvas").getContext("2d")
);
const family = getComputedStyle(document.body).fontFamily;
/** @type {Map<string, number>} */
const widths = new Map();
/** A text is wrapped at many sizes, and divided once. @type {Map<string, string[]>} */
const divided = new Map();

/**
 * The width of text in ems.
 * @param {string} text
 * @param {number} weight
 */
function ems(text, weight) {
  let width = widths.get(weight + text);
  if (width === undefined) {
    // System fonts are spaced widest at small sizes, so this errs on the safe side.
    ruler.font = `${weight} 12px ${family}`;
    ruler.textRendering = "geometricPrecision";
    width = ruler.measureText(text).width / 12;
    widths.set(weight + text, width);
  }
  return width;
}

/**
 * @param {string} text
 * @param {number} weight
 * @param {number} length In ems.
 */
function wrap(text, weight, length) {
  /** @type {{text: string, width: number}[]} */
  const lines = [];
  let used = Number.POSITIVE_INFINITY;
  const parts = divided.get(text) ?? pieces(text);
  divided.set(text, parts);
  for (const piece of parts) {
    const width = ems(piece.trimEnd(), weight);
    if (used + width > length) {
      lines.push({ text: "", width: 0 });
      used = 0;
    }
    lines[lines.length - 1] = { text: lines[lines.length - 1].text + piece, width: used + width };
    used += ems(piece, weight);
  }
  return lines;
}

/**
 * @param {Paragraph[]} paragraphs
 * @param {number} base The caption's type size.
 * @param {number} length In ems of that size.
 * @returns {Line[]}
 */
function compose(paragraphs, base, length) {
  const lines = [];
  let y = 0;
  for (const { text, style } of paragraphs) {
    const { weight, ratio, least, most, leading, above, sides } = STYLES[style];
    const size = clamp(base * ratio, Math.min(least, base), most);
    const height = size * leading;
    if (y) y += above * size;
    for (const line of wrap(text, weight, FIGURES.has(style) ? 99 : (length * base) / size)) {
      const width = (line.width + 2 * sides) * size;
      lines.push({
        text: line.text.trimEnd(),
        rtl: isRightToLeft(text),
        style,
        size,
        weight,
        width,
        height,
        y: y + height / 2,
      });
      y += height;
    }
  }
  for (const line of lines) line.y -= y / 2;
  return lines;
}

/**
 * How many times larger lines centred on a point could be before they touched a side.
 * @param {Line[]} lines
 * @param {Side[]} walls
 * @param {number} x
 * @param {number} y
 */
export function headroom(lines, walls, x, y) {
  let room = Number.POSITIVE_INFINITY;
  for (const [a, b, c] of walls) {
    let reach = 0;
    for (const line of lines) {
      reach = Math.max(
        reach,
        b * line.y + (Math.abs(a) * line.width + Math.abs(b) * line.height) / 2,
      );
    }
    room = Math.min(room, (c - a * x - b * y) / reach);
  }
  return room;
}

/**
 * @param {Caption} caption
 * @param {Point[]} polygon
 * @returns {Setting | undefined} Nothing, if even the shortest version would not be legible.
 */
export function typeset({ versions, most, measures }, polygon) {
  const { area, centre } = measure(polygon);
  if (!(area > 400)) return undefined;
  const girth = Math.sqrt(area);
  const walls = sides(polygon, clamp(girth * 0.055, 3, 18));
  for (const { paragraphs, least, measures: lengths = measures } of versions) {
    for (let size = Math.round(clamp(5 + girth * 0.088, least, most)); size >= least; size -= 1) {
      const shapes = lengths.map((length) => compose(paragraphs, size, length));
      for (const [dx, dy] of OFFSETS) {
        const [x, y] = [centre[0] + dx * girth, centre[1] + dy * girth];
        const lines = shapes.find((shape) => headroom(shape, walls, x, y) >= 1);
        if (lines) return { lines, size, offset: [dx * girth, dy * girth] };
      }
    }
  }
  return undefined;
}
