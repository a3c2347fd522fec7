// The table that is edited, and `GET /api/scenarios/form/{game}`, which `domain/scenarios/form.py` explains.

/** @typedef {Record<string, any>} Seat */
/**
 * @typedef {object} Table
 * @property {string} title
 * @property {string} [game] Without one, it is the server's first.
 * @property {Record<string, any>} options
 * @property {string} start
 * @property {number} round
 * @property {string[]} deck
 * @property {string[]} discard
 * @property {Seat[]} seats
 */

/** @typedef {{kind: string, choices: string[], low: number, high: number, by_name: string, outlives: boolean, ordered: boolean}} Key */
/** @typedef {{name: string, suit?: string, rank?: number, pack?: string, extra?: boolean}} Copy */
/** @typedef {{fits: Record<string, string | null>, most: number | null}} Room */
/** @typedef {{skill: string | null, on: string, passing: boolean, outlives_maker: boolean, settable: boolean}} Kept */
/**
 * @typedef {object} Terms
 * @property {string[]} common
 * @property {Record<string, {values: Seat, most: Record<string, number>}>} characters
 * @property {string} default_character
 * @property {Seat} usual
 * @property {Seat} usual_in_play
 * @property {Record<string, string>} up_to
 * @property {Record<string, number>} lengths
 * @property {string[]} from_pool
 * @property {Record<string, Room>} rooms
 * @property {Record<string, {extra_hp: Record<number, number>, skills: string[], withheld: string[]}>} roles
 * @property {string[][]} casts
 * @property {boolean} any_cast
 * @property {{living: string[], dead: string[]}[]} endings
 * @property {Record<string, Kept>} kept
 * @property {string[]} set_up_options
 */
/**
 * @typedef {object} Form
 * @property {string} game
 * @property {number} min_seats
 * @property {number} max_seats
 * @property {number} last_round
 * @property {Record<string, any>} options
 * @property {string[]} required_packs
 * @property {Record<string, Key>} seat_keys
 * @property {Copy[]} cards
 * @property {Terms} terms
 */

/**
 * All that is loaded for one game.
 * @typedef {object} Kit
 * @property {import("../../site/parts/games.js").Game} game
 * @property {Form} form
 * @property {import("../../site/parts/games.js").Catalog} catalog
 * @property {import("../../table/seam.js").GamePage["Card"]} Card
 */
/**
 * What every part of the editor is given. `change` takes the table as it is wished, and mends the rest.
 * @typedef {Kit & {table: Table, change: (table: Table) => void}} Desk
 */

export {};
