/** Starts the assessment page, and connects it to the history and the keyboard. */

import * as api from "../api.js";
import { explainWait } from "../views/parts.js";
import { Assessment } from "./assessment.js";

const assessment = new Assessment();

addEventListener("hashchange", () => assessment.show());
api.index.addEventListener("starting", explainWait);

addEventListener("keydown", (event) => {
  if (event.ctrlKey || event.metaKey || event.altKey) return;
  // A key that is held down would answer pairs that nobody has read.
  if (event.repeat && event.key === "Enter") event.preventDefault();
  if (event.repeat && !event.key.startsWith("Arrow")) return;
  const buttons = [...document.querySelectorAll("button")];
  const button = buttons.find((each) => each.getAttribute("aria-keyshortcuts") === event.key);
  if (button?.checkVisibility()) button.click();
});

assessment.open();
