/** The button that puts a document on the reading list, or takes it off. */

import { button, icon } from "../dom.js";
import { readingList, savedKeys, toggleSaved } from "../saved.js";
import { attempt } from "./toast.js";

readingList.addEventListener("change", () => {
  const keys = savedKeys();
  for (const each of document.querySelectorAll("[data-saves]")) {
    each.ariaPressed = String(keys.includes(each.getAttribute("data-saves") ?? ""));
  }
});

/**
 * @param {string} key
 * @param {string} [title] In a list, where the button has no text, it is named for the document.
 */
export function bookmark(key, title) {
  const attributes = {
    class: title ? "bookmark icon-button" : "bookmark button",
    "data-saves": key,
    "aria-pressed": String(savedKeys().includes(key)),
    "aria-label": title && `Save “${title}”`,
    title: "Keep on the reading list",
  };
  const toggle = () => attempt(() => toggleSaved(key));
  return button(attributes, toggle, icon("bookmark"), !title && "Save");
}
