// What this browser keeps of each match, and the audit page holds against the log afterwards.
import { recall, remember } from "./storage.js";

const MATCHES_KEPT = 100;
/** A receipt covers all before it, so the latest prove as much as all would. */
const SIGNATURES_KEPT = 20;

/**
 * @typedef {object} Kept
 * @property {boolean} [announced] This browser told the server that it would add randomness.
 * @property {string} [commitment] As shown before the share was sent.
 * @property {string} [seen] The chain's value in that same view.
 * @property {string} [share] This browser's randomness.
 * @property {string} [key] The server's.
 * @property {Record<string, string>} [signatures] By receipt.
 * @property {boolean} [toldOfMiss] The player has read that the deal went without their share.
 * @property {boolean} [sawForkBegin] The table has been shown from the moment at which it forked.
 * @property {boolean} [toldOfFork] They have read that it is one.
 * @property {number} [toldOfSubstitute] They have read that this member took their seat over.
 * @property {string} [toldOfLeavers] They have read that these members have left their seats to bots.
 * @property {number} [toldOfRejection] They have read that the proposal of this number did not carry.
 */

/** @type {(match: string) => Kept} */
export const keptOf = (match) => recall(`kept.${match}`, {});

/** @type {(match: string) => string[]} */
const bareReceiptsOf = (match) => recall(`receipts.${match}`, []);

/**
 * @param {string} match
 * @returns {string[]} Oldest first, as `RECEIPT.SIGNATURE` where the signature is kept.
 */
export function receiptsOf(match) {
  const { signatures = {} } = keptOf(match);
  return bareReceiptsOf(match).map((receipt) => (signatures[receipt] ? `${receipt}.${signatures[receipt]}` : receipt));
}

/**
 * @param {string} match
 * @param {Kept} more
 */
export function keep(match, more) {
  /** @type {string[]} */
  const known = recall("receipts", []);
  const matches = [match, ...known.filter((id) => id !== match)];
  for (const old of matches.splice(MATCHES_KEPT)) {
    remember(`receipts.${old}`, null);
    remember(`kept.${old}`, null);
  }
  remember("receipts", matches);
  remember(`kept.${match}`, { ...keptOf(match), ...more });
}

/**
 * @param {string} match
 * @param {string} receipt
 * @param {{signature?: string | null, signing_key?: string | null}} [reply] That it came in.
 */
export function keepReceipt(match, receipt, { signature, signing_key } = {}) {
  const { key, signatures } = keptOf(match);
  const signed = Object.entries({ ...signatures, ...(signature && { [receipt]: signature }) });
  keep(match, { key: key ?? signing_key ?? undefined, signatures: Object.fromEntries(signed.slice(-SIGNATURES_KEPT)) });
  remember(`receipts.${match}`, [...new Set([...bareReceiptsOf(match), receipt])]);
}
