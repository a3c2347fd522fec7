// The matches that wait for the visitor. Their count shows in the tab's title.
import { get } from "./api.js";
import { boot } from "./boot.js";
import { useEffect, useState } from "./view.js";

/** @typedef {{id: string, game: string, deadline?: string | null}} Pending */

const POLL_MS = 20000;

/** @type {Pending[]} */
let pending = [];
/** @type {Set<(matches: Pending[]) => void>} */
const listeners = new Set();
let polling = false;

/** Asks again now, as after an answer. */
export async function refreshPending() {
  if (!boot.me) return;
  try {
    pending = (await get("/api/me/pending")).matches;
  } catch {
    return; // The last count stands until the server is back.
  }
  const title = document.title.replace(/^\(\d+\) /, "");
  document.title = pending.length ? `(${pending.length}) ${title}` : title;
  for (const listener of listeners) listener(pending);
}

/** @returns {Pending[]} Nearest deadline first. */
export function usePending() {
  const [matches, setMatches] = useState(pending);
  useEffect(() => {
    listeners.add(setMatches);
    if (!polling) {
      polling = true;
      setInterval(refreshPending, POLL_MS);
      document.addEventListener("visibilitychange", refreshPending);
      refreshPending();
    }
    return () => listeners.delete(setMatches);
  }, []);
  return matches;
}

/**
 * The match after `current` among those that wait, so that repeated steps visit them all.
 * @param {Pending[]} matches
 * @param {string} [current]
 * @returns {Pending | undefined}
 */
export function nextMatch(matches, current) {
  const next = matches[(matches.findIndex(({ id }) => id === current) + 1) % matches.length];
  return next?.id === current ? undefined : next;
}
