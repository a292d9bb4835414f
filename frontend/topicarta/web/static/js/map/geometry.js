/** Convex polygons, with their corners clockwise on the screen. */

/** @import { Point } from "../records.js" */

/** @typedef {{x: number, y: number, width: number, height: number}} Box */
/** @typedef {[a: number, b: number, c: number]} Side ax + by <= c, where (a, b) has length 1. */

/**
 * @param {number} from
 * @param {number} to
 * @param {number} t
 */
export function mix(from, to, t) {
  return from + (to - from) * t;
}

/**
 * @param {number} value
 * @param {number} least
 * @param {number} most
 */
export function clamp(value, least, most) {
  return Math.max(least, Math.min(most, value));
}

/**
 * @param {Point[]} polygon
 * @param {Side} side
 */
export function clip(polygon, [a, b, c]) {
  /** @type {(point: Point) => number} */
  const beyond = (point) => a * point[0] + b * point[1] - c;
  if (polygon.every((point) => beyond(point) <= 0)) return polygon;
  /** @type {Point[]} */
  const kept = [];
  let from = polygon[polygon.length - 1];
  for (const to of polygon) {
    const here = beyond(from);
    const there = beyond(to);
    if (here * there < 0) {
      const t = here / (here - there);
      kept.push([mix(from[0], to[0], t), mix(from[1], to[1], t)]);
    }
    if (there <= 0) kept.push(to);
    from = to;
  }
  return kept;
}

/**
 * The sides of a polygon, each moved inwards by `margin`.
 * @param {Point[]} polygon
 * @returns {Side[]}
 */
export function sides(polygon, margin = 0) {
  return polygon.flatMap(([x, y], i) => {
    const [nextX, nextY] = polygon[(i + 1) % polygon.length];
    const length = Math.hypot(nextX - x, nextY - y);
    if (length < 1e-6) return [];
    const [a, b] = [(nextY - y) / length, (x - nextX) / length];
    return [[a, b, a * x + b * y - margin]];
  });
}

/**
 * @param {Point[]} polygon
 * @param {number} margin
 */
export function inset(polygon, margin) {
  return sides(polygon, margin).reduce(clip, polygon);
}

/** @param {Point[]} polygon */
export function measure(polygon) {
  let [area, perimeter, sumX, sumY] = [0, 0, 0, 0];
  for (const [i, [x, y]] of polygon.entries()) {
    const [nextX, nextY] = polygon[(i + 1) % polygon.length];
    const triangle = (x * nextY - nextX * y) / 2;
    area += triangle;
    perimeter += Math.hypot(nextX - x, nextY - y);
    sumX += (triangle * (x + nextX)) / 3;
    sumY += (triangle * (y + nextY)) / 3;
  }
  return { area, perimeter, centre: /** @type {Point} */ ([sumX / area, sumY / area]) };
}

/**
 * @param {Point[]} polygon
 * @returns {Box}
 */
export function bounds(polygon) {
  const [xs, ys] = [polygon.map(([x]) => x), polygon.map(([, y]) => y)];
  const [x, y] = [Math.min(...xs), Math.min(...ys)];
  return { x, y, width: Math.max(...xs) - x, height: Math.max(...ys) - y };
}

/**
 * A rectangle at the origin.
 * @param {{width: number, height: number}} size
 * @returns {Point[]}
 */
export function corners({ width, height }) {
  return [
    [0, 0],
    [width, 0],
    [width, height],
    [0, height],
  ];
}

/**
 * SVG path data for what a disc can reach inside a polygon: the polygon with round corners.
 * @param {Point[]} polygon
 * @param {number} radius
 */
export function roundedPath(polygon, radius) {
  const { area, perimeter } = measure(polygon);
  if (!(area > 1)) return "";
  // A convex polygon always has room for a disc of radius area / perimeter.
  const r = Math.min(radius, (0.9 * area) / perimeter);
  const core = inset(polygon, r);
  const arc = `A${r.toFixed(1)} ${r.toFixed(1)} 0 0 1 `;
  let [path, start] = ["", ""];
  for (const [i, [x, y]] of core.entries()) {
    const [nextX, nextY] = core[(i + 1) % core.length];
    const length = Math.hypot(nextX - x, nextY - y);
    if (length < 1e-6) continue;
    const [dx, dy] = [(r * (nextY - y)) / length, (r * (x - nextX)) / length];
    const from = `${(x + dx).toFixed(1)} ${(y + dy).toFixed(1)}`;
    path += `${start ? arc : "M"}${from}L${(nextX + dx).toFixed(1)} ${(nextY + dy).toFixed(1)}`;
    start ||= from;
  }
  return start && `${path}${arc}${start}Z`;
}
