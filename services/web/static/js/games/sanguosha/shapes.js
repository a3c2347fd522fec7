// The view of a Sanguosha match, as domain/sanguosha/state/view.py sends it.

/** @typedef {import("../../table/seam.js").Card & {face?: import("../../table/seam.js").Card}} Card `face` is as printed, if it counts as another. */
/** @typedef {import("../../table/seam.js").Catalog} Catalog */
/** @typedef {{name: string, seat: number, by: number, until?: string, value?: number, on?: number, about?: string, card?: Card, grants?: boolean}} Mark */
/** @typedef {{zone: string, name: string | null, count: number, cards: Card[] | null}} Pile */

/**
 * @typedef {object} Seat
 * @property {number} seat
 * @property {string} name
 * @property {string | null} role
 * @property {string | null} general
 * @property {string | null} kingdom
 * @property {string | null} gender
 * @property {boolean} alive
 * @property {number} hp
 * @property {number} max_hp
 * @property {number} hand_count
 * @property {Card[] | null} hand
 * @property {Card[]} equipment
 * @property {(Card & {printed: string})[]} judging
 * @property {string[]} skills
 * @property {boolean} face_down
 * @property {boolean} chained
 * @property {Mark[]} marks
 * @property {Pile[]} piles
 * @property {number | null} distance
 * @property {boolean} in_range
 * @property {string[]} lost
 * @property {string[]} spent
 * @property {string[]} lent
 * @property {string[]} off
 * @property {string | null} form
 * @property {number} form_count
 * @property {string[] | null} forms
 * @property {Card[]} counts_as
 * @property {string[]} offered
 * @property {string | null} picked
 * @property {number | null} bid
 * @property {(string | null)[]} drafted
 * @property {string[] | null} reserves
 * @property {number} reserve_count
 * @property {string[]} fallen
 * @property {string[]} [fired] The skills that playback has seen fire since the server's last view.
 */

/**
 * @typedef {object} View
 * @property {string} game Only where the viewer may be asked.
 * @property {Seat[]} seats
 * @property {number | null} you
 * @property {number} round
 * @property {number | null} current
 * @property {boolean} in_turn
 * @property {string | null} phase
 * @property {number} deck_count
 * @property {number} discard_count
 * @property {Card[]} discard_top
 * @property {Card[]} processing
 * @property {number | null} stake
 * @property {string[]} laid_out
 * @property {number} laid_face_down
 */

export {};
