/** Colours for sources, and the mix of them in each region. */

import { keyOf } from "./atlas.js";

/** @import { Colour } from "./atlas.js" */
/** @import { Breakdown, Overview } from "./records.js" */

/** @typedef {{name: string, colour: Colour | undefined, share: number}} Band */

/** The first two, blue and orange, are also told apart by people who confuse red and green. */
const HUES = [250, 65, 160, 350, 300, 110, 205, 25];
export const OTHERS = "Other sources";

/**
 * The largest sources have a colour each, which a filter does not change.
 * @param {Overview} overview
 * @returns {Map<string, Colour>}
 */
export function sourceColours({ sources }) {
  const largest = sources.toSorted((a, b) => b.size - a.size).slice(0, HUES.length);
  const named = sources.filter((source) => largest.includes(source));
  return new Map(named.map(({ name }, i) => [name, { hue: HUES[i], shade: i < 4 ? 0.4 : -1 }]));
}

/**
 * @param {Map<string, Colour>} colours
 * @param {Breakdown} breakdown
 * @returns {(key: string, total: number) => Band[]} For a region with `total` of those documents.
 */
export function sourceMix(colours, breakdown) {
  const tallies = [...colours].map(([name, colour]) => {
    const regions = breakdown.sources.find((source) => source.name === name)?.regions ?? [];
    return { name, colour, counts: new Map(regions.map((r) => [keyOf(r.path), r.count])) };
  });
  return (key, total) => {
    const parts = tallies.map(({ counts, ...source }) => ({
      ...source,
      count: counts.get(key) ?? 0,
    }));
    const rest = parts.reduce((left, { count }) => left - count, total);
    return [...parts, { name: OTHERS, colour: undefined, count: rest }]
      .filter(({ count }) => count > 0)
      .map(({ name, colour, count }) => ({ name, colour, share: count / total }));
  };
}
