/** The menu that saves the selected documents, or the map, as a file. */

import { button, byId, fill, html, icon } from "../dom.js";
import { picture } from "../map/picture.js";
import { attempt } from "./toast.js";

/** @import { Explorer } from "../explorer.js" */
/** @import { Path } from "../records.js" */

/** @typedef {{title: string, explorer: Explorer, q: string, within?: Path}} Exportable */

const FORMATS = { csv: "CSV", jsonl: "JSON Lines", ris: "RIS" };
const LINK_LIFE = 60_000;

const menu = byId("export", HTMLElement);
menu.addEventListener("click", ({ target }) => {
  if (target instanceof Element && target.closest("a, button")) menu.hidePopover();
});

export function exportButton() {
  const attributes = { class: "button", type: "button", popovertarget: menu.id };
  return html("button", attributes, icon("download"), "Export");
}

/** @param {string} format */
async function savePicture(format) {
  const legend = [...document.querySelectorAll("#scope .legend li")];
  const url = URL.createObjectURL(await picture(byId("map", SVGSVGElement), legend, format));
  html("a", { href: url, download: `map.${format}` }).click();
  setTimeout(() => URL.revokeObjectURL(url), LINK_LIFE);
}

/**
 * @param {string} title
 * @param {Element[]} choices
 */
function group(title, choices) {
  const label = html("p", { class: "eyebrow" }, title);
  return html("div", { role: "group", "aria-label": title }, label, ...choices);
}

/**
 * @param {Exportable | undefined} documents
 * @param {boolean} withMap
 */
export function offerExports(documents, withMap) {
  const files = Object.entries(FORMATS).map(([format, name]) => {
    const { q = "", within = [] } = documents ?? {};
    const href = documents?.explorer.url("export", { format, q, within });
    return html("a", { class: "button", href, download: "" }, name);
  });
  const pictures = ["svg", "png"].map((format) =>
    button({ class: "button" }, () => attempt(() => savePicture(format)), format.toUpperCase()),
  );
  fill(menu, documents && group(documents.title, files), withMap && group("The map", pictures));
  if (!menu.hasChildNodes()) fill(menu, "There is nothing here to export.");
}
