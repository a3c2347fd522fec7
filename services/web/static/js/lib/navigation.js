// Leaving a page, and coming back to it.
import { sleep } from "./sleep.js";

/** A load that takes longer may have been stopped, which no event tells. */
const LOAD_MS = 15000;

let leavingUntil = 0;

/** A page lives on while the next one loads, and must then start nothing new. */
export const isLeaving = () => performance.now() < leavingUntil;

/**
 * Goes to another page. An action that awaits the result stays busy meanwhile.
 * @param {string} address
 * @param {"assign" | "replace"} [how] `replace` leaves this page out of the history.
 * @returns {Promise<void>}
 */
export function leaveFor(address, how = "assign") {
  leavingUntil = performance.now() + LOAD_MS;
  location[how](address);
  return sleep(LOAD_MS);
}

// A page restored by the Back button would show its buttons still busy, or the wrong visitor.
addEventListener("pageshow", (event) => event.persisted && location.reload());
