/** Starts the page, and connects it to the history, the index, the keyboard and the window. */

import * as api from "./api.js";
import { App } from "./app.js";
import { inTextField } from "./dom.js";
import { attachTooltip } from "./map/tooltip.js";
import { readingList } from "./saved.js";
import { above, go, readState } from "./state.js";
import { explainWait } from "./views/parts.js";
import { showTools } from "./views/scope.js";

const RESIZE_PAUSE = 200;
const CHECK_INTERVAL = 10_000;

history.scrollRestoration = "manual";

const app = new App();
attachTooltip(app.map.element);

addEventListener("hashchange", () => app.update());

api.index.addEventListener("starting", explainWait);
api.index.addEventListener("change", () => app.follow());
const checkIndex = () => document.hidden || api.checkIndex();
addEventListener("focus", checkIndex);
document.addEventListener("visibilitychange", checkIndex);
setInterval(checkIndex, CHECK_INTERVAL);

readingList.addEventListener("change", () => {
  app.panel.outdate();
  if (readState().panel === "saved") app.update();
  else showTools(readState());
});

addEventListener("keydown", (event) => {
  if (inTextField(event) || event.ctrlKey || event.metaKey) return;
  if (document.querySelector("dialog[open], :popover-open")) return;
  if (event.key === "Escape") go(above(readState()));
  if (event.key === "/") {
    event.preventDefault();
    app.searchBox.focus();
  }
});

let resizing = 0;
addEventListener("resize", () => {
  clearTimeout(resizing);
  resizing = setTimeout(() => app.update(), RESIZE_PAUSE);
});

app.panel.element.addEventListener("pointerover", ({ target }) => {
  if (target instanceof Element) app.map.point(target.closest("a")?.getAttribute("href") ?? null);
});
app.panel.element.addEventListener("pointerleave", () => app.map.point(null));

app.update();
