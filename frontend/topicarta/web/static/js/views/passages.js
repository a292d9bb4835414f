/** A text in paragraphs, with each passage tinted by the topic that explains it best. */

import { tint } from "../atlas.js";
import { html } from "../dom.js";
import { at, go, href } from "../state.js";
import { checkbox, swatch } from "./parts.js";
import { placeFor } from "./shares.js";

/** @import { Atlas, Colour } from "../atlas.js" */
/** @import { Analysis, Passage } from "../records.js" */
/** @import { State } from "../state.js" */

/** @typedef {{name: string, colour: Colour, href: string | undefined}} Tint */

/** A blank line, or the end of a line too long to have been wrapped. */
const PARAGRAPH_END = /\n\s*\n|\n(?<=.{101}\n)/g;
/** A break in mid-paragraph, after a line as long as mail and PDFs make them. */
const HARD_WRAP = /\n(?<=^.{55,100}\n)(?=\p{L})/gmu;
/** Four tints can always be this many degrees apart. */
const HUES_APART = 55;

/**
 * A topic keeps its colour from the map, unless that is too like one already taken.
 * @param {Atlas} atlas
 * @param {State} state
 * @param {Analysis} text
 */
function tintsOf(atlas, state, text) {
  /** @type {Map<number, Tint>} */
  const tints = new Map();
  /** @type {(hue: number) => boolean} */
  const isTaken = (hue) =>
    [...tints.values()].some(({ colour }) => {
      const turn = Math.abs(hue - colour.hue) % 360;
      return Math.min(turn, 360 - turn) < HUES_APART;
    });
  for (const { id } of text.topics) {
    if (!text.passages.some(({ topic }) => topic === id)) continue;
    const region = placeFor(atlas, text, id);
    const hues = Array.from({ length: 72 }, (_, i) => (region?.colour.hue ?? 0) + 5 * i);
    tints.set(id, {
      name: atlas.topic(id)?.name ?? "",
      colour: { hue: hues.find((hue) => !isTaken(hue)) ?? hues[0], shade: 0 },
      href: region && href(at(state, region.path)),
    });
  }
  return tints;
}

/**
 * The passages again, cut where paragraphs end.
 * @param {Passage[]} passages
 * @returns {Passage[][]}
 */
function paragraphsOf(passages) {
  const whole = passages.map(({ text }) => text).join("");
  const breaks = [...whole.matchAll(PARAGRAPH_END), { index: whole.length, 0: "" }];
  let [start, passage, passageEnd] = [0, 0, passages[0]?.text.length ?? 0];
  return breaks.flatMap((gap) => {
    const text = whole.slice(start, gap.index).replace(HARD_WRAP, " ");
    const runs = [];
    for (let done = 0; done < text.length; done = passageEnd - start) {
      while (passageEnd <= start + done) passageEnd += passages[++passage].text.length;
      runs.push({ text: text.slice(done, passageEnd - start), topic: passages[passage].topic });
    }
    start = gap.index + gap[0].length;
    return text.trim() ? [runs] : [];
  });
}

/**
 * @param {Atlas} atlas
 * @param {State} state
 * @param {Analysis} text
 */
export function tintedText(atlas, state, text) {
  const tints = tintsOf(atlas, state, text);
  /** @type {(passage: Passage) => Node | string} */
  const run = ({ text, topic }) => {
    const own = state.tinted && tints.get(topic);
    return own ? tint(html("span", { title: own.name }, text), own.colour) : text;
  };
  const body = html("div", { class: "text" });
  for (const runs of paragraphsOf(text.passages)) {
    body.append(html("p", { dir: "auto" }, ...runs.map(run)));
  }
  const keys = [...tints.values()].map((each) =>
    html("a", { href: each.href }, swatch(each), html("bdi", {}, each.name)),
  );
  const choice = checkbox("Tint by topic", state.tinted, (tinted) =>
    go({ ...state, tinted }, { replace: true }),
  );
  const key = { class: "trail tints", role: "group", "aria-label": "Tints" };
  return [tints.size > 0 && html("div", key, choice, ...(state.tinted ? keys : [])), body];
}
