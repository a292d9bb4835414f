/** Giving a topic a name of one's own. */

import * as api from "../api.js";
import { button, fill, html, icon } from "../dom.js";
import { reason } from "../wording.js";
import { actions } from "./parts.js";

/** @import { Topic } from "../records.js" */

const LONGEST = 80;

/**
 * Give a topic's heading a button that turns it into a form.
 * @param {HTMLElement} header
 * @param {Topic} topic
 */
export function renamable(header, { id, name }) {
  const attributes = { class: "field", maxlength: LONGEST, "aria-label": "Name", dir: "auto" };
  const input = html("input", attributes);
  const note = html("div", { class: "summary" });
  const form = html(
    "form",
    { class: "renaming", hidden: "" },
    input,
    note,
    actions(
      html("button", { class: "button primary" }, "Rename"),
      button({ class: "button" }, close, "Cancel"),
    ),
  );
  const label = { "aria-label": "Rename this topic", title: "Rename", "data-control": "rename" };
  const opener = button({ class: "icon-button corner", ...label }, open, icon("pencil"));

  function open() {
    [input.value, form.hidden] = [name, false];
    fill(note, "Everyone will see it. Leave it empty for the automatic name.");
    input.focus();
    input.select();
  }

  function close() {
    form.hidden = true;
    opener.focus();
  }

  form.addEventListener("keydown", (event) => {
    if (event.key !== "Escape" || event.isComposing) return;
    event.stopPropagation();
    close();
  });
  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    try {
      if (input.value !== name) await api.rename(id, input.value);
      close();
    } catch (error) {
      fill(note, html("p", { role: "alert" }, reason(error)));
    }
  });
  header.querySelector("h2")?.after(form);
  header.append(opener);
  return header;
}
