/** The side panel for choosing filters. Its counts are of the documents that the search finds. */

import { fill, html } from "../dom.js";
import { Explorer } from "../explorer.js";
import { filtered, go, href, queryOf } from "../state.js";
import { counted, matches, number } from "../wording.js";
import { actions, checkbox, closable, folded, heading, section, unfilterLink } from "./parts.js";
import { timeline } from "./timeline.js";
import { attempt } from "./toast.js";

/** @import { Atlas } from "../atlas.js" */
/** @import { Field } from "../operators.js" */
/** @import { Period, Tally } from "../records.js" */
/** @import { State } from "../state.js" */

const CHOICES_SHOWN = 6;
const DATE = String.raw`\d{4}(-(0[1-9]|1[0-2])(-(0[1-9]|[12]\d|3[01]))?)?`;

/** @type {(state: State, field: Field) => string[]} */
const valuesOf = ({ filters }, field) =>
  filters.filter((each) => each.field === field).map(({ value }) => value);

/** @type {(state: State, field: Field, values: string[]) => State} */
const choosing = (state, field, values) =>
  filtered(state, [
    ...state.filters.filter((each) => each.field !== field),
    ...values.map((value) => ({ field, value })),
  ]);

/**
 * @param {State} state
 * @param {Field} field
 * @param {Tally[]} tallies
 */
function choices(state, field, tallies) {
  const chosen = valuesOf(state, field);
  const unlisted = chosen.filter((value) => !tallies.some(({ name }) => name === value));
  const items = [...unlisted.map((name) => ({ name, count: undefined })), ...tallies].map(
    ({ name, count }) => {
      const others = chosen.filter((value) => value !== name);
      /** @type {(isOn: boolean) => void} */
      const change = (isOn) => go(choosing(state, field, isOn ? [...others, name] : others));
      const box = checkbox(name, chosen.includes(name), change, `${field}:${name}`);
      if (count) box.append(html("span", { class: "figure" }, number(count)));
      return html("li", {}, box);
    },
  );
  const last = items.findLastIndex((item) => item.querySelector(":checked"));
  return folded(items, Math.max(CHOICES_SHOWN, last + 1));
}

/**
 * The commonest tags or authors, and a field for finding the others.
 * @param {Atlas} atlas
 * @param {State} state
 * @param {"tag" | "author"} field
 * @param {Tally[]} commonest
 */
function picker({ explorer }, state, field, commonest) {
  if (!commonest.length && !valuesOf(state, field).length) return html("div");
  const name = field === "tag" ? "Find a tag" : "Find an author";
  const input = html("input", {
    class: "field",
    placeholder: name,
    "aria-label": name,
    dir: "auto",
  });
  const list = html("div", {}, choices(state, field, commonest));
  input.addEventListener("input", () =>
    attempt(async () => {
      const containing = input.value;
      const found = (await explorer.breakdown({ q: queryOf(state), containing }))[`${field}s`];
      if (containing !== input.value) return;
      const none = html("p", { class: "summary", role: "status" }, `No ${field} has that in it.`);
      fill(list, found.length ? choices(state, field, found) : none);
    }),
  );
  return html("div", {}, input, list);
}

/**
 * @param {State} state
 * @param {Period[]} periods
 */
function dates(state, periods) {
  const [range = ""] = valuesOf(state, "date");
  if (!periods.length && !range) return html("div");
  const [first, last = first] = range.split("..");
  /** @type {(name: string, value: string, placeholder?: string) => HTMLInputElement} */
  const field = (name, value, placeholder) => {
    const title = "A year, month or day, such as 2021, 2021-03 or 2021-03-15";
    const attributes = { class: "field", value, placeholder, pattern: DATE, title };
    return html("input", { ...attributes, "data-control": name });
  };
  const from = field("from", first, periods.at(0)?.name.split("..").at(0));
  const to = field("to", last, periods.at(-1)?.name.split("..").at(-1));
  const form = html(
    "form",
    { class: "range" },
    html("label", {}, "From", from),
    html("label", {}, "To", to),
    html("button", { class: "button", "data-control": "dates" }, "Apply"),
  );
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    go(choosing(state, "date", from.value || to.value ? [`${from.value}..${to.value}`] : []));
  });
  return html("div", {}, timeline(periods, state, false), form);
}

/**
 * @param {Atlas} atlas
 * @param {State} state
 * @param {AbortSignal} signal
 */
export async function filtersPanel(atlas, state, signal) {
  const q = queryOf(state);
  // A document has one source and one date, so those are counted as if none had been chosen.
  /** @type {(field: Field) => ReturnType<Explorer["breakdown"]>} */
  const without = (field) => new Explorer(choosing(state, field, [])).breakdown({ q }, signal);
  const [passing, { sources }, { timeline: periods }] = await Promise.all([
    atlas.explorer.breakdown({ q }, signal),
    without("source"),
    without("date"),
  ]);
  const parts = [
    atlas.map.overview.sources.length > 1 && section("Sources", choices(state, "source", sources)),
    section("Dates", dates(state, periods)),
    section("Tags", picker(atlas, state, "tag", passing.tags)),
    section("Authors", picker(atlas, state, "author", passing.authors)),
  ];
  const title = q ? matches(passing.total) : counted(passing.total, "document");
  const bare = !parts.some(Boolean) && "They have no tags, authors or dates to filter by.";
  return [
    closable(state, heading("Filters", title, bare)),
    actions(
      html("a", { class: "button primary", href: href({ ...state, panel: "" }) }, "Show them"),
      state.filters.length > 0 && unfilterLink(state),
    ),
    ...parts,
  ];
}
