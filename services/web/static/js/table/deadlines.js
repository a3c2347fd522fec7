// An outage moves every deadline, and no event tells of that. So a table reads its view again
// while a clock runs, and shows no time that it could not confirm.
import { serverNow } from "../lib/server-time.js";
import { awaitedIn, isLive } from "./match.js";

const NEAR_MS = 3600 * 1000;
const NEAR_PAUSE_MS = 4000;
const FAR_PAUSE_MS = 60000;

let inDoubt = false;

export const deadlinesInDoubt = () => inDoubt;

/** @param {boolean} doubted */
export function doubtDeadlines(doubted) {
  inDoubt = doubted;
}

/**
 * How long this view's deadlines can be trusted.
 * @param {import("./match.js").Match} match
 */
export function recheckPause({ status, room }) {
  if (status !== "playing" || room.paused) return Infinity;
  const left = awaitedIn(room).flatMap(({ deadline }) => (deadline ? [Date.parse(deadline) - serverNow()] : []));
  if (isLive(room) || left.some((each) => each < NEAR_MS)) return NEAR_PAUSE_MS;
  return left.length ? FAR_PAUSE_MS : Infinity;
}
