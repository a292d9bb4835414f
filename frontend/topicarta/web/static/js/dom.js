/** Building elements. Strings always become text nodes, so nothing in them is ever markup. */

/** @typedef {Node | string | false | undefined} Child */
/** @typedef {Record<string, string | number | undefined>} Attributes */

/**
 * Set attributes; one that is undefined is removed.
 * @param {Element} element
 * @param {Attributes} attributes
 */
export function assign(element, attributes) {
  for (const [name, value] of Object.entries(attributes)) {
    if (value === undefined) element.removeAttribute(name);
    else if (element.getAttribute(name) !== String(value)) element.setAttribute(name, `${value}`);
  }
}

/**
 * Replace an element's children, leaving out the empty ones.
 * @template {Element} E
 * @param {E} element
 * @param {Child[]} children
 */
export function fill(element, ...children) {
  element.replaceChildren(...children.flatMap((child) => child || []));
  return element;
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes} attributes
 * @param {Child[]} children
 */
export function html(tag, attributes = {}, ...children) {
  const element = document.createElement(tag);
  assign(element, attributes);
  return fill(element, ...children);
}

/**
 * @template {keyof SVGElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes} attributes
 * @param {Child[]} children
 */
export function svg(tag, attributes = {}, ...children) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  assign(element, attributes);
  return fill(element, ...children);
}

/**
 * @param {Attributes} attributes
 * @param {() => unknown} action
 * @param {Child[]} children
 */
export function button(attributes, action, ...children) {
  const element = html("button", { type: "button", ...attributes }, ...children);
  element.addEventListener("click", action);
  return element;
}

/**
 * @typedef {"search" | "upload" | "back" | "outward" | "alert" | "pair" | "done" | "close"
 *   | "filter" | "outline" | "bookmark" | "download" | "map" | "pencil" | "chevron"} IconName
 */

/** @param {IconName} name */
export function icon(name) {
  const shape = svg("use", { href: `static/icons.svg#${name}` });
  return svg("svg", { class: "icon", "aria-hidden": "true" }, shape);
}

/**
 * One of the elements in the page's HTML.
 * @template {Element} E
 * @param {string} id
 * @param {new () => E} type
 */
export function byId(id, type) {
  const element = document.getElementById(id);
  if (!(element instanceof type)) throw new TypeError(`#${id} is not a ${type.name}`);
  return element;
}

/** Whether an event comes from a field that takes text. @param {Event} event */
export function inTextField({ target }) {
  return target instanceof Element && target.matches(":read-write");
}

/**
 * Replace an element's children. If a control had the focus, its successor gets it.
 * @param {Element} element
 * @param {Child[]} children
 * @returns {boolean} Whether there was such a successor.
 */
export function refill(element, ...children) {
  const name = element.querySelector(":focus")?.getAttribute("data-control");
  fill(element, ...children);
  const successor = name && element.querySelector(`[data-control="${CSS.escape(name)}"]`);
  if (successor instanceof HTMLElement) successor.focus({ preventScroll: true });
  return Boolean(successor);
}
