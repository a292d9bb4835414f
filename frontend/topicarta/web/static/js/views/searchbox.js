/** The search box, which searches at every key press. */

import { byId } from "../dom.js";
import { go, readState } from "../state.js";

/** @import { State } from "../state.js" */

export class SearchBox {
  #form = byId("search", HTMLFormElement);
  #input = byId("query", HTMLInputElement);

  constructor() {
    this.#input.addEventListener("input", () => this.#search(this.#input.value));
    this.#input.addEventListener("keydown", (event) => {
      if (event.key !== "Escape" || event.isComposing) return;
      event.preventDefault();
      if (this.#input.value) this.#search("");
      else this.#input.blur();
    });
    this.#form.addEventListener("submit", (event) => {
      event.preventDefault();
      // The results are there already; leaving the field puts a phone's keyboard away.
      this.#input.blur();
    });
    byId("clear", HTMLButtonElement).addEventListener("click", () => {
      this.#search("");
      this.focus();
    });
  }

  focus() {
    this.#input.focus();
    this.#input.select();
  }

  /** @param {State} state */
  show({ query, upload }) {
    if (this.#input.value !== query) this.#input.value = query;
    this.#form.classList.toggle("active", Boolean(query || upload));
  }

  /** @param {string} query */
  #search(query) {
    const state = readState();
    // A search is one step of the history, however many key presses it takes.
    const replace = Boolean(query && state.query && !state.document);
    go({ ...state, query, page: 0, upload: "", document: "", panel: "" }, { replace });
  }
}
