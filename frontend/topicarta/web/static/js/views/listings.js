/** Lists of documents. */

import { fill, html } from "../dom.js";
import { href } from "../state.js";
import { date, titleOf } from "../wording.js";
import { bookmark } from "./bookmark.js";
import { failure, retryButton, swatch } from "./parts.js";

/** @import { Atlas } from "../atlas.js" */
/** @import { DocumentPage, Listing, Path, SearchResult } from "../records.js" */
/** @import { State } from "../state.js" */

/**
 * @param {Atlas} atlas
 * @param {State} state
 * @param {Listing} listing
 */
function item(atlas, state, listing) {
  const region = atlas.region(listing.path);
  const snippet = listing.fragments.map(({ text, match }) =>
    match ? html("mark", {}, text) : text,
  );
  const topic = atlas.topic(listing.path.at(-1) ?? 0);
  const origin = atlas.map.overview.sources.length > 1 ? listing.source : date(listing.date);
  const shared = listing.shared?.join(", ");
  const link = html(
    "a",
    { href: href({ ...state, document: listing.key }) },
    listing.title && html("strong", { dir: "auto" }, listing.title),
    html(
      "p",
      { dir: "auto" },
      ...(listing.title || listing.snippet ? snippet : [titleOf(listing)]),
    ),
    shared && html("span", { class: "shared" }, "In common: ", html("bdi", {}, shared)),
    html(
      "small",
      {},
      swatch(region),
      html("span", { class: "name" }, html("bdi", {}, topic?.name ?? "Unplaced")),
      html("bdi", {}, origin),
    ),
  );
  return html("li", {}, link, bookmark(listing.key, titleOf(listing)));
}

/**
 * @param {Atlas} atlas
 * @param {State} state
 * @param {Listing[]} listings
 */
export function documentList(atlas, state, listings) {
  return html("ol", { class: "listings" }, ...listings.map((each) => item(atlas, state, each)));
}

/**
 * A list that fetches its next page whenever its end comes into sight.
 * @param {Atlas} atlas
 * @param {State} state
 * @param {DocumentPage} first
 * @param {(offset: number) => Promise<DocumentPage>} fetchPage
 */
export function endlessList(atlas, state, first, fetchPage) {
  const list = documentList(atlas, state, first.documents);
  const end = html("div", { class: "list-end" });
  const watcher = new IntersectionObserver((entries) => {
    if (entries.some((entry) => entry.isIntersecting)) extend();
  });

  async function extend() {
    watcher.disconnect();
    fill(end);
    try {
      const { total, documents } = await fetchPage(list.childElementCount);
      list.append(...documents.map((each) => item(atlas, state, each)));
      if (documents.length && list.childElementCount < total) watcher.observe(end);
    } catch (error) {
      fill(end, failure("The rest did not load", error, retryButton(extend)));
    }
  }

  if (first.documents.length < first.total) watcher.observe(end);
  return html("div", { class: "endless" }, list, end);
}

/**
 * @param {Atlas} atlas
 * @param {State} state
 * @param {string} query
 * @param {Path} within
 * @param {SearchResult} first
 */
export function resultList(atlas, state, query, within, first) {
  /** @type {(result: SearchResult) => DocumentPage} */
  const page = ({ total, hits }) => ({ total, documents: hits });
  return endlessList(atlas, state, page(first), async (offset) =>
    page(await atlas.explorer.search(query, within, offset)),
  );
}
