// The room around a game's view, as domain/match/views.py sends it.

/**
 * @typedef {object} Member
 * @property {number} member
 * @property {number} seat
 * @property {string} name
 * @property {string | null} bot
 * @property {boolean} house
 * @property {boolean} host
 * @property {boolean} ready
 * @property {boolean} conceded
 * @property {boolean} away
 * @property {boolean} autopilot
 * @property {string[]} formerly
 * @property {boolean} replaceable
 * @property {"awaited" | "given" | "missed" | null} randomness
 * @property {number | null} partner A `member`, as is `asks`.
 * @property {number | null} asks
 * @property {boolean} together
 * @property {boolean} keeps_partner
 */

/** @typedef {{seat: number, character: string | null, alive: boolean, member: number | null, open: boolean}} ForkSeat */
/** @typedef {{deadline: string | null, stops?: [from: string, to: string][], vacation_until?: string | null}} Wait */
/** @typedef {{id: string, message: string, cause: import("../lib/causes.js").Cause}} MissingPack */
/** @typedef {{clock_seconds?: number | null, response_seconds?: number | null}} Clocks */
/** @typedef {Clocks & {number: number, seat: number, kind: "pause" | "clock" | "end", agreed: number[], waiting: number[]}} Proposal */
/** @typedef {{number: number, seat: number, kind: "pause" | "clock" | "end", by: number | null}} Rejection */

/**
 * @typedef {object} Order
 * @property {string} wants
 * @property {"use" | "pass" | "ask"} action
 * @property {number[]} [on]
 * @property {number[]} [unless_on]
 * @property {number} [occasion]
 * @property {boolean} [until_my_turn]
 */
/** @typedef {{cards?: string[], skill?: string, targets?: number[], hold?: boolean}} Move */
/**
 * @typedef {object} Orders
 * @property {Order[]} [rules]
 * @property {"ask" | "bot" | "bot_unless_vital"} [outside_turn]
 * @property {boolean} [save_me]
 * @property {boolean} [skip_no_choice]
 * @property {string[]} [favourites]
 * @property {string[]} [keep]
 * @property {string[]} [give_up]
 * @property {{moves?: Move[], others?: "ask" | "hold"} | null} [plan]
 */

/**
 * @typedef {object} Room
 * @property {number} size
 * @property {number[][]} partners
 * @property {Record<string, any>} options
 * @property {string | null} name
 * @property {string | null} starts_at
 * @property {string | null} club
 * @property {string | null} season
 * @property {(import("../lib/forks.js").Fork & {seats?: ForkSeat[]}) | null} fork
 * @property {"anyone" | "club" | "players"} watchers
 * @property {number} vacation_days
 * @property {boolean} hosting
 * @property {boolean} public
 * @property {boolean} hold
 * @property {boolean} rated
 * @property {string} commitment
 * @property {string | null} digest
 * @property {string | null} invite
 * @property {boolean} removed
 * @property {Member[]} members
 * @property {number | null} clock_seconds
 * @property {number | null} response_seconds
 * @property {boolean} paused
 * @property {MissingPack | null} missing_pack
 * @property {Proposal | null} proposal
 * @property {Rejection | null} rejection
 * @property {{seats: number[], deadline: string} | null} grace
 * @property {(Wait & {seat: number, kind: string})[]} awaited
 * @property {{until: string | null, days_left: number} | null} vacation
 * @property {{seat: number, invite: string}[]} offer
 * @property {"vote" | "operator" | null} dissolved
 * @property {Orders | null} orders
 * @property {{seat: number, role: string}[]} guesses
 */

/**
 * @typedef {import("./seam.js").View & {
 *   id: string, game: string, status: "open" | "playing" | "finished", seq: number,
 *   winners: number[] | null, result: string | null, imported: boolean,
 *   prompt: import("./seam.js").Prompt | null, room: Room,
 * }} Match
 */

/**
 * An entry of `GET /api/games`.
 * @typedef {object} GameInfo
 * @property {string} id
 * @property {import("../lib/phrases.js").Text} title
 * @property {{name: string, kind: string, default: any}[]} option_fields
 * @property {string[]} bot_kinds Weakest first.
 */

/**
 * What every part of the page is given.
 * @typedef {object} Table
 * @property {import("./session.js").Session} session
 * @property {Match} match The newest view. The board shows `view`, which playback may hold back.
 * @property {import("./seam.js").View} view
 * @property {import("./seam.js").GamePage} page
 * @property {import("./seam.js").Catalog} catalog
 * @property {GameInfo} game
 * @property {(seat: number) => string} seatName
 */

/** @typedef {Pick<Table, "view" | "page" | "catalog" | "seatName"> & {match: Pick<Match, "game" | "you">}} Scene All that answering a prompt needs. */

const SLOW_SECONDS = 3600;

/** @type {(clocks: Clocks) => boolean} People come and go, rather than sit at it. */
export const isSlow = (clocks) => (clocks.clock_seconds ?? 0) >= SLOW_SECONDS;

/** @type {(clocks: Clocks) => boolean} A clock short enough for playback to eat into it. */
export const isLive = (clocks) =>
  (clocks.response_seconds ?? clocks.clock_seconds ?? Infinity) < SLOW_SECONDS;

/** @type {(match: Match, seat?: number | null) => Member | undefined} The viewer's by default. */
export const memberAt = (match, seat = match.you) =>
  match.room.members.find((member) => member.seat === seat);

/** @type {(match: Match) => boolean} The viewer holds a seat in a running match. */
export const isPlaying = (match) =>
  match.status === "playing" && match.you !== null && !memberAt(match)?.conceded;

/** @type {(match: Match) => boolean} The viewer plays and is alive or has a reserve, and so votes on pauses and clocks. */
export const hasSay = (match) =>
  isPlaying(match) && match.seats.some(({ seat, alive, reserve_count }) => seat === match.you && (alive || reserve_count > 0));

/** @type {(table: Table) => boolean} */
export const canPlan = ({ match, page }) =>
  Boolean(page.likelyDraws && match.current) && isPlaying(match) && match.seats.some(({ seat, alive }) => seat === match.you && alive);

/** @type {(match: Match, kind: Proposal["kind"]) => boolean} The dead have a say in ending the match. */
export const votesOn = (match, kind) => (kind === "end" ? isPlaying(match) : hasSay(match));

/** @type {(room: Room) => (Wait & {seat: number})[]} No bot is thinking while they wait for people to return. */
export const awaitedIn = ({ grace, awaited, missing_pack }) =>
  missing_pack ? [] : grace?.seats.map((seat) => ({ seat, deadline: grace.deadline })) ?? awaited;
