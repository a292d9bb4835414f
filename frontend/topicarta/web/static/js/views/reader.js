/** The document view: the text in place of the map, and its relatives in the side panel. */

import { byId, fill, html, icon } from "../dom.js";
import { above, at, href } from "../state.js";
import { date, titleOf } from "../wording.js";
import { documentList } from "./listings.js";
import { chips, section, shareSections, swatch } from "./parts.js";

/** @import { Atlas } from "../atlas.js" */
/** @import { Child } from "../dom.js" */
/** @import { DocumentView } from "../records.js" */
/** @import { State } from "../state.js" */

/** A blank line, or the end of a line too long to have been wrapped. */
const PARAGRAPH_END = /\n\s*\n|\n(?<=.{101}\n)/;
/** A break in mid-paragraph, after a line as long as mail and PDFs make them. */
const HARD_WRAP = /\n(?<=^.{55,100}\n)(?=\p{L})/gmu;

const reader = byId("reader", HTMLElement);

/**
 * @param {State} state
 * @param {Child[]} content
 */
export function fillReader(state, ...content) {
  const back = html("a", { class: "button", href: href(above(state)) }, icon("back"), "Map");
  fill(reader, html("nav", {}, back), html("div", { class: "sheet" }, ...content)).hidden = false;
}

/**
 * @param {State} state
 * @param {Child[]} content
 */
export function openReader(state, ...content) {
  fillReader(state, ...content);
  reader.scrollTop = 0;
  scrollTo(0, 0);
  reader.focus({ preventScroll: true });
}

/** Whether the keyboard would be left with nothing in focus if the reader closed. */
export function readerHasFocus() {
  return reader.matches(":focus-visible, :has(:focus-visible)");
}

export function closeReader() {
  fill(reader).hidden = true;
}

/** Only web addresses become links: a document must not be able to run a script. @param {string} url */
function original(url) {
  if (!/^https?:\/\//i.test(url) || !URL.canParse(url)) return undefined;
  const attributes = { href: url, target: "_blank", rel: "noopener noreferrer" };
  return html("a", attributes, new URL(url).hostname, icon("outward"));
}

/**
 * @param {Atlas} atlas
 * @param {State} state
 * @param {DocumentView} view
 */
export function article(atlas, state, view) {
  const trail = atlas
    .trail(view.path)
    .map((region) =>
      html("a", { href: href(at(state, region.path)) }, swatch(region), region.topic.name),
    );
  const facts = [
    view.author && html("strong", {}, view.author),
    view.date && html("time", { datetime: view.date }, date(view.date)),
    html("span", { class: "source", title: "Source" }, view.source),
    original(view.url),
  ];
  const paragraphs = view.text
    .split(PARAGRAPH_END)
    .filter((text) => text.trim())
    .map((text) => text.replace(HARD_WRAP, " "));
  return [
    html("p", { class: "trail" }, ...trail),
    html("h1", { dir: "auto" }, titleOf(view)),
    html("p", { class: "facts" }, ...facts),
    html(
      "div",
      { class: "tags" },
      section("Tags", chips(view.tags)),
      section("Suggested tags", chips(view.suggested_tags)),
    ),
    html("div", { class: "text" }, ...paragraphs.map((text) => html("p", { dir: "auto" }, text))),
  ];
}

/**
 * @param {Atlas} atlas
 * @param {State} state
 * @param {DocumentView} view
 */
export function relativesPanel(atlas, state, view) {
  return [
    section("Similar documents", documentList(atlas, state, view.similar)),
    ...shareSections(atlas, view.topics, state),
  ];
}
