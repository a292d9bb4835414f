/** The text on a cell, which follows the cell as it moves and never leaves it. */

import { fill, svg } from "../dom.js";
import { clamp, measure, mix, sides } from "./geometry.js";
import { headroom, typeset } from "./typesetting.js";

/** @import { Point } from "../records.js" */
/** @import { Caption, Line, Setting } from "./typesetting.js" */

export class Label {
  element = svg("g", { class: "label" });
  /** @type {Setting | undefined} */
  #setting;
  #size = 0;
  #startSize = 0;

  /**
   * Set a caption for the shape that the cell is heading for.
   * @param {Caption | undefined} caption Without one, the old text stays while it fades.
   * @param {Point[]} polygon
   * @returns {boolean} Whether any of it fits.
   */
  aim(caption, polygon) {
    const setting = caption && typeset(caption, polygon);
    this.element.classList.toggle("shown", Boolean(setting));
    this.#startSize = this.#size || (setting?.size ?? 0);
    if (!setting) return false;
    this.#setting = setting;
    fill(this.element, ...setting.lines.flatMap(drawLine));
    return true;
  }

  /**
   * @param {Point[]} polygon
   * @param {number} t How far the animation has come, from 0 to 1.
   */
  draw(polygon, t) {
    if (!this.#setting) return;
    if (t === 1 && !this.element.classList.contains("shown")) {
      this.#setting = undefined;
      this.#size = 0;
      fill(this.element);
      return;
    }
    const { lines, size, offset } = this.#setting;
    const { centre } = measure(polygon);
    const [x, y] = [centre[0] + offset[0] * t || 0, centre[1] + offset[1] * t || 0];
    const room = polygon.length ? headroom(lines, sides(polygon, 2), x, y) : 0;
    const scale = clamp(room, 0, mix(this.#startSize / size, 1, t)) || 0;
    this.#size = scale * size;
    this.element.setAttribute("transform", `translate(${x} ${y}) scale(${scale})`);
  }
}

/** @param {Line} line */
function drawLine({ text, style, size, weight, width, height, y, rtl }) {
  const type = { class: style, y: y + size * 0.35, "font-size": size, "font-weight": weight };
  const direction = rtl ? "rtl" : undefined;
  const pill = { x: -width / 2, y: y - height / 2, width, height, rx: height / 2 };
  return [style === "badge" && svg("rect", pill), svg("text", { ...type, direction }, text), " "];
}
