/** A card that tells more about the cell under the pointer than its label has room for. */

import { byId, fill, html } from "../dom.js";
import { links } from "./cells.js";

const DELAY = 450;
const DISTANCE = 16;

/** @param {SVGSVGElement} map */
export function attachTooltip(map) {
  const card = byId("tooltip", HTMLElement);
  let timer = 0;

  const hide = () => {
    clearTimeout(timer);
    card.hidden = true;
  };

  /** @param {PointerEvent} event */
  const show = ({ target, clientX, clientY }) => {
    const anchor = target instanceof Element && target.closest("a[href]");
    const link = anchor && links.get(anchor);
    if (!link) return hide();
    fill(
      card,
      html("strong", { dir: "auto" }, link.name),
      html("span", {}, link.note),
      link.detail && html("p", { dir: "auto" }, link.detail),
    ).hidden = false;
    /** @type {(at: number, size: number, end: number) => string} */
    const beside = (at, size, end) =>
      `${Math.max(0, at + DISTANCE + size < end ? at + DISTANCE : at - DISTANCE - size)}px`;
    const { right, bottom } = map.getBoundingClientRect();
    card.style.left = beside(clientX, card.offsetWidth, right);
    card.style.top = beside(clientY, card.offsetHeight, bottom);
  };

  map.addEventListener("pointermove", (event) => {
    clearTimeout(timer);
    if (event.pointerType === "touch") return;
    if (card.hidden) timer = setTimeout(show, DELAY, event);
    else show(event);
  });
  for (const type of ["pointerout", "pointerdown"]) map.addEventListener(type, hide);
  addEventListener("hashchange", hide);
}
