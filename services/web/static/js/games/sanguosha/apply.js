// What one visible event does to the view. It knows no rules, so distances, the ids of cards that
// moved, what they count as, and which skills are spent, lent or off wait for the server's next view.
import { withSeat } from "../../table/seating.js";

/** @typedef {import("./shapes.js").Card} Card */
/** @typedef {import("./shapes.js").Seat} Seat */
/** @typedef {import("./shapes.js").View} View */
/** @typedef {import("../../table/seam.js").FeedEvent} FeedEvent */
/** @typedef {{zone: string, seat?: number, pile?: string}} Place */
/** @typedef {Record<string, (view: View, event: FeedEvent, before: View) => View>} Changes */

const DISCARDS_SHOWN = 3;

/** @type {(a: Card & {printed?: string}, b: Card) => boolean} */
export const sameFace = (a, b) => (a.printed ?? a.name) === b.name && a.suit === b.suit && a.rank === b.rank;

/** @type {(a: Seat["marks"][0], b: Seat["marks"][0]) => boolean} Each maker has a mark of their own. */
const isSame = (a, b) => a.name === b.name && a.by === b.by;

/** @type {<C extends Card>(cards: C[], gone: Card[]) => C[]} */
function without(cards, gone) {
  const left = [...cards];
  for (const card of gone) {
    const index = left.findIndex((each) => sameFace(each, card));
    if (index >= 0) left.splice(index, 1);
  }
  return left;
}

/**
 * @param {View} view
 * @param {Place} place
 * @param {number} count How many cards it gains; negative if it loses some.
 * @param {(cards: any[]) => any[]} change Of the cards that the viewer sees there.
 * @returns {View}
 */
function changed(view, { zone, seat, pile: name }, count, change) {
  switch (zone) {
    case "deck":
    case "deck_bottom":
      return { ...view, deck_count: view.deck_count + count };
    case "discard":
      return { ...view, discard_count: view.discard_count + count, discard_top: change(view.discard_top).slice(-DISCARDS_SHOWN) };
    case "processing":
      return { ...view, processing: change(view.processing) };
    case "outside":
      return view;
    case "hand":
      return withSeat(view, seat, ({ hand, hand_count }) => ({ hand_count: hand_count + count, hand: hand && change(hand) }));
    case "equipment":
    case "judging":
      return withSeat(view, seat, (owner) => ({ [zone]: change(owner[zone]) }));
    default:
      return withSeat(view, seat, ({ piles, hand }) => {
        const known = piles.find((pile) => pile.zone === zone && pile.name === (name ?? null));
        const old = known ?? { zone, name: name ?? null, count: 0, cards: zone === "aside" || hand ? [] : null };
        const pile = { ...old, count: old.count + count, cards: old.cards && change(old.cards) };
        const all = known ? piles.map((each) => (each === known ? pile : each)) : [...piles, pile];
        return { piles: all.filter((each) => each.count > 0) };
      });
  }
}

/** @type {(view: View, event: FeedEvent) => View} */
function moved(view, { cards, count, source, to, name }) {
  const arriving = cards.map((/** @type {Card} */ card) =>
    to.zone === "judging" ? { ...card, name: name ?? card.name, printed: card.name } : card,
  );
  const taken = changed(view, source, -count, (held) => without(held, cards));
  return changed(taken, to, count, (held) => [...held, ...arriving]);
}

/** @type {(view: View, event: FeedEvent) => View} */
const withRoles = (view, { roles }) => ({
  ...view,
  seats: view.seats.map((seat, index) => ({ ...seat, role: roles[index] })),
});

/** @type {(change: (seat: Seat, event: FeedEvent) => Partial<Seat>) => (view: View, event: FeedEvent) => View} */
export const ofSeat = (change) => (view, event) => withSeat(view, event.seat, (seat) => change(seat, event));

/** @type {(skills: string[], skill: string) => string[]} */
export const except = (skills, skill) => skills.filter((each) => each !== skill);

/** @type {Record<string, (view: View, event: FeedEvent) => View>} */
const CHANGES = {
  roles_dealt: withRoles,
  roles_revealed: withRoles,
  general_chosen: ofSeat((_, { general, kingdom, gender, hp, max_hp, skills }) => ({ general, kingdom, gender, hp, max_hp, skills })),
  kingdom_chosen: ofSeat((_, { kingdom }) => ({ kingdom })),
  deck_laid: (view, { count }) => ({ ...view, deck_count: count }),
  reshuffled: (view, { count }) => ({ ...view, deck_count: view.deck_count + count, discard_count: 0, discard_top: [] }),
  round_began: (view, { round }) => ({ ...view, round }),
  turn_began: (view, { seat }) => ({ ...view, current: seat }),
  turn_entered: (view) => ({ ...view, in_turn: true }),
  turn_left: (view) => ({ ...view, in_turn: false, phase: null }),
  turn_cut: (view) => ({ ...view, phase: null }),
  phase_began: (view, { phase }) => ({ ...view, phase }),
  phase_ended: (view) => ({ ...view, phase: null }),
  cards_moved: moved,
  skill_fired: ofSeat(({ fired = [] }, { skill }) => ({ fired: [...except(fired, skill), skill] })),
  skill_gained: ofSeat(({ skills, lost }, { skill }) => ({ skills: [...skills, skill], lost: except(lost, skill) })),
  skill_lost: ofSeat(({ skills, lost }, { skill }) => ({ skills: except(skills, skill), lost: [...lost, skill] })),
  forms_drawn: ofSeat(({ forms, form_count }, { generals, count }) => ({ forms: forms && [...forms, ...generals], form_count: form_count + count })),
  form_taken: ofSeat((seat, { general, kingdom, gender, skill }) => (
    { form: general, kingdom: kingdom ?? seat.kingdom, gender, lent: skill ? [...seat.lent, skill] : seat.lent })),
  damaged: ofSeat(({ hp }, { amount }) => ({ hp: hp - amount })),
  hp_lost: ofSeat(({ hp }, { amount }) => ({ hp: hp - amount })),
  recovered: ofSeat(({ hp }, { amount }) => ({ hp: hp + amount })),
  hp_set: ofSeat((_, { hp, max_hp }) => ({ hp, max_hp })),
  died: ofSeat(({ forms }, { role }) => ({ role, alive: false, chained: false, face_down: false, form: null, forms: forms && [], form_count: 0 })),
  chained: ofSeat((_, { chained }) => ({ chained })),
  turned_over: ofSeat((_, { face_down }) => ({ face_down })),
  marked: (view, { mark }) =>
    withSeat(view, mark.seat, ({ marks }) => ({
      marks: marks.some((each) => isSame(each, mark))
        ? marks.map((each) => (isSame(each, mark) ? mark : each))
        : [...marks, mark],
    })),
  unmarked: (view, { mark }) =>
    withSeat(view, mark.seat, ({ marks }) => ({ marks: marks.filter((each) => !isSame(each, mark)) })),
};

/** @type {(view: View, event: FeedEvent) => View} */
export const apply = (view, event) => CHANGES[event.type]?.(view, event) ?? view;
