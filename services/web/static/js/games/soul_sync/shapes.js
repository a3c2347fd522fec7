// The view, as domain/soul_sync/view.py makes it.

/** @typedef {import("../../table/seam.js").Card} Card */
/** @typedef {import("../../table/seam.js").Catalog} Catalog */
/** @typedef {import("../../table/seam.js").FeedEvent} FeedEvent */

/**
 * @typedef {object} Seat
 * @property {number} seat
 * @property {string} name
 * @property {string | null} general The form in play.
 * @property {string | null} character The base character.
 * @property {boolean} alive
 * @property {number} hp
 * @property {number} max_hp
 * @property {number} ap
 * @property {number} max_ap
 * @property {number} drained
 * @property {number} ran
 * @property {number} defence
 * @property {(number | null)[]} distances
 * @property {boolean} synced
 * @property {number} progress
 * @property {number} goal
 * @property {number} hand_count
 * @property {Card[] | null} hand
 * @property {Card[]} equipment
 * @property {number} trap_count
 * @property {Card[] | null} traps
 */

/**
 * @typedef {object} View
 * @property {Seat[]} seats
 * @property {number | null} you
 * @property {number | null} current
 * @property {string | null} phase
 * @property {number} round
 * @property {number} deck_count
 * @property {string[]} graveyard
 * @property {string[]} resolving
 * @property {number} attacks
 * @property {number} extra_attacks
 * @property {number} boost
 * @property {boolean} battle_given_up
 */

export {};
