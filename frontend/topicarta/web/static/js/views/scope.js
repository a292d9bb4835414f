/** The strip above the map, which says what shapes it, and the tools that change that. */

import { assign, byId, fill, html, icon } from "../dom.js";
import { savedKeys } from "../saved.js";
import { OTHERS, sourceColours } from "../sources.js";
import { filtered, href } from "../state.js";
import { filterName, number } from "../wording.js";
import { wayBack } from "./fresh.js";
import { swatch } from "./parts.js";

/** @import { Atlas } from "../atlas.js" */
/** @import { State } from "../state.js" */

/**
 * @param {Atlas} atlas
 * @param {State} state
 */
function legend({ map: { overview } }, state) {
  const colours = sourceColours(overview);
  const present = overview.sources.filter(({ size }) => size > 0).map(({ name }) => name);
  const names = new Set(present.map((name) => (colours.has(name) ? name : OTHERS)));
  const entries = [...names].map((name) =>
    html("li", {}, swatch({ colour: colours.get(name) }), html("bdi", {}, name)),
  );
  const off = { href: href({ ...state, bySource: false }), "aria-label": "Colour by topic" };
  return html(
    "div",
    { class: "legend" },
    html("ul", { "aria-label": "Colours" }, ...entries),
    html("a", { class: "icon-button", ...off, title: off["aria-label"] }, icon("close")),
  );
}

/**
 * @param {State} state
 * @param {Atlas} [atlas]
 */
export function showScope(state, atlas) {
  const chips = state.filters.map((filter) => {
    const others = state.filters.filter((other) => other !== filter);
    const name = filterName(filter);
    return html(
      "a",
      { class: "filter", href: href(filtered(state, others)), "aria-label": `Remove ${name}` },
      html("span", { class: "name" }, name),
      icon("close"),
    );
  });
  const isBySource = state.bySource && !state.outline && !state.document;
  document.body.classList.toggle("by-source", isBySource);
  fill(
    byId("scope", HTMLElement),
    state.remaps.length > 0 && wayBack(state),
    ...chips,
    isBySource && atlas && legend(atlas, state),
  );
}

/** @param {State} state */
export function showTools(state) {
  /** @type {(id: string, isOn: boolean, change: Partial<State>, count?: number) => void} */
  const tool = (id, isOn, change, count = 0) => {
    const link = byId(id, HTMLAnchorElement);
    const target = href({ ...state, document: "", ...change });
    assign(link, { href: target, "aria-current": isOn ? "true" : undefined });
    link.querySelector(".count")?.replaceChildren(count ? number(count) : "");
  };
  const panel = state.document ? "" : state.panel;
  const [filtering, saved] = [panel === "filters", panel === "saved"];
  tool("to-filters", filtering, { panel: filtering ? "" : "filters" }, state.filters.length);
  tool("to-saved", saved, { panel: saved ? "" : "saved" }, savedKeys().length);
  tool("to-outline", state.outline, { outline: !state.outline });
}
