/** How every request is made, and those that are about the index rather than one of its maps. */

/** @import * as Records from "./records.js" */

export const PAGE_SIZE = 10;
const REMEMBERED = 64;
const HANDOVER_RETRIES = 5;
const HANDOVER_PAUSE = 250;
/** As long as `serve` gives its bridges, whose first start compiles the kernels. */
const STARTUP_PATIENCE = 300_000;
const STARTUP_PAUSE = 500;

/** Recent answers, so that Back and zooming out do not wait. @type {Map<string, unknown>} */
const answers = new Map();

export function forgetAnswers() {
  answers.clear();
}

/** The server has no such topic, document or pair. */
export class Missing extends Error {}

/**
 * Raises "change" when the index has a new generation, or a topic a new name, and "starting"
 * while its first answer is being waited for.
 */
export const index = new EventTarget();
let generation = "";
let mapUrl = "api/map";
/** @type {Set<string>} */
const superseded = new Set();

/** @param {Response} response */
function generationOf(response) {
  return response.headers.get("Topicarta-Generation") ?? generation;
}

/** @param {string} latest */
function adopt(latest) {
  const previous = generation;
  generation = latest;
  superseded.delete(latest);
  if (!previous || previous === latest) return;
  superseded.add(previous);
  forgetAnswers();
  index.dispatchEvent(new Event("change"));
}

/** Watch the index by a map that the server has drawn already. @param {string} url */
export function watchMap(url) {
  mapUrl = url;
}

/** Find out whether the index has changed. A server that is away is no news. */
export async function checkIndex() {
  const response = await fetch(mapUrl, { method: "HEAD", cache: "no-store" }).catch(() => null);
  if (response?.ok && generationOf(response) !== generation) await send(mapUrl, {}).catch(() => {});
}

/** @param {number} milliseconds */
function pause(milliseconds) {
  return new Promise((resume) => setTimeout(resume, milliseconds));
}

/**
 * The page is served before any bridge is ready, so a first read waits for one.
 * Bridges change generation one by one. Meanwhile an answer may come from the old one, or miss
 * what only one of the two has, and is asked for again.
 * @param {string} url
 * @param {RequestInit} options
 * @returns {Promise<any>}
 */
export async function send(url, options, retries = HANDOVER_RETRIES) {
  const response = await fetch(url, options).catch(() => {
    throw new Error("The server is not answering. Check that Topicarta is still running.");
  });
  const answer = await (response.ok ? response.json() : response.json().catch(() => null));
  const starting = !generation && !options.body && answer?.error?.code === "unavailable";
  if (starting && performance.now() < STARTUP_PATIENCE) {
    index.dispatchEvent(new Event("starting"));
    await pause(STARTUP_PAUSE);
    return send(url, options, retries);
  }
  const missing = response.status === 404;
  if (retries && (missing || superseded.has(generationOf(response)))) {
    if (missing) await checkIndex();
    await pause(HANDOVER_PAUSE);
    return send(url, options, retries - 1);
  }
  adopt(generationOf(response));
  if (response.ok) return answer;
  const message = answer?.error?.message ?? `The server answered with status ${response.status}.`;
  throw missing ? new Missing(message) : new Error(message);
}

/** @param {unknown} body */
export function json(body, method = "POST") {
  const headers = { "Content-Type": "application/json" };
  return { method, headers, body: JSON.stringify(body) };
}

/**
 * Once `signal` is aborted this only throws, so a late reply cannot reach the page.
 * @param {string} url
 * @param {RequestInit} options
 * @returns {Promise<any>}
 */
export async function recall(url, options) {
  const key = `${url} ${options.body ?? ""}`;
  const answer = await (answers.get(key) ?? send(url, options));
  answers.delete(key);
  answers.set(key, answer);
  for (const stale of [...answers.keys()].slice(0, -REMEMBERED)) answers.delete(stale);
  options.signal?.throwIfAborted();
  return answer;
}

/**
 * @param {number} id
 * @param {string} name Empty for the automatic one.
 */
export async function rename(id, name) {
  await send(`api/topics/${id}/name`, json({ name }, "PUT"));
  await checkIndex();
}

/** @returns {Promise<Records.Overview>} */
export async function overview() {
  return (await send(mapUrl, {})).overview;
}

/**
 * @param {string} assessor
 * @returns {Promise<Records.Question[]>}
 */
export async function questions(assessor) {
  return (await send(`api/questions?${new URLSearchParams({ assessor })}`, {})).questions;
}

/**
 * @param {string} assessor
 * @param {string} key
 * @param {Records.Choice} choice
 */
export async function vote(assessor, key, choice) {
  await send("api/vote", json({ assessor, key, choice }, "PUT"));
}
