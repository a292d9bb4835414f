/** The questions that a map answers: the whole index's, a filtered one's, or a fresh one's. */

import { json, PAGE_SIZE, recall, send, watchMap } from "./api.js";
import { writeFilters } from "./operators.js";

/** @import { Filter } from "./operators.js" */
/** @import * as Records from "./records.js" */

/** @typedef {Record<string, string | number | Records.Path>} Parameters */

const MAX_UPLOAD_MB = 50;

export class Explorer {
  #scope;

  /** @param {{remaps?: string[], filters?: Filter[]}} scope */
  constructor({ remaps = [], filters = [] } = {}) {
    this.#scope = [...remaps.map((remap) => ["remap", remap]), ["filter", writeFilters(filters)]];
  }

  /**
   * @param {string} route
   * @param {Parameters} parameters
   */
  url(route, parameters = {}) {
    const pairs = Object.entries(parameters).map(([name, value]) => [name, String(value)]);
    const query = new URLSearchParams([...pairs, ...this.#scope].filter(([, value]) => value));
    return query.size ? `api/${route}?${query}` : `api/${route}`;
  }

  /**
   * @param {number} aspect
   * @param {AbortSignal} signal
   * @returns {Promise<Records.TopicMap>}
   */
  map(aspect, signal) {
    watchMap(WHOLE.url("map", { aspect }));
    return recall(this.url("map", { aspect }), { signal });
  }

  /**
   * @param {Records.LayoutRequest} request
   * @param {AbortSignal} signal
   * @returns {Promise<Records.Layout>}
   */
  layout(request, signal) {
    return recall(this.url("layout"), { ...json(request), signal });
  }

  /**
   * @param {number} id
   * @param {AbortSignal} signal
   * @returns {Promise<Records.TopicView>}
   */
  topic(id, signal) {
    return recall(this.url(`topics/${id}`), { signal });
  }

  /**
   * @param {Records.Path} path
   * @param {string} q
   * @param {number} offset
   * @param {AbortSignal} [signal]
   * @returns {Promise<Records.DocumentPage>}
   */
  regionDocuments(path, q, offset, signal) {
    const parameters = { within: path.slice(0, -1), q, offset, limit: PAGE_SIZE };
    return recall(this.url(`topics/${path.at(-1)}/documents`, parameters), { signal });
  }

  /**
   * @param {string} q
   * @param {Records.Path} within
   * @param {number} offset
   * @param {AbortSignal} [signal]
   * @returns {Promise<Records.SearchResult>}
   */
  search(q, within, offset, signal) {
    return recall(this.url("search", { q, within, offset, limit: PAGE_SIZE }), { signal });
  }

  /**
   * @param {string} q
   * @param {AbortSignal} signal
   * @returns {Promise<number>}
   */
  async count(q, signal) {
    return (await recall(this.url("search", { q, limit: 0 }), { signal })).total;
  }

  /**
   * @param {{q?: string, within?: Records.Path, containing?: string}} selection
   * @param {AbortSignal} [signal]
   * @returns {Promise<Records.Breakdown>}
   */
  breakdown(selection, signal) {
    return recall(this.url("breakdown", selection), { signal });
  }

  /**
   * @param {string} key
   * @param {AbortSignal} signal
   * @returns {Promise<Records.DocumentView>}
   */
  async document(key, signal) {
    const route = `documents/${encodeURIComponent(key)}`;
    const parts = [route, `${route}/passages`].map((each) => recall(this.url(each), { signal }));
    return Object.assign({}, ...(await Promise.all(parts)));
  }

  /**
   * @param {File | string} content
   * @returns {Promise<Records.Analysis>}
   */
  async analyze(content) {
    if (typeof content === "string") return send(this.url("analyze"), json({ text: content }));
    // A browser reports the server's refusal in mid-upload as a broken connection.
    if (content.size > MAX_UPLOAD_MB * 1024 * 1024) {
      throw new Error(`${content.name} is larger than ${MAX_UPLOAD_MB} MB. Try a part of it.`);
    }
    const body = new FormData();
    body.append("file", content);
    return send(this.url("analyze"), { method: "POST", body });
  }
}

export const WHOLE = new Explorer();
