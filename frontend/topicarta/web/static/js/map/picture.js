/** The map as a file that stands alone: plain shapes and sRGB colours, with no style sheet. */

import { assign, svg } from "../dom.js";

const MARGIN = 16;
const LEGEND_LINE = 22;
const PNG_SCALE = 2;

/** @param {number} width @param {number} height */
function canvas(width, height) {
  const element = Object.assign(document.createElement("canvas"), { width, height });
  const context = element.getContext("2d", { willReadFrequently: true });
  return /** @type {CanvasRenderingContext2D} */ (context);
}

const pixel = canvas(1, 1);

/** Few programs besides browsers know OKLCH. @param {string} colour */
function plain(colour) {
  pixel.clearRect(0, 0, 1, 1);
  pixel.fillStyle = colour;
  pixel.fillRect(0, 0, 1, 1);
  const [red, green, blue, alpha] = pixel.getImageData(0, 0, 1, 1).data;
  return { rgb: `rgb(${red},${green},${blue})`, opacity: alpha / 255 };
}

/**
 * @param {Element} element
 * @returns {Element[]} Its copy, if it draws anything.
 */
function copy(element) {
  if (element.matches(".face, .leaving, .label:not(.shown), [d='']")) return [];
  const children = [...element.children].flatMap(copy);
  if (element.matches("g, a")) {
    const transform = element.getAttribute("transform") ?? undefined;
    return transform ? [svg("g", { transform }, ...children)] : children;
  }
  const twin = /** @type {Element} */ (element.cloneNode(element.matches("text")));
  assign(twin, { class: undefined, style: undefined });
  twin.append(...children);
  const { fill, stopColor } = getComputedStyle(element);
  if (element.matches("stop")) assign(twin, { "stop-color": plain(stopColor).rgb });
  else if (fill.startsWith("url")) assign(twin, { fill: fill.replaceAll('"', "") });
  else assign(twin, { fill: plain(fill).rgb, "fill-opacity": plain(fill).opacity.toFixed(2) });
  if (element.matches("text")) {
    const { direction } = getComputedStyle(element);
    assign(twin, { direction });
  }
  return [twin];
}

/**
 * @param {SVGSVGElement} map
 * @param {Element[]} legend Each with a swatch and a name.
 */
function draw(map, legend) {
  const size = map.getBoundingClientRect();
  const width = Math.round(size.width + 2 * MARGIN);
  const height = Math.round(size.height + 2 * MARGIN + legend.length * LEGEND_LINE);
  const { backgroundColor, color, fontFamily } = getComputedStyle(document.body);
  const keys = legend.flatMap((entry, i) => {
    const y = size.height + (i + 1) * LEGEND_LINE;
    const swatch = getComputedStyle(entry.children[0]).backgroundColor;
    const type = { x: 18, y, "font-size": 13, "text-anchor": "start", fill: plain(color).rgb };
    return [
      svg("rect", { y: y - 11, width: 12, height: 12, rx: 4, fill: plain(swatch).rgb }),
      svg("text", type, entry.textContent ?? ""),
    ];
  });
  const type = { "font-family": fontFamily, "text-anchor": "middle" };
  const picture = svg(
    "svg",
    { width, height, viewBox: `${-MARGIN} ${-MARGIN} ${width} ${height}`, ...type },
    svg("title", {}, document.title),
    svg("rect", { x: -MARGIN, y: -MARGIN, width, height, fill: plain(backgroundColor).rgb }),
    svg("g", { "text-rendering": "geometricPrecision" }, ...copy(map.children[0]), ...keys),
  );
  // XML has no way to write most control characters, which titles may hold.
  return new XMLSerializer().serializeToString(picture).replace(/\p{Cc}/gu, " ");
}

/**
 * @param {SVGSVGElement} map
 * @param {Element[]} legend
 * @param {string} format "svg" or "png"
 * @returns {Promise<Blob>}
 */
export async function picture(map, legend, format) {
  const markup = draw(map, legend).toWellFormed();
  if (format === "svg") return new Blob([markup], { type: "image/svg+xml" });
  const image = new Image();
  image.src = `data:image/svg+xml,${encodeURIComponent(markup)}`;
  await image.decode();
  const context = canvas(image.width * PNG_SCALE, image.height * PNG_SCALE);
  context.drawImage(image, 0, 0, context.canvas.width, context.canvas.height);
  return new Promise((done) => context.canvas.toBlob((blob) => done(/** @type {Blob} */ (blob))));
}
