// This browser's share of a match's randomness.
import { get, post } from "./api.js";
import { leaveFor } from "./navigation.js";
import { randomHex } from "./random.js";
import { keep, keepReceipt, keptOf } from "./receipts.js";

/** @typedef {import("../table/match.js").Match} Match */

const SHARE_BYTES = 32;

/**
 * Only one that was announced. The start waits for no other, and a share that lost that race would
 * make an honest server's audit fail.
 * @type {(match: Match) => boolean}
 */
export const lacksMyShare = ({ status, you, room }) =>
  status === "open" &&
  room.members.some(({ seat, randomness }) => seat === you && (randomness === "awaited" || randomness === "missed"));

/**
 * A server could ignore the announcement, or make up a share in the player's name.
 * @param {string} id Of a match that has started.
 */
export function wasPassedOver(id) {
  const { announced, share } = keptOf(id);
  return Boolean(announced && !share);
}

/**
 * There is one share for a match, however often it is sent: a server that could ask for another
 * could wait for one that suits it.
 * @param {Match} match The view, whose commitment must be known before the share is.
 * @returns {Promise<Match>}
 */
export async function addRandomness({ id, room }) {
  let { share } = keptOf(id);
  if (!share) {
    share = randomHex(SHARE_BYTES);
    keep(id, { commitment: room.commitment, seen: room.digest ?? undefined, share });
  }
  const reply = await post(`/api/matches/${id}/randomness`, { share });
  keepReceipt(id, reply.receipt, reply);
  return reply;
}

/**
 * Goes to a table at which the player has just sat down.
 * @param {string} id
 */
export async function goToTable(id) {
  keep(id, { announced: true });
  try {
    const match = await get(`/api/matches/${id}`);
    if (lacksMyShare(match)) await addRandomness(match);
  } catch {
    // The waiting room tries again.
  }
  await leaveFor(`/matches/${id}`);
}
