/** The way back from where the visitor is. */

import { PAGE_SIZE } from "../api.js";
import { byId, fill, html, icon } from "../dom.js";
import { at, href, origin, queryOf, searching } from "../state.js";
import { number, queryName, shorten } from "../wording.js";
import { swatch } from "./parts.js";

/** @import { Atlas } from "../atlas.js" */
/** @import { Child } from "../dom.js" */
/** @import { State } from "../state.js" */

/**
 * @param {Atlas} atlas
 * @param {State} state
 * @param {string[]} freshNames What each fresh map on the way is of.
 * @param {string} [title] That of the document being read.
 */
export function showBreadcrumbs(atlas, state, freshNames, title) {
  const trail = atlas.trail(state.path);
  /** @type {{name: string, target: State, mark?: Child}[]} */
  const crumbs = [
    ...["All topics", ...freshNames].map((name, depth) => ({
      name,
      mark: depth > 0 && icon("map"),
      target: depth < state.remaps.length ? searching(origin(state, depth)) : at(state, []),
    })),
    ...trail.map((region) => ({
      name: region.topic.name,
      target: at(state, region.path),
      mark: swatch(region),
    })),
  ];
  const here = { ...state, document: "" };
  if (state.path.length > trail.length) crumbs.push({ name: "Unplaced", target: here });
  if (state.page) {
    const first = state.page * PAGE_SIZE + 1;
    const last = Math.min(first + PAGE_SIZE - 1, trail[trail.length - 1].count);
    crumbs.push({ name: `${number(first)}–${number(last)}`, target: here });
  }
  if (title) crumbs.push({ name: shorten(title, 48), target: state });

  const items = crumbs.map(({ name, target, mark }, i) => {
    const attributes = {
      href: href(target),
      "aria-current": i + 1 < crumbs.length ? undefined : "page",
    };
    return html(
      "li",
      {},
      html("a", attributes, mark, html("span", { class: "name", dir: "auto" }, name)),
    );
  });
  fill(byId("breadcrumbs", HTMLElement), html("ol", {}, ...items));
  const search = queryOf(state) && queryName(state.query);
  const subject = title || search || trail.at(-1)?.topic.name || freshNames.at(-1);
  document.title = subject ? `${subject} · Topicarta` : "Topicarta";
}
