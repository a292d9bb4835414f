/** The document view: the text in place of the map, and its relatives in the side panel. */

import { byId, fill, html, icon, refill } from "../dom.js";
import { above, at, href, searching, UPLOADED } from "../state.js";
import { date, titleOf } from "../wording.js";
import { bookmark } from "./bookmark.js";
import { documentList } from "./listings.js";
import { actions, section, swatch } from "./parts.js";
import { tintedText } from "./passages.js";
import { shareSections } from "./shares.js";
import { suggestionChips, tagChips } from "./tags.js";

/** @import { Atlas } from "../atlas.js" */
/** @import { Child } from "../dom.js" */
/** @import { DocumentView } from "../records.js" */
/** @import { State } from "../state.js" */
/** @import { Upload } from "./upload.js" */

const reader = byId("reader", HTMLElement);
/** The key of the document on show. */
let shown = "";

/**
 * The same document again keeps its place.
 * @param {State} state
 * @param {Child[]} content
 */
export function showReader(state, ...content) {
  const name = state.outline ? "Outline" : "Map";
  const back = html("a", { class: "button", href: href(above(state)) }, icon("back"), name);
  const sheet = html("div", { class: "sheet" }, ...content);
  refill(reader, html("nav", { "aria-label": "Reader" }, back), sheet);
  reader.hidden = false;
  if (shown === state.document) return;
  shown = state.document;
  reader.scrollTop = 0;
  scrollTo(0, 0);
  reader.focus({ preventScroll: true });
}

/** Whether the keyboard would be left with nothing in focus if the reader closed. */
export function readerHasFocus() {
  return reader.matches(":focus-visible, :has(:focus-visible)");
}

export function closeReader() {
  shown = "";
  fill(reader).hidden = true;
}

/** Only web addresses become links: a document must not be able to run a script. @param {string} url */
function original(url) {
  if (!/^https?:\/\//i.test(url) || !URL.canParse(url)) return undefined;
  const attributes = { href: url, target: "_blank", rel: "noopener noreferrer" };
  return html("a", attributes, new URL(url).hostname, icon("outward"));
}

/**
 * @param {State} state
 * @param {DocumentView} view
 */
function facts(state, view) {
  const alike = { class: "button", href: href(searching(state, `like:${view.key}`)) };
  return [
    html(
      "p",
      { class: "facts" },
      view.author && html("strong", { dir: "auto" }, view.author),
      view.date && html("time", { datetime: view.date }, date(view.date)),
      html("bdi", { class: "source", title: "Source" }, view.source),
      original(view.url),
    ),
    actions(bookmark(view.key), html("a", alike, icon("search"), "More like this")),
  ];
}

/**
 * A document of the collection, or the visitor's own.
 * @param {Atlas} atlas
 * @param {State} state
 * @param {Upload | undefined} upload
 * @param {AbortSignal} signal
 */
export async function loadReading(atlas, state, upload, signal) {
  const own = state.document === UPLOADED ? upload?.analysis : undefined;
  const view = own ? undefined : await atlas.explorer.document(state.document, signal);
  const text = own ?? /** @type {DocumentView} */ (view);
  const title = view ? titleOf(view) : (upload?.name ?? "");
  const suggested = await suggestionChips(text.suggested_tags, state, signal);
  signal.throwIfAborted();
  const trail = atlas.trail(text.path).map((region) => {
    const name = html("bdi", {}, region.topic.name);
    return html("a", { href: href(at(state, region.path)) }, swatch(region), name);
  });
  const article = [
    html("p", { class: "trail" }, ...trail),
    html("h1", { dir: "auto" }, title),
    ...(view ? facts(state, view) : []),
    html(
      "div",
      { class: "tags" },
      section("Tags", tagChips(view?.tags ?? [], state)),
      section("Suggested tags", suggested),
    ),
    ...tintedText(atlas, state, text),
  ];
  const relatives = [
    section("Similar documents", documentList(atlas, state, text.similar)),
    ...shareSections(atlas, text, state),
  ];
  return { title, article, relatives };
}
