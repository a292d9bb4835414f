/** Every request that the page makes. */

/** @import * as Records from "./records.js" */

export const PAGE_SIZE = 10;
const REMEMBERED = 64;
const MAX_UPLOAD_MB = 50;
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
async function send(url, options, retries = HANDOVER_RETRIES) {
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
function json(body, method = "POST") {
  const headers = { "Content-Type": "application/json" };
  return { method, headers, body: JSON.stringify(body) };
}

/**
 * Once `signal` is aborted this only throws, so a late reply cannot reach the page.
 * @param {string} url
 * @param {RequestInit} options
 * @returns {Promise<any>}
 */
async function recall(url, options) {
  const key = `${url} ${options.body ?? ""}`;
  const answer = await (answers.get(key) ?? send(url, options));
  answers.delete(key);
  answers.set(key, answer);
  for (const stale of [...answers.keys()].slice(0, -REMEMBERED)) answers.delete(stale);
  options.signal?.throwIfAborted();
  return answer;
}

/**
 * @param {string} route
 * @param {Record<string, string | number | Records.Path>} parameters
 * @param {AbortSignal} [signal]
 */
function get(route, parameters, signal) {
  const pairs = Object.entries(parameters).map(([name, value]) => [name, String(value)]);
  const query = new URLSearchParams(pairs.filter(([, value]) => value));
  return recall(`api/${route}?${query}`, { signal });
}

/**
 * @param {number} aspect
 * @param {AbortSignal} signal
 * @returns {Promise<Records.TopicMap>}
 */
export function topicMap(aspect, signal) {
  mapUrl = `api/map?aspect=${aspect}`;
  return recall(mapUrl, { signal });
}

/**
 * @param {Records.LayoutRequest} request
 * @param {AbortSignal} signal
 * @returns {Promise<Records.Layout>}
 */
export function layout(request, signal) {
  return recall("api/layout", { ...json(request), signal });
}

/**
 * @param {Records.Path} path
 * @param {string} query
 * @param {number} offset
 * @param {AbortSignal} [signal]
 * @returns {Promise<Records.DocumentPage>}
 */
export function regionDocuments(path, query, offset, signal) {
  const parameters = { within: path.slice(0, -1), q: query, offset, limit: PAGE_SIZE };
  return get(`topics/${path.at(-1)}/documents`, parameters, signal);
}

/**
 * @param {string} query
 * @param {Records.Path} within
 * @param {number} offset
 * @param {AbortSignal} [signal]
 * @returns {Promise<Records.SearchResult>}
 */
export function search(query, within, offset, signal) {
  return get("search", { q: query, within, offset, limit: PAGE_SIZE }, signal);
}

/**
 * @param {string} key
 * @param {AbortSignal} signal
 * @returns {Promise<Records.DocumentView>}
 */
export function documentView(key, signal) {
  return get(`documents/${encodeURIComponent(key)}`, {}, signal);
}

/**
 * @param {File | string} content
 * @returns {Promise<Records.Analysis>}
 */
export async function analyze(content) {
  if (typeof content === "string") return send("api/analyze", json({ text: content }));
  // A browser reports the server's refusal in mid-upload as a broken connection.
  if (content.size > MAX_UPLOAD_MB * 1024 * 1024) {
    throw new Error(`${content.name} is larger than ${MAX_UPLOAD_MB} MB. Try a part of it.`);
  }
  const body = new FormData();
  body.append("file", content);
  return send("api/analyze", { method: "POST", body });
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
