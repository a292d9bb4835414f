/** Deciding what the map shows for a state: which cells, in which roles, saying what. */

import { PAGE_SIZE } from "../api.js";
import { keyOf, shadeOf } from "../atlas.js";
import { sourceColours, sourceMix } from "../sources.js";
import { at, href } from "../state.js";
import { counted, number, percent, shorten, titleOf } from "../wording.js";
import { frame } from "./camera.js";
import { documentCaption, moreCaption, topicCaption } from "./captions.js";
import { swell } from "./swelling.js";

/** @import { Atlas, Colour, Region } from "../atlas.js" */
/** @import { Highlight } from "../highlight.js" */
/** @import { Cell, Listing, RegionCell } from "../records.js" */
/** @import { Band } from "../sources.js" */
/** @import { State } from "../state.js" */
/** @import { Box } from "./geometry.js" */
/** @import { Caption, Paragraph } from "./typesetting.js" */

/**
 * @typedef {"open" | "topic" | "hint" | "context" | "document" | "more"} Role
 *   An open cell is on the path zoomed into, and its topics or documents are the ones on show.
 *   Context lies around an open cell. Hints are subtopics, seen faintly through their parent.
 *
 * @typedef {object} Tile
 * @property {string} key
 * @property {Role} role
 * @property {"plain" | "lit" | "faint" | "unlit"} tone
 * @property {Colour} colour
 * @property {Cell} cell
 * @property {Band[]} [bands] Its sources, in place of its colour.
 * @property {Link} [link]
 * @property {Group} [inside]
 *
 * @typedef {{href: string, caption: Caption, name: string, note: string, detail: string}} Link
 * @typedef {{key: string, tiles: Tile[]}} Group
 * @typedef {{view: Box, top: Group}} Scene
 */

/**
 * @param {Atlas} atlas
 * @param {State} state
 * @param {Highlight | undefined} highlight
 * @param {AbortSignal} signal
 * @returns {Promise<Scene>}
 */
export async function loadScene(atlas, state, highlight, signal) {
  const { explorer } = atlas;
  const { aspect, overview } = atlas.map;
  const q = highlight?.query ?? "";
  const focus = atlas.region(state.path);
  const leaf = focus?.children.length ? undefined : focus;
  const [layout, page, breakdown] = await Promise.all([
    highlight?.emphasis.length
      ? explorer.layout({ aspect, emphasis: highlight.emphasis }, signal)
      : atlas.map,
    leaf && explorer.regionDocuments(leaf.path, q, state.page * PAGE_SIZE, signal),
    state.bySource && explorer.breakdown({ q }, signal),
  ]);
  const colours = sourceColours(overview);
  const mix = breakdown && sourceMix(colours, breakdown);
  const cells = new Map(layout.regions.map((cell) => [keyOf(cell.path), cell]));
  const view = frame(cells.get(keyOf(state.path))?.polygon, aspect, leaf ? 1.15 : 1.45);

  /** @type {Group | undefined} */
  let documents;
  if (leaf && page) {
    const { swollen, outline } = swell(layout.regions, leaf.path, view);
    for (const cell of swollen) cells.set(keyOf(cell.path), cell);
    // Better-ranked documents are a little larger, and the way onwards is smallest.
    const weights = page.documents.map((_, i) => 30 - i);
    if (leaf.count > (state.page + 1) * PAGE_SIZE) weights.push(13);
    const tiling = await explorer.layout({ aspect, documents: weights, outline }, signal);
    documents = documentGroup(leaf, page.documents, tiling.documents, state, Boolean(q));
    for (const [i, tile] of mix ? documents.tiles.entries() : []) {
      const name = page.documents.at(i)?.source ?? "";
      tile.bands = [{ name, colour: colours.get(name), share: 1 }];
    }
  }

  /** @type {(regions: Region[], parent?: Role) => Group} */
  const group = (regions, parent = "open") => ({
    key: `topics ${state.remaps}`,
    tiles: regions.map((region) => {
      const key = keyOf(region.path);
      const cell = /** @type {RegionCell} */ (cells.get(key));
      const role = parent === "open" ? roleOf(region, focus) : "hint";
      const tile = { key, role, cell, colour: region.colour, tone: toneOf(cell, highlight) };
      if (role === "hint") return tile;
      if (role === "open")
        return { ...tile, inside: region === leaf ? documents : group(region.children) };
      const quiet = role === "context" || tile.tone === "faint" || tile.tone === "unlit";
      const total = q ? (highlight?.weights.get(key) ?? 0) : region.count;
      const bands = mix && role !== "context" ? mix(key, total) : undefined;
      const inside = quiet || mix ? undefined : group(region.children, role);
      return {
        ...tile,
        bands,
        inside,
        link: topicLink(region, { ...tile, bands }, state, highlight),
      };
    }),
  });
  return { view, top: group(atlas.top) };
}

/**
 * The role of a region whose parent is open.
 * @param {Region} region
 * @param {Region | undefined} focus
 * @returns {Role}
 */
function roleOf({ path, topic }, focus) {
  if (!focus || path.length > focus.path.length) return "topic";
  return focus.path[path.length - 1] === topic.id ? "open" : "context";
}

/**
 * @param {RegionCell} cell
 * @param {Highlight | undefined} highlight
 * @returns {Tile["tone"]}
 */
function toneOf({ path, grown }, highlight) {
  if (!highlight) return "plain";
  if (grown) return "lit";
  return highlight.weights.has(keyOf(path)) ? "faint" : "unlit";
}

/**
 * @param {Region} region
 * @param {Tile} tile
 * @param {State} state
 * @param {Highlight | undefined} highlight
 * @returns {Link}
 */
function topicLink({ path, count, topic, children }, { key, role, tone, bands }, state, highlight) {
  const weight = highlight?.weights.get(key);
  const size = counted(count, "document");
  const found =
    highlight && weight ? [highlight.describe(weight), highlight.abbreviate(weight)] : [];
  const style = tone === "lit" ? "badge" : "note";
  const figures = highlight ? found : [path.length > 1 ? size : number(count)];
  /** @type {Paragraph[][]} */
  const notes = figures.map((text) => [{ text, style }]);
  // In a tight spot the figure gives way to the name, unless it is why the cell grew.
  if (tone !== "lit") notes.push([]);
  const sources = bands?.map(({ name, share }) => `${name} ${percent(share)}`) ?? [];
  const subtopics = children.map((child) => child.topic.name);
  return {
    href: href(at(state, path)),
    caption:
      role === "context"
        ? topicCaption(topic.name, [[]], 14)
        : topicCaption(topic.name, notes, tone === "plain" || tone === "lit" ? 38 : 16),
    name: topic.name,
    note: [...found.slice(0, 1), size, ...sources].join(" · "),
    detail:
      subtopics.length > 1 ? subtopics.slice(0, 8).join("\n") : topic.words.slice(0, 10).join(", "),
  };
}

/**
 * @param {Region} region
 * @param {Listing[]} listings
 * @param {Cell[]} cells One for each listing, and one more if further documents follow.
 * @param {State} state
 * @param {boolean} searching
 * @returns {Group}
 */
function documentGroup({ colour, count }, listings, cells, state, searching) {
  /** @type {Tile[]} */
  const tiles = listings.map((listing, i) => ({
    key: `document-${i}`,
    role: "document",
    tone: searching ? (listing.match ? "lit" : "unlit") : "plain",
    colour: { hue: colour.hue, shade: shadeOf(i) },
    cell: cells[i],
    link: {
      href: href({ ...state, document: listing.key }),
      caption: documentCaption(listing, searching && listing.match),
      name: titleOf(listing),
      note: listing.author || listing.source,
      detail: shorten(listing.snippet, 200),
    },
  }));
  if (cells.length > PAGE_SIZE) {
    const note = `${number(count - (state.page + 1) * PAGE_SIZE)} more`;
    const link = {
      href: href({ ...state, page: state.page + 1, document: "" }),
      caption: moreCaption(note),
      name: "More documents",
      note,
      detail: "",
    };
    tiles.push({
      key: "more",
      role: "more",
      tone: "plain",
      colour,
      cell: cells[PAGE_SIZE],
      link,
    });
  }
  return { key: `page-${state.page}`, tiles };
}
