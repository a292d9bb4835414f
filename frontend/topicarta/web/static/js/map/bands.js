/** A fill of upright bands, each with its share of a cell's area. */

import { tint } from "../atlas.js";
import { fill, svg } from "../dom.js";
import { bounds, clip, measure } from "./geometry.js";

/** @import { Point } from "../records.js" */
/** @import { Band } from "../sources.js" */

const HALVINGS = 10;
let made = 0;

/**
 * How far across a polygon, from 0 to 1, a share of its area lies to the left.
 * @param {Point[]} polygon
 * @param {number} share
 */
function across(polygon, share) {
  const { x, width } = bounds(polygon);
  const wanted = share * measure(polygon).area;
  let [low, high] = [0, 1];
  for (let i = 0; i < HALVINGS; i++) {
    const middle = (low + high) / 2;
    if (measure(clip(polygon, [1, 0, x + middle * width])).area < wanted) low = middle;
    else high = middle;
  }
  return high;
}

export class Bands {
  /** @type {SVGLinearGradientElement | undefined} */
  #gradient;
  #shape;

  /** @param {SVGElement} shape */
  constructor(shape) {
    this.#shape = shape;
  }

  /**
   * @param {Band[] | undefined} bands Without any, the style sheet fills the shape.
   * @param {Point[]} polygon
   */
  aim(bands, polygon) {
    const isBanded = Boolean(bands?.length && polygon.length);
    this.#shape.parentElement?.classList.toggle("banded", isBanded);
    if (!bands || !isBanded) {
      if (this.#gradient) this.#shape.style.fill = "";
      return;
    }
    let [share, start] = [0, 0];
    const stops = bands.flatMap((band) => {
      share += band.share;
      const offsets = [start, across(polygon, share)];
      start = offsets[1];
      return offsets.map((offset) => tint(svg("stop", { offset }), band.colour));
    });
    this.#gradient ??= svg("linearGradient", { id: `bands-${made++}` });
    this.#shape.before(fill(this.#gradient, ...stops));
    this.#shape.style.fill = `url(#${this.#gradient.id})`;
  }
}
