// The tables at which this browser last saw the player waiting, so that none goes without a word.
import { boot } from "./boot.js";
import { recall, remember } from "./storage.js";

/** @returns {string[]} Their ids. */
export const waitingTables = () => (boot.me ? recall(`waiting.${boot.me.id}`, []) : []);

/**
 * @param {string} id
 * @param {boolean} waits
 */
export function noteWaiting(id, waits) {
  const ids = [...waitingTables().filter((each) => each !== id), ...(waits ? [id] : [])];
  if (boot.me) remember(`waiting.${boot.me.id}`, ids.length ? ids : null);
}
