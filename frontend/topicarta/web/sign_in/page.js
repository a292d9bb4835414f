/** Trades the token, typed or given after the # of a link to this page, for a cookie. */

const field = /** @type {HTMLInputElement} */ (document.getElementById("token"));
const problem = /** @type {HTMLElement} */ (document.getElementById("problem"));
/** Otherwise this page stands in for the one that was asked for. */
const isAtOwnAddress = location.pathname.endsWith("/sign-in");

/** @param {string} token */
async function signIn(token) {
  // No token has other characters, and a header could not hold all of them.
  const headers = { Authorization: `Bearer ${token.trim().replace(/[^!-~]/g, "?")}` };
  const response = await fetch("sign-in", { method: "PUT", headers }).catch(() => null);
  if (response?.status === 401) {
    problem.textContent = "That is not this map's token.";
    field.select();
  } else if (!response?.ok) {
    const answer = await response?.json().catch(() => null);
    const cause = answer?.error?.message ?? "the server is not answering";
    problem.textContent = `Not signed in: ${cause}.`;
  } else if (isAtOwnAddress) {
    location.replace("./");
  } else {
    location.reload();
  }
}

function followLink() {
  if (!isAtOwnAddress || !location.hash) return;
  const token = location.hash.slice(1);
  history.replaceState(null, "", location.pathname);
  signIn(token);
}

addEventListener("submit", (event) => {
  event.preventDefault();
  signIn(field.value);
});
addEventListener("hashchange", followLink);
field.focus();
followLink();
