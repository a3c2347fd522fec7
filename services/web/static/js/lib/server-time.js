// Deadlines are by the server's clock, and a device's own may be minutes out.
import { useEffect, useState } from "./view.js";

/** `Date` names a whole second, and is written a moment before it is sent. */
const COARSENESS_MS = 1200;
const REDRAW_MS = 500;

let skew = 0;

/**
 * Moves our idea of the server's clock as little as makes it agree with a reply.
 * @param {Response} response
 * @param {number} askedAt
 */
export function learnServerTime(response, askedAt) {
  const date = Date.parse(response.headers.get("Date") ?? "");
  if (Number.isNaN(date) || response.headers.get("Cache-Control") !== "no-store") return;
  skew = Math.min(Math.max(skew, date - Date.now()), date + COARSENESS_MS - askedAt);
}

export function serverNow() {
  return Date.now() + skew;
}

/**
 * Redraws the component as the time runs down.
 * @param {string | null} deadline
 */
export function useSecondsLeft(deadline) {
  const [, redraw] = useState(0);
  useEffect(() => {
    if (!deadline) return undefined;
    const ticker = setInterval(() => redraw(Date.now()), REDRAW_MS);
    return () => clearInterval(ticker);
  }, [deadline]);
  return deadline ? Math.max(0, Math.ceil((Date.parse(deadline) - serverNow()) / 1000)) : null;
}
