// The cards that a table has placed, and those that its deck still has.
import { MIDWAY, keysOfKind, optionOf } from "./seating.js";

/** @typedef {import("./shapes.js").Copy} Copy */
/** @typedef {import("./shapes.js").Form} Form */
/** @typedef {import("./shapes.js").Room} Room */
/** @typedef {import("./shapes.js").Table} Table */
/** @typedef {{card: string, as?: string}} Laid A card as a scenario spells it, and the other card that it counts as. */

/** @type {(spelled: string) => Copy} */
export function cardOf(spelled) {
  const [name, suit, rank] = spelled.split(" ");
  return { name, suit, rank: rank ? Number(rank) : undefined };
}

/** @type {(card: Copy) => string} */
export const spell = ({ name, suit, rank }) => [name, suit, rank].filter(Boolean).join(" ");

/** @type {(card: string, looser: string) => boolean} */
export const isCopyOf = (card, looser) => `${card} `.startsWith(`${looser} `);

/** @type {(form: Form, table: Table) => Copy[]} */
export function copiesOn(form, table) {
  const packs = optionOf(form, table, "packs");
  return form.cards.filter(({ pack }) => !pack || packs.includes(pack));
}

/** @type {(form: Form, table: Table) => boolean} A replay's table names every card, so a new one has to come out of its two piles. */
export const namesAll = (form, table) => table.start === MIDWAY || table.deck.length + table.discard.length > copiesOn(form, table).length / 2;

/** @type {(form: Form, table: Table) => string[]} Those that are not to be had. */
export const placedOn = (form, table) => [
  ...table.seats.flatMap((seat) => keysOfKind(form, "cards").flatMap((key) => Object.values(seat[key] ?? []).flat())),
  ...(namesAll(form, table) ? [] : [...table.deck, ...table.discard]),
];

/**
 * Whether the deck has one more of this card. As on the server, exact names are served first.
 * @type {(copies: Copy[], placed: string[], spelled: string) => boolean}
 */
export function hasSpare(copies, placed, spelled) {
  const { name } = cardOf(spelled);
  const left = copies.filter((copy) => copy.name === name);
  const wishes = [...placed, spelled].filter((card) => isCopyOf(card, name));
  return wishes.sort((a, b) => b.split(" ").length - a.split(" ").length).map(cardOf).every(({ suit, rank }) => {
    const at = left.findIndex((copy) => (!suit || copy.suit === suit) && (!rank || copy.rank === rank));
    return at >= 0 && left.splice(at, 1);
  });
}

/** @type {(laid: Laid) => string} */
export const countsAs = ({ card, as }) => as ?? cardOf(card).name;

/** @type {(room: Room | undefined, copy: Copy, as?: string) => boolean} */
export const belongs = (room, { name, extra }, as) => (room && !as ? name in room.fits : !extra);

/** @type {(room: Room | undefined, there: Laid[], laid: Laid) => boolean} */
export function hasSpace(room, there, laid) {
  if (!room) return true;
  const slot = room.fits[countsAs(laid)];
  return there.length < (room.most ?? Infinity) && !(slot && there.some((other) => room.fits[countsAs(other)] === slot));
}

/** @type {(form: Form, key: string) => string | undefined} The key that says what the cards of this one count as. */
export const guiseKey = (form, key) => keysOfKind(form, "names").find((other) => other === `${key}_as`);

/** @type {(cards?: string[], names?: string[]) => Laid[]} */
export const laidOf = (cards = [], names = []) =>
  cards.map((card, at) => ({ card, as: names[at] === cardOf(card).name ? undefined : names[at] }));

/** @type {(form: Form, key: string, laid: Laid[]) => import("./shapes.js").Seat} The seat's keys that say so. */
export function keysFor(form, key, laid) {
  const guises = guiseKey(form, key);
  return { [key]: laid.map(({ card }) => card), ...(guises && { [guises]: laid.some(({ as }) => as) ? laid.map(countsAs) : [] }) };
}
