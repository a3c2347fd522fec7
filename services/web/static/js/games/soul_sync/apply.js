// What one visible event does to the view. Only the ids of moved cards wait for the server.
import { withSeat } from "../../table/seating.js";

/** @typedef {import("./shapes.js").Card} Card */
/** @typedef {import("./shapes.js").Seat} Seat */
/** @typedef {import("./shapes.js").View} View */
/** @typedef {import("./shapes.js").FeedEvent} FeedEvent */

/** @type {(view: View, change: (seat: Seat, index: number) => Partial<Seat>) => View} */
const withSeats = (view, change) => ({
  ...view,
  seats: view.seats.map((seat, index) => ({ ...seat, ...change(seat, index) })),
});

/** @type {(change: (event: FeedEvent) => Partial<Seat>) => (view: View, event: FeedEvent) => View} */
const ofSeat = (change) => (view, event) => withSeat(view, event.seat, () => change(event));

/** @type {(stats: any, hp: number) => Partial<Seat>} */
const inForm = ({ form, max_hp, max_ap, goal = 1 }, hp) => ({ general: form, hp, max_hp, max_ap, goal, progress: 0 });

/** @type {(cards: Card[], gone: Card[]) => Card[]} */
const lacking = (cards, gone) =>
  gone.reduce((left, { name }) => {
    const index = left.findIndex((card) => card.name === name);
    return left.filter((_, at) => at !== index);
  }, cards);

/**
 * @param {View} view
 * @param {string} zone
 * @param {number | undefined} owner
 * @param {number} gain Negative if the zone loses cards.
 * @param {(cards: Card[]) => Card[]} change Of the cards that the viewer sees there.
 * @returns {View}
 */
function inZone(view, zone, owner, gain, change) {
  if (zone === "deck") return { ...view, deck_count: view.deck_count + gain };
  if (zone === "graveyard" || zone === "resolving") {
    return { ...view, [zone]: change(view[zone].map((name) => ({ name }))).map(({ name }) => name) };
  }
  return withSeat(view, owner, ({ hand, hand_count, traps, trap_count, equipment }) => {
    if (zone === "hand") return { hand_count: hand_count + gain, hand: hand && change(hand) };
    if (zone === "traps") return { trap_count: trap_count + gain, traps: traps && change(traps) };
    return { equipment: change(equipment) };
  });
}

/** @type {Record<string, (view: View, event: FeedEvent) => View>} */
const CHANGES = {
  characters_revealed: (view, { characters }) =>
    withSeats(view, (_, index) => ({ ...inForm(characters[index], characters[index].max_hp), character: characters[index].form })),
  shuffled: (view, { count, recycled }) => ({ ...view, deck_count: count, graveyard: recycled ? [] : view.graveyard }),
  turn_began: (view, { seat, round }) => ({
    ...view, current: seat, round, phase: "prepare", attacks: 0, extra_attacks: 0, boost: 0, battle_given_up: false,
  }),
  phase_began: (view, { phase }) => ({ ...view, phase }),
  moved(view, { origin, owner, to, seat, count, cards = [] }) {
    const taken = inZone(view, origin, owner, -count, (held) => lacking(held, cards));
    return inZone(taken, to, seat, count, (held) => [...held, ...cards]);
  },
  ap_changed: ofSeat(({ ap, drained }) => ({ ap, drained })),
  damaged: ofSeat(({ hp }) => ({ hp })),
  healed: ofSeat(({ hp }) => ({ hp })),
  lost: ofSeat(() => ({ alive: false })),
  measured: (view, { measures }) => withSeats(view, (_, index) => measures[index]),
  attacked: (view) => ({ ...view, attacks: view.attacks + 1 }),
  turn_altered: (view, { extra_attacks = 0, boost = 0, battle_given_up = false }) => ({
    ...view,
    extra_attacks: view.extra_attacks + extra_attacks,
    boost: view.boost + boost,
    battle_given_up: view.battle_given_up || battle_given_up,
  }),
  progressed: ofSeat(({ progress }) => ({ progress })),
  synced: ofSeat(({ stats, hp }) => ({ ...inForm(stats, hp), synced: true })),
  reverted: ofSeat(({ stats, hp }) => ({ ...inForm(stats, hp), synced: false })),
};

/** @type {(view: View, event: FeedEvent) => View} */
export const apply = (view, event) => CHANGES[event.type]?.(view, event) ?? view;
