/** The way back from where the visitor is. */

import { PAGE_SIZE } from "../api.js";
import { byId, fill, html } from "../dom.js";
import { at, href } from "../state.js";
import { number, shorten } from "../wording.js";
import { swatch } from "./parts.js";

/** @import { Atlas, Region } from "../atlas.js" */
/** @import { State } from "../state.js" */

/**
 * @param {Atlas} atlas
 * @param {State} state
 * @param {string} [title] That of the document being read.
 */
export function showBreadcrumbs(atlas, state, title) {
  const trail = atlas.trail(state.path);
  /** @type {{name: string, target: State, region?: Region}[]} */
  const crumbs = [
    { name: "All topics", target: at(state, []) },
    ...trail.map((region) => ({ name: region.topic.name, target: at(state, region.path), region })),
  ];
  const here = { ...state, document: "" };
  if (state.path.length > trail.length) crumbs.push({ name: "Unplaced", target: here });
  if (state.page) {
    const first = state.page * PAGE_SIZE + 1;
    const last = Math.min(first + PAGE_SIZE - 1, trail[trail.length - 1].count);
    crumbs.push({ name: `${number(first)}–${number(last)}`, target: here });
  }
  if (title) crumbs.push({ name: shorten(title, 48), target: state });

  const items = crumbs.map(({ name, target, region }, i) => {
    const attributes = {
      href: href(target),
      "aria-current": i + 1 < crumbs.length ? undefined : "page",
    };
    return html(
      "li",
      {},
      html("a", attributes, region && swatch(region), html("span", { class: "name" }, name)),
    );
  });
  fill(byId("breadcrumbs", HTMLElement), html("ol", {}, ...items));
  const subject = title || state.query.trim() || trail.at(-1)?.topic.name;
  document.title = subject ? `${subject} · Topicarta` : "Topicarta";
}
