/** Bringing every view in line with the URL. */

import * as api from "./api.js";
import { Atlas, keyOf, UNPLACED } from "./atlas.js";
import { Explorer, WHOLE } from "./explorer.js";
import { loadScene } from "./map/scene.js";
import { MapView } from "./map/view.js";
import { above, go, href, readState, UPLOADED } from "./state.js";
import { showBreadcrumbs } from "./views/breadcrumbs.js";
import { cover, isCovered, nothingToMap, progress } from "./views/curtain.js";
import { offerExports } from "./views/exporting.js";
import { freshNames, wayBack } from "./views/fresh.js";
import { Outline } from "./views/outline.js";
import { Panel } from "./views/panel.js";
import { failure, retryButton, skeleton } from "./views/parts.js";
import { closeReader, loadReading, readerHasFocus, showReader } from "./views/reader.js";
import { showScope, showTools } from "./views/scope.js";
import { SearchBox } from "./views/searchbox.js";
import { select } from "./views/selection.js";
import { Uploads } from "./views/upload.js";

/** @import { State } from "./state.js" */

export class App {
  map = new MapView();
  panel = new Panel();
  searchBox = new SearchBox();
  #outline = new Outline();
  #uploads = new Uploads(() => {
    this.panel.outdate();
    this.update();
  });
  #pending = new AbortController();
  /** @type {Atlas | undefined} */
  #atlas;
  /** The fresh maps that lead to the atlas. */
  #remaps = "";
  #aspect = 1;
  /** The state that the reader shows. */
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
    this.map.hold();
    const asked = readState();
    this.searchBox.show(asked);
    showTools(asked);
    document.body.ariaBusy = "true";
    const readingByKeys = readerHasFocus();
    try {
      const [atlas, names] = await Promise.all([
        this.#loadAtlas(asked, signal),
        freshNames(asked, signal),
      ]);
      const state = this.#settle(atlas, asked);
      if (href(state) !== href(asked)) history.replaceState(null, "", href(state));
      showScope(state, atlas);
      await (state.document
        ? this.#read(atlas, state, names, signal)
        : this.#explore(atlas, state, names, signal));
      if (readingByKeys && !state.document) (state.outline ? this.#outline : this.map).focus();
      if (!signal.aborted) this.#outdated = false;
    } catch (error) {
      if (!signal.aborted) this.#fail(error);
    }
    if (!signal.aborted) document.body.ariaBusy = "false";
  }

  /**
   * @param {State} state
   * @param {AbortSignal} signal
   */
  async #loadAtlas(state, signal) {
    // On a phone the reader takes the map's room, and leaves it no shape to measure.
    if (!state.document) this.#stopReading();
    if (!state.document || !this.#atlas) this.#aspect = this.map.aspect;
    if (state.remaps.length && state.remaps.join() !== this.#remaps) {
      cover(progress("Finding the topics of these documents…", wayBack(state)));
      this.panel.show("", [skeleton()]);
    }
    const explorer = new Explorer(state);
    const map = await explorer.map(this.#aspect, signal);
    if (map !== this.#atlas?.map) this.#atlas = new Atlas(map, explorer);
    this.#remaps = state.remaps.join();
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
    const upload = this.#uploads.get(state.upload);
    return {
      ...state,
      path: keyOf(state.path) === keyOf(UNPLACED) ? UNPLACED : (region?.path ?? []),
      page: Math.min(state.page, pages - 1),
      upload: upload ? state.upload : "",
      document: state.document === UPLOADED && !upload?.analysis ? "" : state.document,
    };
  }

  /**
   * @param {Atlas} atlas
   * @param {State} state
   * @param {string[]} names Of the state's fresh maps.
   * @param {AbortSignal} signal
   */
  async #explore(atlas, state, names, signal) {
    this.#stopReading();
    showBreadcrumbs(atlas, state, names);
    const upload = this.#uploads.get(state.upload);
    const { panel, highlight, documents } = await select(atlas, state, upload, signal);
    const loading = state.outline ? undefined : loadScene(atlas, state, highlight, signal);
    // The panel is set while the server draws the map, whose failure is met below.
    loading?.catch(() => {});
    const content = await panel();
    signal.throwIfAborted();
    this.panel.show(upload && !upload.analysis ? "" : href(state), content, Boolean(state.panel));
    const scene = await loading;
    signal.throwIfAborted();
    offerExports(documents, Boolean(scene && atlas.top.length));
    cover(!atlas.top.length && nothingToMap(atlas.map.overview.size, state));
    if (!scene) return this.#outline.show(atlas, state, highlight);
    this.#outline.hide();
    this.map.show(scene);
  }

  /**
   * @param {Atlas} atlas
   * @param {State} state
   * @param {string[]} names
   * @param {AbortSignal} signal
   */
  async #read(atlas, state, names, signal) {
    if (this.#reading === href(state) && !this.#outdated) return;
    const upload = this.#uploads.get(state.upload);
    const { title, article, relatives } = await loadReading(atlas, state, upload, signal);
    this.#reading = href(state);
    showBreadcrumbs(atlas, state, names, title);
    const documents = { title: "This document", explorer: WHOLE, q: `key:${state.document}` };
    offerExports(state.document === UPLOADED ? undefined : documents, false);
    cover();
    this.panel.show(href(state), relatives);
    showReader(state, ...article);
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
    showScope(state);
    offerExports(undefined, false);
    if (this.#atlas && state.document) {
      showBreadcrumbs(this.#atlas, this.#settle(this.#atlas, state), []);
      showReader(state, failure("This document did not open", error, retry));
    } else if (isCovered()) {
      this.panel.show("", []);
      cover(failure("The map did not load", error, retry));
    } else {
      this.panel.show("", [failure("That did not work", error, retry)]);
    }
  }
}
