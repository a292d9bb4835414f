/** A passing message about something that has no place of its own to fail in. */

import { byId, fill, html } from "../dom.js";
import { reason } from "../wording.js";

const SHOWN_FOR = 6000;

/** Do something, and say so if it fails. @param {() => unknown} action */
export async function attempt(action) {
  try {
    await action();
  } catch (error) {
    const message = html("p", { role: "alert" }, reason(error));
    fill(byId("toast", HTMLElement), message);
    setTimeout(() => message.remove(), SHOWN_FOR);
  }
}
