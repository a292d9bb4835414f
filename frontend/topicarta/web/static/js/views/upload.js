/** Taking a text from the visitor: by the dialog, by a drop, or by pasting. */

import { byId, inTextField } from "../dom.js";
import { Explorer } from "../explorer.js";
import { go, readState, searching } from "../state.js";
import { shorten } from "../wording.js";

/** @import { Analysis } from "../records.js" */

/**
 * @typedef {object} Upload
 * @property {string} name
 * @property {File | string} content
 * @property {Explorer} explorer That of the map to which it was given.
 * @property {Analysis} [analysis]
 * @property {unknown} [error]
 */

/** Anything longer that is pasted into the search box is a document rather than a query. */
const LONGEST_PASTED_QUERY = 300;

export class Uploads {
  /** Only this page keeps them, and only until it is closed. @type {Map<string, Upload>} */
  #uploads = new Map();
  /** @type {Set<Upload>} */
  #outdated = new Set();
  #dialog = byId("upload", HTMLDialogElement);
  #onAnswer;

  /** @param {() => void} onAnswer */
  constructor(onAnswer) {
    this.#onAnswer = onAnswer;
    this.#watchDialog();
    this.#watchDrops();
    addEventListener("paste", (event) => this.#paste(event));
  }

  /** An outdated upload is analysed again, and meanwhile keeps its answer. @param {string} id */
  get(id) {
    const upload = this.#uploads.get(id);
    if (upload && this.#outdated.delete(upload)) this.#ask(upload);
    return upload;
  }

  outdate() {
    this.#outdated = new Set([...this.#uploads.values()].filter(({ analysis }) => analysis));
  }

  /** @param {File | string} content */
  async #analyze(content) {
    this.#dialog.close();
    byId("upload-form", HTMLFormElement).reset();
    const id = Date.now().toString(36);
    /** @type {Upload} */
    const upload = {
      name: typeof content === "string" ? shorten(content.slice(0, 400), 60) : content.name,
      content,
      explorer: new Explorer({ remaps: readState().remaps }),
    };
    this.#uploads.set(id, upload);
    go({ ...searching(readState()), upload: id });
    await this.#ask(upload);
  }

  /** @param {Upload} upload */
  async #ask(upload) {
    try {
      upload.analysis = await upload.explorer.analyze(upload.content);
    } catch (error) {
      if (!upload.analysis) upload.error = error;
    }
    this.#onAnswer();
  }

  #watchDialog() {
    const chooser = byId("upload-file", HTMLInputElement);
    chooser.addEventListener(
      "change",
      () => chooser.files?.length && this.#analyze(chooser.files[0]),
    );
    byId("upload-form", HTMLFormElement).addEventListener("submit", (event) => {
      event.preventDefault();
      this.#analyze(byId("upload-text", HTMLTextAreaElement).value);
    });
    byId("upload-close", HTMLButtonElement).addEventListener("click", () => this.#dialog.close());
    addEventListener("click", ({ target }) => {
      if (target instanceof Element && target.closest("[data-opens-upload]"))
        this.#dialog.showModal();
    });
  }

  #watchDrops() {
    const overlay = byId("drop", HTMLElement);
    addEventListener("dragover", (event) => {
      if (!event.dataTransfer?.types.includes("Files")) return;
      event.preventDefault();
      overlay.hidden = false;
    });
    addEventListener("dragleave", ({ relatedTarget }) => {
      if (!relatedTarget) overlay.hidden = true;
    });
    addEventListener("drop", (event) => {
      overlay.hidden = true;
      const file = event.dataTransfer?.files[0];
      if (!file) return;
      event.preventDefault();
      this.#analyze(file);
    });
  }

  /** @param {ClipboardEvent} event */
  #paste(event) {
    const text = event.clipboardData?.getData("text/plain").trim() ?? "";
    const content = text || event.clipboardData?.files[0];
    if (!content || (text && this.#dialog.open)) return;
    if (text && inTextField(event) && text.length <= LONGEST_PASTED_QUERY) return;
    event.preventDefault();
    this.#analyze(content);
  }
}
