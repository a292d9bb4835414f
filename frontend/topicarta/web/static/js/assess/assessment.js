/** One assessor's way through the pairs. The URL says which is on show, and the server what was answered. */

import * as api from "../api.js";
import { byId } from "../dom.js";
import { failure, retryButton } from "../views/parts.js";
import { reason } from "../wording.js";
import { QuestionView } from "./question.js";
import { askName, nothingToJudge, showAssessor, showMessage, thanks } from "./screens.js";

/** @import { Choice, Question } from "../records.js" */

const REMEMBERED_NAME = "topicarta.assessor";

export class Assessment {
  #view = new QuestionView(
    (choice) => this.#answer(choice),
    (step) => this.#go(this.#position + step),
  );
  #assessor = localStorage.getItem(REMEMBERED_NAME) ?? "";
  /** @type {Question[]} */
  #questions = [];
  #position = 0;
  #saving = false;

  constructor() {
    byId("assessor", HTMLElement).addEventListener("click", () => this.#changeAssessor());
    byId("welcome", HTMLFormElement).addEventListener("submit", (event) => {
      event.preventDefault();
      this.#begin(byId("name", HTMLInputElement).value.trim());
    });
  }

  /** Go on where this browser's assessor stopped, or ask for a name. */
  async open() {
    try {
      if (this.#assessor) await this.#load(this.#assessor);
      else if ((await api.overview()).topic_counts.length > 1) askName();
      else showMessage(nothingToJudge());
    } catch (error) {
      const retry = retryButton(() => this.open());
      showMessage(failure("The pairs did not load", error, retry));
    }
  }

  /** Show the pair that the URL names, or else the first without an answer. */
  show() {
    if (!this.#questions.length) return;
    const asked = Number(location.hash.match(/^#pair=(\d+)$/)?.[1]) - 1;
    this.#position = this.#questions[asked]
      ? asked
      : this.#questions.findIndex(({ choice }) => !choice);
    if (this.#position < 0) {
      showMessage(thanks(this.#questions));
    } else {
      history.replaceState(null, "", `#pair=${this.#position + 1}`);
      this.#view.show(this.#questions, this.#position);
    }
  }

  /** @param {number} position */
  #go(position) {
    history.pushState(null, "", this.#questions[position] ? `#pair=${position + 1}` : "#done");
    this.show();
  }

  /** @param {string} assessor */
  async #load(assessor) {
    this.#questions = await api.questions(assessor);
    this.#assessor = assessor;
    showAssessor(assessor);
    if (this.#questions.length) this.show();
    else showMessage(nothingToJudge());
  }

  /** @param {string} assessor */
  async #begin(assessor) {
    try {
      // The link that brought them may name somebody else's place.
      history.replaceState(null, "", location.pathname);
      await this.#load(assessor);
      localStorage.setItem(REMEMBERED_NAME, assessor);
    } catch (error) {
      askName(reason(error));
    }
  }

  #changeAssessor() {
    localStorage.removeItem(REMEMBERED_NAME);
    [this.#assessor, this.#questions] = ["", []];
    showAssessor("");
    this.open();
  }

  /** The page moves on only once the answer is stored. @param {Choice} choice */
  async #answer(choice) {
    if (this.#saving) return;
    const question = this.#questions[this.#position];
    this.#saving = true;
    document.body.ariaBusy = "true";
    try {
      await api.vote(this.#assessor, question.key, choice);
      question.choice = choice;
      if (question === this.#questions[this.#position]) this.#go(this.#position + 1);
      else this.show();
    } catch (error) {
      if (error instanceof api.Missing) {
        history.replaceState(null, "", location.pathname);
        await this.open();
      }
      this.#view.complain(`Your answer was not saved. ${reason(error)}`);
    }
    this.#saving = false;
    document.body.ariaBusy = "false";
  }
}
