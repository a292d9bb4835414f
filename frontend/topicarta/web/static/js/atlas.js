/** The map as a tree of regions, each with its topic and colour. */

/** @import { Explorer } from "./explorer.js" */
/** @import { Path, Topic, TopicMap } from "./records.js" */

/**
 * @typedef {object} Colour
 * @property {number} hue In degrees of OKLCH.
 * @property {number} shade From -1 (darker than its parent) to 1 (lighter).
 *
 * @typedef {object} Region
 * @property {Path} path
 * @property {number} count
 * @property {Topic} topic
 * @property {Colour} colour
 * @property {Region[]} children
 */

/** The API lists the documents that have no topic as topic 0. */
export const UNPLACED = [0];

// Rose to violet: the spectrum is an open path, so its two ends should not look alike.
const FIRST_HUE = 12;
const LAST_HUE = 318;
const SUBTOPIC_HUES = 20;
const SHADES = [0.2, -0.7, 1, -0.2, 0.7, -1];

/** @param {Path} path */
export function keyOf(path) {
  return path.join("-");
}

/** A shade that differs from the next sibling's. @param {number} i */
export function shadeOf(i) {
  return SHADES[i % SHADES.length];
}

/**
 * Hand a colour to the style sheets, which choose its lightness and chroma.
 * @template {HTMLElement | SVGElement} E
 * @param {E} element
 * @param {Colour | undefined} colour
 */
export function tint(element, colour) {
  if (!colour) return element;
  element.classList.add("tinted");
  element.style.setProperty("--hue", colour.hue.toFixed(1));
  element.style.setProperty("--shade", String(colour.shade));
  return element;
}

export class Atlas {
  /** @type {Map<string, Region>} */
  #regions = new Map();
  /** @type {Region[]} */
  top = [];
  #topics;

  /**
   * @param {TopicMap} map
   * @param {Explorer} explorer Answers further questions about that map.
   */
  constructor(map, explorer) {
    this.map = map;
    this.explorer = explorer;
    this.#topics = new Map(map.topics.map((topic) => [topic.id, topic]));
    for (const { path, count } of map.regions) {
      const topic = /** @type {Topic} */ (this.topic(path[path.length - 1]));
      const colour = { hue: FIRST_HUE + (LAST_HUE - FIRST_HUE) * topic.position, shade: 0 };
      const region = { path, count, topic, colour, children: [] };
      this.#regions.set(keyOf(path), region);
      this.children(path.slice(0, -1)).push(region);
    }
    for (const { colour, children } of this.#regions.values()) {
      for (const [i, child] of children.entries()) {
        const hue = colour.hue + SUBTOPIC_HUES * ((i + 0.5) / children.length - 0.5);
        child.colour = { hue, shade: shadeOf(i) };
      }
    }
  }

  get regions() {
    return [...this.#regions.values()];
  }

  /** A topic may have no region, as under a filter. @param {number} id */
  topic(id) {
    return this.#topics.get(id);
  }

  /** @param {Path} path */
  region(path) {
    return this.#regions.get(keyOf(path));
  }

  /** @param {Path} path */
  children(path) {
    return path.length ? (this.region(path)?.children ?? []) : this.top;
  }

  /** The regions from the top level down to `path`, as far as they exist. @param {Path} path */
  trail(path) {
    return path.flatMap((_, i) => this.region(path.slice(0, i + 1)) ?? []);
  }

  /** A topic's regions, one under each of its parents, largest first. @param {number} id */
  places(id) {
    return this.regions.filter(({ topic }) => topic.id === id).sort((a, b) => b.count - a.count);
  }
}
