/** The SVG of nested cells, and its way from one scene to the next. */

import { tint } from "../atlas.js";
import { assign, svg } from "../dom.js";
import { Bands } from "./bands.js";
import { project } from "./camera.js";
import { clamp, inset, mix, roundedPath } from "./geometry.js";
import { Label } from "./label.js";

/** @import { Point } from "../records.js" */
/** @import { Seed, Size } from "./camera.js" */
/** @import { Box } from "./geometry.js" */
/** @import { Group, Link, Tile } from "./scene.js" */

/** In pixels: how far a cell stays from its siblings, and the radius of its corners. */
const GAPS = { open: 7, topic: 2.5, context: 2.5, hint: 0.6, document: 2.5, more: 2.5 };
const RADIUS = 14;
/** Context that the screen's edge cuts thinner than this is only clutter. */
const THINNEST = 16;

/** What each link on the map leads to. @type {WeakMap<Element, Link>} */
export const links = new WeakMap();

/** Gutters and corners are finer on a small screen. @param {Size} screen */
const fineness = ({ width, height }) => clamp(Math.sqrt(width * height) / 800, 0.6, 1);

/** @type {(tile: Tile, screen: Size) => Seed} */
const seedOf = ({ cell, role }, screen) => ({
  x: cell.site[0],
  y: cell.site[1],
  power: cell.power,
  gap: GAPS[role] * fineness(screen),
});

class CellView {
  #body = svg("path", { class: "body" });
  #face = svg("path", { class: "face" });
  #bands = new Bands(this.#body);
  #label = new Label();
  #anchor = svg("a", {}, this.#face, this.#label.element);
  #inside = new Interior();
  element = svg("g", { class: "cell" }, this.#body, this.#inside.element, this.#anchor);
  #path = "";

  /**
   * @param {Tile} tile
   * @param {Size} screen
   */
  constructor(tile, screen) {
    this.tile = tile;
    this.seed = seedOf(tile, screen);
    this.start = this.seed;
    this.end = this.seed;
  }

  /**
   * @param {Tile} tile
   * @param {Size} screen
   */
  assume(tile, screen) {
    const { key, role, tone, colour, link } = tile;
    [this.tile, this.start, this.end] = [tile, this.seed, seedOf(tile, screen)];
    assign(tint(this.element, colour), { "data-key": key, "data-role": role, "data-tone": tone });
    if (link) links.set(this.#anchor, link);
  }

  /**
   * @param {Point[]} polygon Where the cell will come to rest.
   * @param {Box} view
   * @param {Size} screen
   */
  aim(polygon, view, screen) {
    const { role, inside } = this.tile;
    const sliver = role === "context" && !inset(polygon, THINNEST / 2).length;
    this.element.classList.toggle("sliver", sliver);
    const link = polygon.length && !sliver ? this.tile.link : undefined;
    const isLabelled = this.#label.aim(link?.caption, polygon);
    // A link is named by what it shows, so that people can say that to their computer.
    assign(this.#anchor, {
      href: link?.href,
      "aria-label": isLabelled ? undefined : link?.name,
      "aria-description": link && `${link.name} (${link.note})`,
      tabindex: link && role === "context" ? -1 : undefined,
    });
    this.#bands.aim(sliver ? undefined : this.tile.bands, polygon);
    this.#inside.aim(inside, polygon, view, screen);
  }

  /** @param {number} t */
  advance(t) {
    const { start, end } = this;
    this.seed = {
      x: mix(start.x, end.x, t),
      y: mix(start.y, end.y, t),
      power: mix(start.power, end.power, t),
      gap: mix(start.gap, end.gap, t),
    };
    return this.seed;
  }

  /**
   * @param {Point[]} polygon
   * @param {Box} view
   * @param {Size} screen
   * @param {number} t
   */
  draw(polygon, view, screen, t) {
    const path = roundedPath(polygon, RADIUS * fineness(screen));
    if (path !== this.#path) this.#body.setAttribute("d", path);
    this.#path = path;
    assign(this.#face, { d: this.tile.link && path });
    this.#label.draw(polygon, t);
    this.#inside.draw(polygon, view, screen, t);
  }
}

/**
 * A tile with so little power that it has just no room among `others`. A cell that joins its
 * siblings grows from this, and one that leaves them shrinks to it.
 * @param {Tile} tile
 * @param {Tile[]} others
 * @returns {Tile}
 */
function submerged(tile, others) {
  /** @type {(a: Point, b: Point) => number} */
  const squared = (a, b) => (a[0] - b[0]) ** 2 + (a[1] - b[1]) ** 2;
  const limits = others.flatMap(({ cell: { site, power, polygon } }) =>
    polygon.map((corner) => squared(corner, tile.cell.site) - squared(corner, site) + power),
  );
  const cell = { ...tile.cell, power: Math.min(...limits) };
  return { ...tile, cell, link: undefined, inside: undefined };
}

/** @typedef {{key: string, element: SVGGElement, cells: CellView[], parting: CellView[]}} Layer */

/**
 * Give a layer one cell for each tile, keeping those that it has.
 * @param {Layer} layer
 * @param {Tile[]} tiles
 * @param {Size} screen
 */
function regroup(layer, tiles, screen) {
  const before = layer.cells.map((cell) => cell.tile);
  const spare = new Map(layer.cells.concat(layer.parting).map((cell) => [cell.tile.key, cell]));
  layer.cells = [];
  for (const tile of tiles) {
    const cell = spare.get(tile.key) ?? new CellView(submerged(tile, before), screen);
    if (!spare.delete(tile.key)) {
      const previous = layer.cells.at(-1)?.element;
      if (previous) previous.after(cell.element);
      else layer.element.prepend(cell.element);
    }
    layer.cells.push(cell);
  }
  layer.parting = [...spare.values()];
}

/** The cells within one boundary. Those that were there before stay until they have faded. */
export class Interior {
  element = svg("g");
  /** @type {Layer | undefined} */
  #current;
  /** @type {Layer[]} */
  #leaving = [];

  /**
   * @param {Group | undefined} group
   * @param {Point[]} boundary
   * @param {Box} view
   * @param {Size} screen
   */
  aim(group, boundary, view, screen) {
    const key = group?.tiles.length ? group.key : "";
    if (key !== (this.#current?.key ?? "")) this.#replace(key, group?.tiles ?? [], screen);
    for (const cell of this.#leaving.flatMap((layer) => layer.cells.concat(layer.parting))) {
      cell.assume({ ...cell.tile, link: undefined, inside: undefined, bands: undefined }, screen);
      cell.aim([], view, screen);
    }
    if (!group || !this.#current) return;
    regroup(this.#current, group.tiles, screen);
    const { cells, parting } = this.#current;
    for (const cell of parting) {
      cell.assume(submerged(cell.tile, group.tiles), screen);
      cell.aim([], view, screen);
    }
    for (const [i, cell] of cells.entries()) cell.assume(group.tiles[i], screen);
    const ends = cells.map((cell) => cell.end);
    for (const cell of cells)
      cell.aim(project(cell.end, ends, boundary, view, screen), view, screen);
  }

  /**
   * @param {Point[]} boundary
   * @param {Box} view
   * @param {Size} screen
   * @param {number} t
   */
  draw(boundary, view, screen, t) {
    if (t === 1) {
      const done = [...this.#leaving.splice(0), ...(this.#current?.parting.splice(0) ?? [])];
      for (const { element } of done) element.remove();
    }
    for (const layer of this.#leaving.concat(this.#current ?? [])) {
      const cells = layer.cells.concat(layer.parting);
      const seeds = cells.map((cell) => cell.advance(t));
      for (const cell of cells) {
        cell.draw(project(cell.seed, seeds, boundary, view, screen), view, screen, t);
      }
    }
  }

  /**
   * @param {string} key
   * @param {Tile[]} tiles
   * @param {Size} screen
   */
  #replace(key, tiles, screen) {
    const old = this.#current;
    this.#current = undefined;
    const more = old?.cells.find((cell) => cell.tile.role === "more")?.element.getBBox();
    if (old) {
      old.element.classList.add("leaving");
      this.#leaving.push(old);
    }
    if (!key) return;
    const cells = tiles.map((tile) => new CellView(tile, screen));
    const element = svg("g", {}, ...cells.map((cell) => cell.element));
    if (more) {
      element.classList.add("unfolding");
      element.style.transformOrigin = `${more.x + more.width / 2}px ${more.y + more.height / 2}px`;
    }
    this.element.append(element);
    this.#current = { key, element, cells, parting: [] };
  }
}
