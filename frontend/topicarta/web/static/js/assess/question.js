/** A pair of topics, with the progress above it and the answers below. */

import { byId, fill, html } from "../dom.js";
import { reveal } from "./screens.js";

/** @import { Choice, Question } from "../records.js" */

export class QuestionView {
  #element = byId("question", HTMLElement);
  #answers = [...this.#element.querySelectorAll("button")].filter(({ value }) => value);
  #back = byId("back", HTMLButtonElement);
  #next = byId("next", HTMLButtonElement);

  /**
   * @param {(choice: Choice) => void} onAnswer
   * @param {(step: number) => void} onStep
   */
  constructor(onAnswer, onStep) {
    for (const button of this.#answers) {
      // The second half of a double click would answer the next pair.
      button.addEventListener("click", ({ detail }) => {
        if (detail < 2) onAnswer(/** @type {Choice} */ (button.value));
      });
    }
    this.#back.addEventListener("click", () => onStep(-1));
    this.#next.addEventListener("click", () => onStep(1));
  }

  /**
   * @param {Question[]} questions
   * @param {number} position
   */
  show(questions, position) {
    const { a, b, choice } = questions[position];
    const answered = questions.filter((question) => question.choice).length;
    fill(byId("position", HTMLElement), `Pair ${position + 1} of ${questions.length}`);
    fill(byId("tally", HTMLElement), `${questions.length - answered} to go`);
    byId("progress", HTMLProgressElement).value = answered / questions.length;
    for (const [side, words] of Object.entries({ a, b })) {
      const items = words.map((word) => html("li", { dir: "auto" }, word));
      fill(byId(`words-${side}`, HTMLElement), ...items);
    }
    for (const button of this.#answers) button.ariaPressed = String(button.value === choice);
    this.#back.disabled = position === 0;
    this.#next.disabled = !choice;
    this.complain("");
    reveal(this.#element);
    // No answer keeps the focus, where its ring would look like a choice made.
    byId("prompt", HTMLElement).focus();
  }

  /** @param {string} message */
  complain(message) {
    fill(byId("problem", HTMLElement), message);
  }
}
