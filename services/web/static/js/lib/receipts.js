// The receipts of this browser's answers, which the audit page checks once the match is over.
import { recall, remember } from "./storage.js";

const MATCHES_KEPT = 100;

/**
 * @param {string} match
 * @returns {string[]} Oldest first.
 */
export function receiptsOf(match) {
  return recall(`receipts.${match}`, []);
}

/**
 * @param {string} match
 * @param {string} receipt
 */
export function keepReceipt(match, receipt) {
  /** @type {string[]} */
  const known = recall("receipts", []);
  const matches = [match, ...known.filter((id) => id !== match)];
  for (const old of matches.splice(MATCHES_KEPT)) remember(`receipts.${old}`, null);
  remember("receipts", matches);
  remember(`receipts.${match}`, [...new Set([...receiptsOf(match), receipt])]);
}
