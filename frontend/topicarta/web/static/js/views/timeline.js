/** Documents over time, as bars. A click on one filters by its period. */

import { html } from "../dom.js";
import { filtered, go } from "../state.js";
import { counted, number, percent, period } from "../wording.js";

/** @import { Period } from "../records.js" */
/** @import { State } from "../state.js" */

/** A share of fewer documents than this part of the mean period's is chance, and sets no scale. */
const THIN = 0.25;

/**
 * Whether a period meets the dates that are filtered by.
 * @param {Period} each
 * @param {State} state
 */
function isChosen({ name }, { filters }) {
  const range = filters.find(({ field }) => field === "date")?.value ?? "..";
  const [[start, end = start], [from, to = from]] = [name.split(".."), range.split("..")];
  // A tilde sorts after every month and day, so a bare year reaches to its own end.
  return start <= `${to}~` && from <= `${end}~`;
}

/**
 * @param {Period[]} periods
 * @param {State} state
 * @param {boolean} asShares Whether a bar is a share of its period's documents, or their number.
 */
export function timeline(periods, state, asShares) {
  const chart = html("figure", { class: "timeline" });
  if (periods.length < 2 || !periods.some(({ count }) => count)) return chart;
  const totals = periods.map(({ total }) => total).filter(Boolean);
  const enough = asShares ? (THIN * totals.reduce((a, b) => a + b)) / totals.length : 0;
  /** @type {(each: Period) => number} */
  const height = ({ count, total }) => (asShares ? count / (total || 1) : count);
  /** @type {(each: Period) => string} */
  const describe = ({ name, count, total }) =>
    asShares && total
      ? `${period(name)}: ${percent(count / total)}, ${number(count)} of ${number(total)}`
      : `${period(name)}: ${counted(count, "document")}`;
  const solid = periods.filter(({ count, total }) => count && total >= enough);
  const [peak] = (solid.length ? solid : periods).toSorted((a, b) => height(b) - height(a));
  const summary = `Highest in ${describe(peak)}`;
  const caption = html("figcaption", {}, summary);

  const bars = periods.map((each) => {
    const isPale = each.total < enough || !isChosen(each, state);
    const bar = html("span", { class: isPale ? "pale" : undefined });
    bar.style.setProperty("--share", String(Math.min(1, height(each) / height(peak))));
    bar.addEventListener("pointerenter", () => caption.replaceChildren(describe(each)));
    bar.addEventListener("click", (event) => {
      // A finger has no other way to ask for a bar's figures.
      if (!each.count || /** @type {PointerEvent} */ (event).pointerType === "touch") return;
      const others = state.filters.filter(({ field }) => field !== "date");
      go(filtered(state, [...others, { field: "date", value: each.name }]));
    });
    return bar;
  });
  const label = periods.filter(({ count }) => count).map(describe);
  const plot = html("div", { role: "img", "aria-label": label.join("; ") }, ...bars);
  plot.addEventListener("mouseleave", () => caption.replaceChildren(summary));
  const ends = [periods[0], periods[periods.length - 1]].map(({ name }) => period(name));
  const axis = html("p", { "aria-hidden": "true" }, ...ends.map((end) => html("span", {}, end)));
  chart.append(plot, axis, caption);
  return chart;
}
