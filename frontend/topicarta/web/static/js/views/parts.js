/** Pieces that several views share. */

import { tint } from "../atlas.js";
import { html, icon } from "../dom.js";
import { LEAST_SHARE } from "../highlight.js";
import { at, HOME, href } from "../state.js";
import { percent, reason } from "../wording.js";

/** @import { Atlas, Region } from "../atlas.js" */
/** @import { Child } from "../dom.js" */
/** @import { TopicWeight } from "../records.js" */
/** @import { State } from "../state.js" */

/**
 * @param {string} eyebrow
 * @param {string} title
 * @param {Child[]} summary
 */
export function heading(eyebrow, title, ...summary) {
  return html(
    "header",
    {},
    html("p", { class: "eyebrow" }, eyebrow),
    html("h2", { dir: "auto" }, title),
    summary.some(Boolean) && html("p", { class: "summary" }, ...summary),
  );
}

/**
 * A titled part of a view, left out if it has nothing to show.
 * @param {string} title
 * @param {Element} content
 */
export function section(title, content) {
  const label = html("h3", { class: "eyebrow" }, title);
  return content.hasChildNodes() && html("section", { "aria-label": title }, label, content);
}

/** Words or tags, each a link to its search. @param {string[]} terms */
export function chips(terms) {
  const links = terms.map((query) => html("a", { href: href({ ...HOME, query }) }, query));
  return html("ul", { class: "chips" }, ...links.map((link) => html("li", {}, link)));
}

/** @param {Region | undefined} region */
export function swatch(region) {
  return tint(html("span", { class: "swatch" }), region?.colour);
}

/**
 * @param {{region: Region, figure: string, share?: number}[]} rows
 * @param {State} state
 */
export function regionList(rows, state) {
  const items = rows.map(({ region, figure, share }) => {
    const link = html(
      "a",
      { href: href(at(state, region.path)) },
      swatch(region),
      html("span", { class: "name", dir: "auto" }, region.topic.name),
      html("span", { class: "figure" }, figure),
      share !== undefined && html("span", { class: "bar" }),
    );
    link.style.setProperty("--share", String(share ?? 0));
    return html("li", {}, tint(link, region.colour));
  });
  return html("ul", { class: "regions" }, ...items);
}

/**
 * A text's main topics and subtopics, with their shares.
 * @param {Atlas} atlas
 * @param {TopicWeight[]} topics
 * @param {State} state
 */
export function shareSections(atlas, topics, state) {
  const shares = new Map(topics.map(({ id, weight }) => [id, weight]));
  const rows = topics.flatMap(({ id, weight }) => {
    const places = atlas.places(id);
    const region =
      places.find(({ path }) => (shares.get(path[0]) ?? 0) >= LEAST_SHARE) ?? places[0];
    return region && weight >= LEAST_SHARE
      ? [{ region, figure: percent(weight), share: weight }]
      : [];
  });
  /** @type {(level: number, most: number) => Element} */
  const list = (level, most) =>
    regionList(rows.filter(({ region }) => region.topic.level === level).slice(0, most), state);
  return [section("Topics", list(0, 5)), section("Subtopics", list(1, 3))];
}

/**
 * An empty state, or a failure.
 * @param {"search" | "upload" | "alert" | "pair" | "done"} symbol
 * @param {string} title
 * @param {string} advice
 * @param {Child} [action]
 */
export function notice(symbol, title, advice, action) {
  return html(
    "div",
    { class: "notice", role: symbol === "alert" ? "alert" : undefined },
    icon(symbol),
    html("h2", {}, title),
    html("p", {}, advice),
    action,
  );
}

/**
 * @param {string} title
 * @param {unknown} error
 * @param {Child} action
 */
export function failure(title, error, action) {
  return notice("alert", title, reason(error), action);
}

/** @param {() => void} retry */
export function retryButton(retry) {
  const button = html("button", { class: "button", type: "button" }, "Try again");
  button.addEventListener("click", retry);
  return button;
}

/** Have the loading state say why it is taking long. */
export function explainWait() {
  document.querySelector(".pulse + p")?.replaceChildren("Waiting for Topicarta to start…");
}

/** Grey bars where text is about to be. */
export function skeleton() {
  const bars = Array.from({ length: 9 }, () => html("span"));
  return html("div", { class: "skeleton", role: "status", "aria-label": "Loading" }, ...bars);
}
