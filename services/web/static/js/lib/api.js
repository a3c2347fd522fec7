// Calls to the server. Every failure is an ApiError whose message a player can read.
import { causeOf } from "./causes.js";
import { hasText, t } from "./i18n.js";

const PATIENCE_MS = 20000;

export class ApiError extends Error {
  /**
   * @param {number} status 0 if the server could not be reached.
   * @param {{code?: string, detail?: string}} problem
   * @param {number} [wait] Seconds until another try is welcome.
   */
  constructor(status, problem, wait = 1) {
    super(explain(status, problem.code, { detail: causeOf(problem.detail ?? ""), wait }));
    this.status = status;
    this.code = problem.code ?? "";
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

function csrfToken() {
  return /(?:^|; )shiguan_csrf=([^;]*)/.exec(document.cookie)?.[1] ?? "";
}

/**
 * @param {string} method
 * @param {string} path
 * @param {unknown} [body] Sent as JSON, unless it is a file.
 * @returns {Promise<any>}
 */
async function call(method, path, body) {
  const isFile = body instanceof Blob;
  /** @type {Record<string, string>} */
  const headers = { Accept: "application/json", "X-Session": "cookie" };
  if (method !== "GET") headers["X-CSRF-Token"] = csrfToken();
  if (body !== undefined) {
    headers["Content-Type"] = isFile ? "application/octet-stream" : "application/json";
  }
  // A request made just before a phone went to sleep may otherwise never settle.
  const abort = new AbortController();
  const timer = isFile ? undefined : setTimeout(() => abort.abort(), PATIENCE_MS);
  let response, text;
  try {
    const content = isFile ? body : JSON.stringify(body);
    response = await fetch(path, { method, headers, body: content, signal: abort.signal });
    text = await response.text();
  } catch {
    throw new ApiError(0, {});
  } finally {
    clearTimeout(timer);
  }
  const isJson = text !== "" && /json/.test(response.headers.get("Content-Type") ?? "");
  const data = isJson ? JSON.parse(text) : null;
  if (!response.ok) throw new ApiError(response.status, data ?? {}, Number(response.headers.get("Retry-After")) || 1);
  return data;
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

/** @type {(path: string, query?: Parameters<typeof withQuery>[1]) => Promise<any>} */
export const get = (path, query = {}) => call("GET", withQuery(path, query));

/** @type {(path: string, body?: unknown) => Promise<any>} */
export const post = (path, body = {}) => call("POST", path, body);

/** @type {(path: string, body: unknown) => Promise<any>} */
export const put = (path, body) => call("PUT", path, body);

/** @type {(path: string, body: unknown) => Promise<any>} */
export const patch = (path, body) => call("PATCH", path, body);

/** @type {(path: string) => Promise<any>} */
export const del = (path) => call("DELETE", path);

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
