/** Making room for documents: their region pushes its neighbours towards the screen's corners. */

import { keyOf } from "../atlas.js";
import { project } from "./camera.js";
import { corners, measure } from "./geometry.js";

/** @import { Path, Point, RegionCell } from "../records.js" */
/** @import { Box } from "./geometry.js" */

const COVERAGE = 0.86;
const STEP = 0.02;
const MOST_STEPS = 100;

/**
 * Raise the powers of a region and its ancestors until the region covers most of the view.
 * @param {RegionCell[]} regions Parents first.
 * @param {Path} path
 * @param {Box} view
 * @returns {{swollen: RegionCell[], outline: Point[]}} The changed cells, and the region's new shape.
 */
export function swell(regions, path, view) {
  const room = view.width * view.height;
  const levels = path.map((id, depth) => {
    const siblings = regions.filter(
      (cell) => keyOf(cell.path.slice(0, -1)) === keyOf(path.slice(0, depth)),
    );
    const seeds = siblings.map(({ site: [x, y], power }) => ({ x, y, power, gap: 0 }));
    const own = siblings.findIndex((cell) => cell.path[depth] === id);
    // Larger cells have farther sites, so their edges need more power to move as much.
    const push = STEP * Math.sqrt(room * measure(siblings[own].polygon).area);
    return { cell: siblings[own], seed: seeds[own], seeds, push };
  });
  const shape = () =>
    levels.reduce(
      (inside, { seed, seeds }) => project(seed, seeds, inside, view, view),
      corners(view),
    );

  for (let step = 0; step < MOST_STEPS && measure(shape()).area < COVERAGE * room; step++) {
    for (const { seed, push } of levels) seed.power += push;
  }
  return {
    swollen: levels.map(({ cell, seed }) => ({ ...cell, power: seed.power })),
    outline: shape().map(([x, y]) => [view.x + x, view.y + y]),
  };
}
