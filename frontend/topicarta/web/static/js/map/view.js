/** The map: shows scenes, and animates from each to the next. */

import { assign, byId } from "../dom.js";
import { travel } from "./camera.js";
import { Interior } from "./cells.js";
import { clamp, corners } from "./geometry.js";

/** @import { Box } from "./geometry.js" */
/** @import { Scene } from "./scene.js" */

const DURATION = 560;
/** What is drawn now is seen this much later. */
const FRAME = 16;
/** A longer pause would look like a stall. */
const LONGEST_HOLD = 120;
const TAB_STOP = "a[href]:not([tabindex])";
const stillness = matchMedia("(prefers-reduced-motion: reduce)");

/** Starts gently but at once, and takes long to settle. @param {number} t */
const ease = (t) => 1 - (1 - t) ** 4 * (1 + 3 * t);

export class MapView {
  element = byId("map", SVGSVGElement);
  #cells = new Interior();
  /** @type {Scene | undefined} */
  #scene;
  /** @type {Box | undefined} */
  #view;
  /** @type {Element | undefined} */
  #lastFocused;
  #frame = 0;
  /** @type {Animation | undefined} */
  #clock;
  /** @type {Animation[]} */
  #held = [];
  #holding = 0;

  constructor() {
    this.element.append(this.#cells.element);
    this.element.parentElement?.addEventListener("focusin", ({ target }) => {
      if (target instanceof SVGElement) this.#lastFocused = target;
    });
    new ResizeObserver(() => this.#scene && this.show(this.#scene, 0)).observe(this.element);
  }

  /**
   * Width over height, in steps coarse enough that a small resize keeps the same map. It includes
   * the strip of filters, whose coming should not bring another layout.
   */
  get aspect() {
    const { width, height } = byId("stage", HTMLElement).getBoundingClientRect();
    return clamp(Math.round((5 * width) / height) / 5 || 1, 0.4, 4);
  }

  /**
   * Pause on the way to a scene that is about to be replaced. Drawing it would only delay the
   * next, which starts from rest anyway.
   */
  hold() {
    if (this.#clock?.playState !== "running") return;
    this.#held = this.element.getAnimations({ subtree: true });
    for (const animation of this.#held) animation.pause();
    this.#holding = setTimeout(() => this.#release(), LONGEST_HOLD);
  }

  #release() {
    clearTimeout(this.#holding);
    const paused = this.#held.splice(0).filter(({ playState }) => playState === "paused");
    for (const animation of paused) animation.play();
  }

  /** @param {Scene} scene */
  show(scene, duration = this.#scene && !stillness.matches ? DURATION : 0) {
    this.#release();
    const screen = this.element.getBoundingClientRect();
    // Cells are cut at the screen's edge before they are rounded, so none looks cropped.
    const boundary = corners(screen);
    const usingKeys = this.element.querySelector(":focus-visible");
    const wasOpen = [...this.element.querySelectorAll("[data-role=open] > a")].at(-1);
    this.#scene = scene;
    this.#cells.aim(scene.top, boundary, scene.view, screen);

    this.#clock?.finish();
    // It animates nothing by itself, but is paused together with the fading colours.
    const clock = this.element.animate(null, duration);
    this.#clock = clock;
    const from = this.#view ?? scene.view;
    let drawn = -1;
    const step = () => {
      const t = ease(Math.min(1, (Number(clock.currentTime) + FRAME) / duration));
      const isHeld = clock.playState === "paused";
      if (t < 1 || isHeld) this.#frame = requestAnimationFrame(step);
      if (t === drawn || isHeld) return;
      drawn = t;
      this.#view = travel(from, scene.view, t);
      this.#cells.draw(boundary, this.#view, screen, t);
      assign(this.element, { "aria-busy": String(t < 1) });
    };
    cancelAnimationFrame(this.#frame);
    step();
    if (usingKeys && !usingKeys.matches(TAB_STOP)) this.focus(wasOpen);
  }

  /** Put the keyboard's focus on a cell's link if that is on show, else on the first one. */
  focus(link = this.#lastFocused) {
    const target =
      link?.isConnected && link.matches(TAB_STOP) ? link : this.element.querySelector(TAB_STOP);
    if (target instanceof SVGElement) target.focus({ preventScroll: true });
  }

  /** Outline the cell that a link leads to, if it is on show. @param {string | null} href */
  point(href) {
    for (const link of this.element.querySelectorAll("a[href], a.pointed")) {
      link.classList.toggle("pointed", href !== null && link.getAttribute("href") === href);
    }
  }
}
