/** Lists of documents. */

import { fill, html } from "../dom.js";
import { href } from "../state.js";
import { date, titleOf } from "../wording.js";
import { failure, retryButton, swatch } from "./parts.js";

/** @import { Atlas } from "../atlas.js" */
/** @import { DocumentPage, Listing } from "../records.js" */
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
  const origin = atlas.map.overview.sources.length > 1 ? listing.source : date(listing.date);
  const link = html(
    "a",
    { href: href({ ...state, document: listing.key }) },
    listing.title && html("strong", { dir: "auto" }, listing.title),
    html(
      "p",
      { dir: "auto" },
      ...(listing.title || listing.snippet ? snippet : [titleOf(listing)]),
    ),
    html(
      "small",
      {},
      swatch(region),
      html("span", { class: "name" }, region?.topic.name ?? "Unplaced"),
      html("span", {}, origin),
    ),
  );
  return html("li", {}, link);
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
