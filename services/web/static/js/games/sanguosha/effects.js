// How events are shown as they are played back: for how long, and with what over a seat.
import { t } from "../../lib/i18n.js";
import { generalName, nameOf, onceOf, seatName } from "./words.js";

/** @typedef {import("../../table/seam.js").FeedEvent} FeedEvent */
/** @typedef {{seq: number, seat: number, text: string, tone: string}} Effect */

const LASTING_LINES = 3;
/** For how many sentences a skill that works once a game stays announced. */
const HERALDED = 3;
const SENTENCE_MS = 650;
/** @type {Record<string, number>} */
const DWELL_MS = {
  card_used: 900, judged: 1100, damaged: 800, died: 1500, cards_shown: 1100, general_chosen: 200,
  contested: 1600, declared: 1100, skill_gained: 1000, form_taken: 1000,
};
/** @type {Record<string, number>} */
const MOVE_MS = { deal: 60, draw: 350 };

/** @type {(event: FeedEvent) => number} */
export function pace({ type, say, reason }) {
  if (!say) return 0;
  return (type === "cards_moved" ? MOVE_MS[reason] : DWELL_MS[type]) ?? SENTENCE_MS;
}

/** @type {Record<string, import("../../table/seam.js").SoundName>} By an event's type, or the card that it uses. */
const SOUNDS = {
  slash: "attack", fire_slash: "attack", thunder_slash: "attack", duel: "attack", fire_attack: "attack",
  barbarian_invasion: "attack", arrow_barrage: "attack",
  dodge: "dodge", effect_avoided: "dodge", damage_prevented: "dodge",
  damaged: "damage", hp_lost: "damage", recovered: "heal", judged: "judgement", contested: "judgement", died: "death",
  form_taken: "dodge",
};

/** @type {import("../../table/seam.js").GamePage["soundOf"]} */
export const soundOf = ({ type, card }) => SOUNDS[type === "card_used" || type === "card_played" ? card.name : type];

/** @type {(event: FeedEvent, catalog: import("./shapes.js").Catalog) => [text: string, tone: string] | undefined} */
function callout(event, catalog) {
  switch (event.type) {
    case "damaged":
      return [`−${event.amount}`, "harm"];
    case "hp_lost":
      return [`−${event.amount}`, "loss"];
    case "recovered":
      return [`+${event.amount}`, "heal"];
    case "skill_fired":
    case "card_used":
    case "card_played":
      return event.skill ? [nameOf(catalog, event.skill), "skill"] : undefined;
    case "hp_set":
      return [t("sanguosha.hp", { hp: event.hp, max: event.max_hp }), "skill"];
    case "skill_gained":
    case "skill_lost":
      return [t(`sanguosha.effect.${event.type}`, { name: nameOf(catalog, event.skill) }), "skill"];
    case "form_taken":
      return [t("sanguosha.form", { name: generalName(catalog, event.general) }), "skill"];
    case "declared":
      return [nameOf(catalog, event.about), "skill"];
    case "effect_avoided":
      return [t(`sanguosha.effect.${event.how}`), "skill"];
    case "damage_prevented":
    case "dying":
      return [t(`sanguosha.effect.${event.type}`), "skill"];
    default:
      return undefined;
  }
}

/** @type {(recent: FeedEvent[], catalog: import("./shapes.js").Catalog) => Effect | undefined} */
export function effectOf(recent, catalog) {
  const event = recent.filter(pace).pop();
  const [text, tone] = (event && callout(event, catalog)) ?? [];
  return event && text && tone ? { seq: event.seq, seat: event.seat, text, tone } : undefined;
}

/**
 * The notice of a limited or awakening skill that has just fired.
 * @param {FeedEvent[]} recent
 * @param {import("./shapes.js").View} view
 * @param {import("./shapes.js").Catalog} catalog
 */
export function heraldOf(recent, view, catalog) {
  const event = recent.filter(pace).slice(-HERALDED).find(({ type, skill }) => type === "skill_fired" && onceOf(catalog, skill));
  if (!event) return undefined;
  const kind = onceOf(catalog, event.skill);
  return { seq: event.seq, kind, skill: nameOf(catalog, event.skill), who: t(`sanguosha.herald.${kind}`, { name: seatName(view, event.seat, catalog) }) };
}

/**
 * Who is aiming at whom. A card's lines stay while it resolves, unless there are many.
 * @param {FeedEvent[]} recent
 * @param {import("./shapes.js").View} view
 * @returns {{seq: number, from: number, to: number[]} | undefined}
 */
export function aimOf(recent, view) {
  const told = recent.filter(pace);
  // What is declared or shown leaves the aim of the skill behind it in place.
  while (told.length && ["declared", "cards_shown"].includes(told[told.length - 1].type) && !told[told.length - 1].on) told.pop();
  const last = told[told.length - 1];
  if (last?.type === "declared") return { seq: last.seq, from: last.seat, to: [last.on] };
  if (last?.type === "contested") return { seq: last.seq, from: last.seats[0], to: [last.seats[1]] };
  if (last?.type === "cards_moved" && last.source.seat && last.to.seat && last.source.seat !== last.to.seat && last.reason !== "use") {
    return { seq: last.seq, from: last.source.seat, to: [last.to.seat] };
  }
  if (last?.targets?.length) return { seq: last.seq, from: last.seat, to: last.targets };
  const use = told.filter(({ type, about }) => type === "turn_began" || type === "targets_changed" || (type === "card_used" && !about)).pop();
  return use?.targets && use.targets.length <= LASTING_LINES && view.processing.length ? { seq: use.seq, from: use.seat, to: use.targets } : undefined;
}
