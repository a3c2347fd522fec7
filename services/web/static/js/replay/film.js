// Turns the server's film (domain/replay/film.py) into the frames of one viewer.
import { holdersOf } from "../lib/holders.js";

/** @typedef {import("../table/seam.js").FeedEvent} FeedEvent */
/** @typedef {{current: number | null, count: number, round: number}} Turn */
/** @typedef {"turn" | "death"} Landmark */
/**
 * @typedef {object} Film
 * @property {string} game
 * @property {import("../lib/phrases.js").Text} title
 * @property {import("../table/seam.js").Catalog} catalog
 * @property {{seat: number, name: string, bot: string | null, conceded: boolean}[]} seats
 * @property {import("../lib/holders.js").Substitution[]} substitutions
 * @property {"vote" | "operator" | null} dissolved
 * @property {import("../lib/forks.js").Fork | null} fork
 * @property {number[]} decisions
 * @property {boolean} has_odds
 * @property {number[]} winners
 * @property {"victory" | "draw" | "aborted"} ending
 * @property {{seq: number, viewers: number[], events: FeedEvent[], patch: any, turn: Turn,
 *   landmark?: Landmark}[]} steps
 */
/**
 * @typedef {object} Frame
 * @property {number} seq In the whole log, so it means the same moment to every viewer.
 * @property {import("../table/seam.js").View} view
 * @property {FeedEvent} event The one that this frame shows.
 * @property {number} seen How many events lead up to here.
 * @property {Turn} turn
 * @property {Landmark} [landmark]
 */
/**
 * @typedef {object} Reel
 * @property {Film} film
 * @property {import("../table/seam.js").GamePage} page
 * @property {number} viewer
 * @property {Frame[]} frames
 * @property {FeedEvent[]} events
 */
/** @typedef {{seqs: number[], bots: Record<string, Record<string, Record<string, number>>[]>}} Beliefs */
/** @typedef {{seq: number, seat: number, until: number, side: number, before: number, after: number}} Swing */
/** @typedef {{seqs: number[], sides: {role: string, seats: number[], chances: number[]}[], swings: Swing[]}} Odds */
/** @typedef {{traced: boolean, lines: {kind: string, seq: number | null, text: string, note: string | null}[]}} Explanation */
/** @typedef {{reel: Reel, index: number, player: {pause: () => void, seek: (index: number) => void}}} BranchProps */
/**
 * Where a viewer gets things. A file has no `why`, no `summary` page and no `Branches`.
 * @typedef {object} Source
 * @property {(viewer: number) => Promise<Film>} film
 * @property {(game: string) => Promise<import("../table/seam.js").GamePage>} page
 * @property {() => Promise<Beliefs>} beliefs
 * @property {() => Promise<Odds>} odds
 * @property {(seq: number, viewer: number) => Promise<Explanation>} [why]
 * @property {string} [summary]
 * @property {(props: BranchProps) => import("../lib/view.js").Children} [Branches]
 */

export const OMNISCIENT = -1;
export const SPECTATOR = 0;

/**
 * What a patch leaves alone is shared, so a thousand views cost little more than one.
 * @type {(old: any, patch: any) => any}
 */
function patched(old, patch) {
  if (Array.isArray(patch)) return patch[0];
  const changed = Object.fromEntries(Object.entries(patch).map(([key, inner]) => [key, patched(old[key], inner)]));
  return Array.isArray(old) ? Object.assign([...old], changed) : { ...old, ...changed };
}

/**
 * @param {Source} source
 * @param {number} viewer
 * @returns {Promise<Reel>}
 */
export async function loadReel(source, viewer) {
  const film = await source.film(viewer);
  /** @type {FeedEvent[]} */
  const events = [];
  /** @type {any} */
  let bare = null;
  // A game may count a new round only after its first turn has begun.
  const rounds = new Map(film.steps.map(({ turn }) => [turn.count, turn.round]));
  const frames = film.steps
    .filter(({ viewers }) => viewers.includes(viewer))
    .map(({ seq, patch, turn, landmark, events: more }) => {
      bare = patched(bare, patch);
      events.push(...more);
      const seats = film.seats.map((seat, index) => ({ ...bare.seats[index], name: holdersOf(film.substitutions, seat, seq)[0] }));
      const [event, round] = [events[events.length - 1], rounds.get(turn.count) ?? 0];
      const view = { ...bare, seats, round, you: viewer > SPECTATOR ? viewer : null };
      return { seq, view, event, seen: events.length, turn: { ...turn, round }, landmark };
    });
  return { film, page: await source.page(film.game), viewer, frames, events };
}

/**
 * The last frame at or before `seq`, or else the first.
 * @param {Frame[]} frames
 * @param {number} seq
 */
export function frameAt(frames, seq) {
  const after = frames.findIndex((frame) => frame.seq > seq);
  return after < 0 ? frames.length - 1 : Math.max(0, after - 1);
}

/**
 * The frame that shows what came of a seat's answer, which has none of its own.
 * @param {Frame[]} frames
 * @param {number} seq
 * @param {number | null} seat
 */
export function frameAfter(frames, seq, seat) {
  const next = frames.findIndex((frame) => frame.seq > seq);
  if (next < 0) return frames.length - 1;
  // Picks that were made at once are then revealed one by one.
  for (let index = next; frames[index]?.event.type === frames[next].event.type; index++) {
    if (frames[index].event.seat === seat) return index;
  }
  return next;
}

/** @type {(reel: Reel) => number | null} The last frame that a fork shares with its parent. */
export const forkFrame = ({ film, frames }) => (film.fork?.begins ? frameAt(frames, film.fork.begins) : null);

/**
 * The start of a seat's last turn; or of the last turn of all that it lived to see, if it had none.
 * @param {Frame[]} frames
 * @param {number} seat
 */
export function lastTurnOf(frames, seat) {
  const turns = frames.filter(({ landmark, view }) => landmark === "turn" && view.seats[seat - 1]?.alive);
  const last = turns.filter(({ turn }) => turn.current === seat).pop() ?? turns.pop();
  return last ? frames.indexOf(last) : 0;
}

/**
 * The nearest start of a turn before (-1) or after (+1) a frame, or else the film's start or end.
 * @param {Frame[]} frames
 * @param {number} from
 * @param {1 | -1} way
 */
export function turnBeside(frames, from, way) {
  let index = from + way;
  while (frames[index] && frames[index].landmark !== "turn") index += way;
  return Math.max(0, Math.min(index, frames.length - 1));
}
