/** The reading list: keys of documents, kept in the browser's storage. */

import { number } from "./wording.js";

/** All of them must fit into one query, of 10,000 characters. */
const MOST = 500;
/** Indexes that are served under different paths have lists of their own. */
const NAME = `topicarta:reading-list:${location.pathname}`;

/** Raises "change", also when it was another tab that changed the list. */
export const readingList = new EventTarget();
const announce = () => readingList.dispatchEvent(new Event("change"));
addEventListener("storage", announce);

/** @returns {string[]} */
export function savedKeys() {
  try {
    return localStorage.getItem(NAME)?.match(/[0-9a-f]{16}/g) ?? [];
  } catch {
    return []; // A browser that forbids storage still shows the map.
  }
}

/** @param {string[]} keys */
export function save(keys) {
  if (keys.length > MOST) {
    throw new Error(`The reading list holds ${number(MOST)} documents. Export it, then empty it.`);
  }
  localStorage.setItem(NAME, keys.join());
  announce();
}

/** @param {string} key */
export function toggleSaved(key) {
  const keys = savedKeys();
  save(keys.includes(key) ? keys.filter((other) => other !== key) : [...keys, key]);
}
