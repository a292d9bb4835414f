/** Bringing every view in line with the URL. */

import * as api from "./api.js";
import { Atlas, keyOf, UNPLACED } from "./atlas.js";
import { byId, fill } from "./dom.js";
import { highlightMatches, highlightShares } from "./highlight.js";
import { loadScene } from "./map/scene.js";
import { MapView } from "./map/view.js";
import { above, go, href, readState } from "./state.js";
import { analysisPanel } from "./views/analysis.js";
import { showBreadcrumbs } from "./views/breadcrumbs.js";
import { overviewPanel } from "./views/overview.js";
import { Panel } from "./views/panel.js";
import { failure, retryButton } from "./views/parts.js";
import {
  article,
  closeReader,
  fillReader,
  openReader,
  readerHasFocus,
  relativesPanel,
} from "./views/reader.js";
import { resultsPanel } from "./views/results.js";
import { SearchBox } from "./views/searchbox.js";
import { topicPanel } from "./views/topic.js";
import { Uploads } from "./views/upload.js";
import { titleOf } from "./wording.js";

/** @import { SearchResult } from "./records.js" */
/** @import { State } from "./state.js" */

export class App {
  map = new MapView();
  panel = new Panel();
  searchBox = new SearchBox();
  #uploads = new Uploads(() => {
    this.panel.outdate();
    this.update();
  });
  #curtain = byId("curtain", HTMLElement);
  #pending = new AbortController();
  /** @type {Atlas | undefined} */
  #atlas;
  #aspect = 1;
  /** The key of the document in the reader. */
  #reading = "";
  /** Whether the index has changed under what is on show. */
  #outdated = false;

  /** Show the same place in an index that has changed. */
  follow() {
    this.#outdated = true;
    this.panel.outdate();
    this.#uploads.outdate();
    this.update();
  }

  /** Show what the URL says. Whatever an earlier call was still waiting for is abandoned. */
  async update() {
    this.#pending.abort();
    this.#pending = new AbortController();
    const { signal } = this.#pending;
    this.searchBox.show(readState());
    document.body.ariaBusy = "true";
    const readingByKeys = readerHasFocus();
    try {
      const atlas = await this.#loadAtlas(signal);
      const state = this.#settle(atlas, readState());
      if (href(state) !== href(readState())) history.replaceState(null, "", href(state));
      await (state.document
        ? this.#read(atlas, state, signal)
        : this.#explore(atlas, state, signal));
      if (readingByKeys && !state.document) this.map.focus();
      this.#curtain.hidden = true;
      if (!signal.aborted) this.#outdated = false;
    } catch (error) {
      if (!signal.aborted) this.#fail(error);
    }
    if (!signal.aborted) document.body.ariaBusy = "false";
  }

  /** @param {AbortSignal} signal */
  async #loadAtlas(signal) {
    // On a phone the reader takes the map's room, and leaves it no shape to measure.
    const { document: key } = readState();
    if (!key) this.#stopReading();
    if (!key || !this.#atlas) this.#aspect = this.map.aspect;
    const map = await api.topicMap(this.#aspect, signal);
    if (map !== this.#atlas?.map) this.#atlas = new Atlas(map);
    return this.#atlas;
  }

  /**
   * The nearest state that exists, since a link may be older than the map or the visit.
   * @param {Atlas} atlas
   * @param {State} state
   * @returns {State}
   */
  #settle(atlas, state) {
    const region = atlas.trail(state.path).at(-1);
    const pages = region && !region.children.length ? Math.ceil(region.count / api.PAGE_SIZE) : 1;
    return {
      ...state,
      path: keyOf(state.path) === keyOf(UNPLACED) ? UNPLACED : (region?.path ?? []),
      page: Math.min(state.page, pages - 1),
      upload: this.#uploads.get(state.upload) ? state.upload : "",
    };
  }

  /**
   * @param {Atlas} atlas
   * @param {State} state
   * @param {AbortSignal} signal
   */
  async #explore(atlas, state, signal) {
    showBreadcrumbs(atlas, state);
    const query = state.query.trim();
    const within = atlas.region(state.path)?.path ?? [];
    const result = query ? await api.search(query, within, 0, signal) : undefined;
    const analysis = this.#uploads.get(state.upload)?.analysis;
    const highlight = result
      ? highlightMatches(result)
      : analysis && highlightShares(atlas, analysis);
    const [scene, content] = await Promise.all([
      loadScene(atlas, state, highlight, signal),
      this.#panelContent(atlas, state, result, signal),
    ]);
    signal.throwIfAborted();
    this.panel.show(state.upload && !analysis ? "" : href(state), content);
    this.map.show(scene);
  }

  /**
   * @param {Atlas} atlas
   * @param {State} state
   * @param {SearchResult | undefined} result
   * @param {AbortSignal} signal
   */
  #panelContent(atlas, state, result, signal) {
    const upload = this.#uploads.get(state.upload);
    if (result) return resultsPanel(atlas, state, result, signal);
    if (upload) return analysisPanel(atlas, state, upload);
    return state.path.length ? topicPanel(atlas, state, signal) : overviewPanel(atlas);
  }

  /**
   * @param {Atlas} atlas
   * @param {State} state
   * @param {AbortSignal} signal
   */
  async #read(atlas, state, signal) {
    const open = this.#reading === state.document;
    if (open && !this.#outdated) return;
    const view = await api.documentView(state.document, signal);
    this.#reading = state.document;
    showBreadcrumbs(atlas, state, titleOf(view));
    this.panel.show(href(state), relativesPanel(atlas, state, view));
    (open ? fillReader : openReader)(state, ...article(atlas, state, view));
  }

  #stopReading() {
    this.#reading = "";
    closeReader();
  }

  /** @param {unknown} error */
  #fail(error) {
    const state = readState();
    if (this.#outdated && error instanceof api.Missing && state.document) {
      go(above(state), { replace: true });
      return;
    }
    const retry = retryButton(() => {
      api.forgetAnswers();
      this.panel.forget();
      this.update();
    });
    this.#stopReading();
    if (this.#atlas && state.document) {
      showBreadcrumbs(this.#atlas, this.#settle(this.#atlas, state));
      openReader(state, failure("This document did not open", error, retry));
    } else if (this.#curtain.hidden) {
      this.panel.show("", [failure("That did not work", error, retry)]);
    } else {
      fill(this.#curtain, failure("The map did not load", error, retry));
    }
  }
}
