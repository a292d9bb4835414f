/** What the assessment page shows before and after the pairs. */

import { byId, fill, html } from "../dom.js";
import { notice } from "../views/parts.js";
import { counted } from "../wording.js";

/** @import { Question } from "../records.js" */

/** Show one part of the page, and hide the others. @param {HTMLElement} screen */
export function reveal(screen) {
  for (const each of document.querySelectorAll("main > *")) {
    each.toggleAttribute("hidden", each !== screen);
  }
}

/** @param {HTMLElement} message */
export function showMessage(message) {
  reveal(fill(byId("message", HTMLElement), message));
}

export function askName(problem = "") {
  fill(byId("name-problem", HTMLElement), problem);
  reveal(byId("welcome", HTMLElement));
  byId("name", HTMLInputElement).focus();
}

/** @param {string} name */
export function showAssessor(name) {
  const label = html("span", { class: "name", dir: "auto" }, name);
  fill(byId("assessor", HTMLElement), label, " · Change").hidden = !name;
}

export function nothingToJudge() {
  const advice = "This map has topics but no subtopics. Build it with two levels to assess it.";
  return notice("pair", "No pairs to judge", advice, mapLink());
}

/** @param {Question[]} questions */
export function thanks(questions) {
  const skipped = questions.filter(({ choice }) => choice === "skip").length;
  const judged = counted(questions.length - skipped, "pair");
  const summary = `You judged ${judged}${skipped ? ` and skipped ${skipped}` : ""}.`;
  const last = `#pair=${questions.length}`;
  const review = html("a", { class: "button", href: last }, "Review answers");
  const actions = html("div", { class: "actions" }, review, mapLink());
  return notice("done", "That is all. Thank you!", `${summary} Everything is saved.`, actions);
}

function mapLink() {
  return html("a", { class: "button primary", href: "./" }, "Back to the map");
}
