// What the latest events look like, and how long each is worth dwelling on.
import { t } from "../../lib/i18n.js";
import { nameOf } from "./words.js";

/** @typedef {import("./shapes.js").FeedEvent} FeedEvent */
/** @typedef {{seq: number, seat: number, tone: string, text: string}} Flash */

/** @type {Record<string, number>} */
const DWELL = {
  characters_revealed: 900, turn_began: 450, attacked: 850, cast: 850, sprung: 1000, skill_used: 700,
  damaged: 700, healed: 600, thwarted: 650, lost: 1100, synced: 1700, reverted: 1100,
};

/** @type {(event: FeedEvent) => number} */
export function pace({ type, why, say }) {
  if (type in DWELL) return DWELL[type];
  if (!say) return 0;
  return why === "draw" || why === "lost" || why === "capped" ? 150 : 450;
}

/** @type {Record<string, import("../../table/seam.js").SoundName>} A trap turned face up is this game's judgement. */
const SOUNDS = {
  attacked: "attack", thwarted: "dodge", damaged: "damage", healed: "heal", synced: "heal", sprung: "judgement", lost: "death",
};

/** @type {import("../../table/seam.js").GamePage["soundOf"]} */
export const soundOf = ({ type }) => SOUNDS[type];

/** @type {(recent: FeedEvent[]) => FeedEvent | undefined} The last one that got a sentence. */
export const lastTold = (recent) => recent.filter(({ say }) => say).pop();

/** @type {(recent: FeedEvent[], catalog: import("./shapes.js").Catalog) => Flash | undefined} */
export function flashOf(recent, catalog) {
  const event = lastTold(recent);
  /** @type {(tone: string, text: string) => Flash | undefined} */
  const flash = (tone, text) => event && { seq: event.seq, seat: event.seat, tone, text };
  switch (event?.type) {
    case "damaged":
      return flash("harm", `−${event.amount}`);
    case "healed":
      return flash("cure", `+${event.amount}`);
    case "skill_used":
      return flash("deed", nameOf(catalog, event.skill));
    case "thwarted":
      return flash("deed", t(`soul_sync.${event.how}`));
    case "ap_changed":
      return event.why === "drained" ? flash("deed", `AP −${-event.amount}`) : undefined;
  }
}

/**
 * The cards of the turn's latest attack or magic, with the traps that answered it.
 * @type {(recent: FeedEvent[]) => FeedEvent[]}
 */
export function clashOf(recent) {
  const opening = recent.map(({ type }) => ["attacked", "cast", "turn_began"].includes(type)).lastIndexOf(true);
  return recent.slice(Math.max(0, opening)).filter(({ type }) => ["attacked", "cast", "sprung"].includes(type));
}

/** @type {(recent: FeedEvent[]) => {seq: number, from: number, to: number[]} | undefined} */
export function aimOf(recent) {
  const event = lastTold(recent);
  const to = event?.type === "sprung" ? [event.against] : event?.targets;
  return event && to ? { seq: event.seq, from: event.seat, to } : undefined;
}
