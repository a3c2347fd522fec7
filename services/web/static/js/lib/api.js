// Calls to the server. Every failure is an ApiError whose message a player can read.
import { boot } from "./boot.js";
import { causeText } from "./causes.js";
import { hasText, t } from "./i18n.js";
import { isLeaving } from "./navigation.js";
import { randomHex } from "./random.js";
import { learnServerTime } from "./server-time.js";
import { sleep } from "./sleep.js";

const PATIENCE_MS = 20000;
const COOKIE_WAITS_MS = [20, 100, 400, 1500];

export class ApiError extends Error {
  /**
   * @param {number} status 0 if the server could not be reached.
   * @param {{code?: string, detail?: string, cause?: import("./causes.js").Cause | null}} problem
   * @param {number} [wait] Seconds until another try is welcome.
   */
  constructor(status, problem, wait = 1) {
    super(explain(status, problem.code, { detail: causeText(problem.cause, problem.detail ?? ""), wait }));
    this.status = status;
    this.code = problem.code ?? "";
    /** Whether the same request may well succeed later. */
    this.mayPass = status === 0 || status === 429 || status > 500;
  }
}

/**
 * @param {number} status
 * @param {string | undefined} code
 * @param {{detail: string, wait: number}} slots
 */
function explain(status, code, slots) {
  if (hasText(`problem.${code}`)) return t(`problem.${code}`, slots);
  if (hasText(`http.${status}`)) return t(`http.${status}`, slots);
  return status < 500 ? t("http.400", slots) : t("http.500");
}

/** @param {string} json Its deleted players get their word in the page's language. */
export const parseReply = (json) => JSON.parse(json.replaceAll('"已注销/Deleted"', `"${t("common.deleted")}"`));

/** @param {string | undefined} name */
function cookie(name) {
  return document.cookie.split("; ").find((each) => each.startsWith(`${name}=`))?.split("=")[1];
}

/** It changes whenever this browser signs in or out. */
export const sessionMark = () => cookie(boot.csrfCookie);

function csrfToken() {
  return sessionMark() ?? cookie("shiguan_csrf") ?? "";
}

/**
 * A request may carry a newer cookie than the page has read: WebKit shows it to scripts late, and
 * another tab may sign in just then.
 * @param {string} sent
 */
async function findsNewerToken(sent) {
  for (const wait of COOKIE_WAITS_MS) {
    await sleep(wait);
    if (csrfToken() !== sent) return true;
  }
  return false;
}

/** What the page shows belongs to someone who is no longer signed in here. */
export function startOver() {
  if (document.body.hidden || isLeaving()) return;
  document.body.hidden = true;
  history.replaceState({ signedOut: true }, "");
  location.reload();
}

/**
 * @param {string} method
 * @param {string} path
 * @param {unknown} [body] Sent as JSON, unless it is a file.
 * @param {Record<string, string>} [extraHeaders]
 * @param {boolean} [keepalive] The request outlives the page.
 * @returns {Promise<any>}
 */
async function call(method, path, body, extraHeaders, keepalive) {
  const isFile = body instanceof Blob;
  /** @type {Record<string, string>} */
  const headers = { Accept: "application/json", "X-Session": "cookie", ...extraHeaders };
  if (method !== "GET") headers["X-CSRF-Token"] = csrfToken();
  if (boot.me && (method !== "GET" || /^\/api\/(matches|me)\//.test(path))) headers["X-Player"] = boot.me.id;
  if (body !== undefined) {
    headers["Content-Type"] = isFile ? "application/octet-stream" : "application/json";
  }
  // A request made just before a phone went to sleep may otherwise never settle.
  const abort = new AbortController();
  const timer = isFile ? undefined : setTimeout(() => abort.abort(), PATIENCE_MS);
  let response, text;
  try {
    const content = isFile ? body : JSON.stringify(body);
    const askedAt = Date.now();
    response = await fetch(path, { method, headers, body: content, keepalive, signal: abort.signal });
    learnServerTime(response, askedAt);
    text = await response.text();
  } catch {
    throw new ApiError(0, {});
  } finally {
    clearTimeout(timer);
  }
  const isJson = text !== "" && /json/.test(response.headers.get("Content-Type") ?? "");
  const data = isJson ? parseReply(text) : null;
  if (data?.code === "bad_csrf_token" && (await findsNewerToken(headers["X-CSRF-Token"]))) {
    return call(method, path, body, extraHeaders, keepalive);
  }
  if (data?.code === "signed_out") startOver();
  if (!response.ok) throw new ApiError(response.status, data ?? {}, Number(response.headers.get("Retry-After")) || 1);
  return headers.Accept === "application/json" ? data : text;
}

/**
 * An address with those of `query`'s values that are not empty.
 * @param {string} path
 * @param {Record<string, string | number | null | undefined>} query
 */
export function withQuery(path, query) {
  const params = new URLSearchParams();
  for (const [name, value] of Object.entries(query)) {
    if (value !== null && value !== undefined && value !== "") params.set(name, String(value));
  }
  return String(params) ? `${path}?${params}` : path;
}

/**
 * `withQuery`. The invitation in a match page's own address is what shows that match to its guest.
 * @type {typeof withQuery}
 */
export function withInvite(path, query) {
  const isOwnMatch = path.startsWith(`/api/matches/${boot.params.match}`);
  return withQuery(path, isOwnMatch ? { invite: new URLSearchParams(location.search).get("invite"), ...query } : query);
}

/** @type {(path: string, query?: Parameters<typeof withQuery>[1]) => Promise<any>} */
export const get = (path, query = {}) => call("GET", withInvite(path, query));

/** @type {(path: string, query: Parameters<typeof withQuery>[1]) => Promise<string>} A TOML file. */
export const getToml = (path, query) => call("GET", withInvite(path, query), undefined, { Accept: "application/toml" });

/** @type {(path: string, body?: unknown) => Promise<any>} */
export const post = (path, body = {}) => call("POST", path, body);

/** @type {Map<string, string>} The key of each request that has not succeeded yet. */
const unsettled = new Map();

/**
 * A POST that takes effect once, however often it is tried before a reply gets through.
 * @param {string} path
 * @param {unknown} body
 */
export async function postOnce(path, body) {
  const request = JSON.stringify([path, body]);
  const key = unsettled.get(request) ?? randomHex(16);
  unsettled.set(request, key);
  const reply = await call("POST", path, body, { "Idempotency-Key": key });
  unsettled.delete(request);
  return reply;
}

/** @type {(path: string, body: unknown) => Promise<any>} */
export const put = (path, body) => call("PUT", path, body);

/** @type {(path: string, body: unknown) => Promise<any>} */
export const patch = (path, body) => call("PATCH", path, body);

/** @type {(path: string, body?: unknown) => Promise<any>} */
export const del = (path, body) => call("DELETE", path, body);

/** @type {(path: string) => Promise<any>} For a page that is being closed. */
export const delOnLeaving = (path) => call("DELETE", path, undefined, {}, true);

/** @type {Map<string, Promise<any>>} */
const fetched = new Map();

/**
 * For what cannot change while a page is open. A failure is not kept.
 * @param {string} path
 */
export function getOnce(path) {
  const answer = fetched.get(path) ?? get(path);
  fetched.set(path, answer);
  answer.catch(() => fetched.delete(path));
  return answer;
}

/** @param {unknown} error */
export function messageOf(error) {
  if (error instanceof ApiError) return error.message;
  console.error(error);
  return t("http.500");
}
