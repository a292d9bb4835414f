/** A topic's words, in the order of LDAvis's relevance (Sievert and Shirley, 2014). */

import { fill, html } from "../dom.js";
import { go } from "../state.js";
import { chips } from "./parts.js";

/** @import { Term } from "../records.js" */
/** @import { State } from "../state.js" */

const SHOWN = 12;

/**
 * @param {Term[]} terms
 * @param {number} lambda 1 orders by probability, and 0 by lift.
 */
function mostRelevant(terms, lambda) {
  /** @type {(term: Term) => number} */
  const relevance = (term) =>
    lambda * Math.log(term.probability) + (1 - lambda) * Math.log(term.lift);
  const ranked = terms.toSorted((a, b) => relevance(b) - relevance(a));
  return ranked.slice(0, SHOWN).map(({ text }) => text);
}

/**
 * @param {Term[]} terms
 * @param {State} state
 */
export function topicWords(terms, state) {
  const list = html("div", {}, chips(mostRelevant(terms, state.relevance), state));
  const slider = html("input", {
    type: "range",
    min: 0,
    max: 1,
    step: 0.1,
    value: state.relevance,
    "aria-label": "Relevance, from distinctive words to frequent ones",
    "data-control": "relevance",
  });
  slider.addEventListener("input", () =>
    fill(list, chips(mostRelevant(terms, slider.valueAsNumber), state)),
  );
  slider.addEventListener("change", () =>
    go({ ...state, relevance: slider.valueAsNumber }, { replace: true }),
  );
  // Above the words, the slider stays under the pointer when they take another line.
  return html("div", {}, html("p", { class: "slider" }, "Distinctive", slider, "Frequent"), list);
}
