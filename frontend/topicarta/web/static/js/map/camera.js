/** Which part of the map's sheet fills the screen. */

import { bounds, clamp, clip, mix } from "./geometry.js";

/** @import { Point } from "../records.js" */
/** @import { Box } from "./geometry.js" */

/** @typedef {{width: number, height: number}} Size */
/** @typedef {{x: number, y: number, power: number, gap: number}} Seed */

/**
 * The view of one cell, which never leaves the sheet.
 * @param {Point[] | undefined} polygon
 * @param {number} aspect
 * @param {number} stretch How much more one axis may be enlarged than the other. Stretching keeps
 *   the ratios of areas, and lets a cell fill more of the screen.
 * @returns {Box}
 */
export function frame(polygon, aspect, stretch) {
  if (!polygon) return { x: 0, y: 0, width: aspect, height: 1 };
  const box = bounds(polygon);
  const width = Math.min(aspect, Math.max(box.width, (box.height * aspect) / stretch));
  const height = Math.min(1, Math.max(box.height, box.width / aspect / stretch));
  const x = clamp(box.x + (box.width - width) / 2, 0, aspect - width);
  const y = clamp(box.y + (box.height - height) / 2, 0, 1 - height);
  return { x, y, width, height };
}

/**
 * A view on the way between two others. The scale changes by equal ratios, which looks steady.
 * @param {Box} from
 * @param {Box} to
 * @param {number} t
 * @returns {Box}
 */
export function travel(from, to, t) {
  const ratio = Math.sqrt((to.width * to.height) / (from.width * from.height));
  const way = Math.abs(ratio - 1) < 1e-3 ? t : (ratio ** t - 1) / (ratio - 1);
  return {
    x: mix(from.x, to.x, way),
    y: mix(from.y, to.y, way),
    width: mix(from.width, to.width, way),
    height: mix(from.height, to.height, way),
  };
}

/**
 * One cell of a power diagram, in pixels, `gap` pixels short of each sibling.
 * @param {Seed} seed
 * @param {Seed[]} siblings
 * @param {Point[]} boundary In pixels.
 * @param {Box} view
 * @param {Size} screen
 */
export function project(seed, siblings, boundary, view, screen) {
  let polygon = boundary;
  for (const other of siblings) {
    if (other === seed || !polygon.length) continue;
    const [dx, dy] = [other.x - seed.x, other.y - seed.y];
    const middle = dx * ((seed.x + other.x) / 2 - view.x) + dy * ((seed.y + other.y) / 2 - view.y);
    const [a, b] = [(dx * view.width) / screen.width, (dy * view.height) / screen.height];
    const length = Math.sqrt(a * a + b * b);
    const c = (middle + (seed.power - other.power) / 2) / length - seed.gap;
    polygon = clip(polygon, [a / length, b / length, c]);
  }
  return polygon;
}
