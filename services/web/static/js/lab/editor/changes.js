// Changes to a table. `mended` then takes away whatever a change has made impossible.
import { MIDWAY, canKeep, castOf, charactersFor, goesOn, isAlive, keysOfKind, mostOf, optionOf, rolesOf, usualOf } from "./seating.js";
import { copiesOn, guiseKey, hasSpare, isCopyOf, keysFor, laidOf, namesAll } from "./stock.js";

/** @typedef {import("./shapes.js").Form} Form */
/** @typedef {import("./shapes.js").Kit} Kit */
/** @typedef {import("./shapes.js").Seat} Seat */
/** @typedef {import("./shapes.js").Table} Table */

export const FIRST_ROUND_ONLY = ["game", "setup"];

/** @type {(value: unknown) => boolean} */
const isEmpty = (value) => !value || (typeof value === "object" && !Object.keys(value).length);

/** @type {(seat: Seat, keeps: (key: string, value: any) => unknown) => Seat} */
const only = (seat, keeps) => Object.fromEntries(Object.entries(seat).filter(([key, value]) => keeps(key, value)));

/** @type {(table: Table, change: (seat: Seat, at: number) => Seat) => Table} */
const withEachSeat = (table, change) => ({ ...table, seats: table.seats.map(change) });

/** @type {(table: Table) => Table} What a replay remembers beyond the table holds only for its own seats and packs. */
const afresh = (table) => (table.start === MIDWAY ? { ...table, start: "turn" } : table);

/** @type {(items: any[], from: number, to: number) => any[]} */
export const swapped = (items, from, to) => items.map((item, at) => (at === from ? items[to] : at === to ? items[from] : item));

/**
 * A key that is set to its default is left out, so that the text stays short.
 * @type {(form: Form, table: Table, at: number, keys: Seat) => Table}
 */
export function withKeys(form, table, at, keys) {
  const usual = usualOf(form, table, at);
  /** @type {(key: string, value: unknown) => boolean} */
  const isUsual = (key, value) => value === undefined || (key in usual ? String(value) === String(usual[key]) : isEmpty(value));
  const seat = only({ ...table.seats[at], ...keys }, (key, value) => !(key in keys && isUsual(key, value)));
  return withEachSeat(table, (other, place) => (place === at ? seat : other));
}

/** @type {(form: Form, table: Table, at: number, key: string, name: string, value: unknown) => Table} A pile or a mark. */
export const withKept = (form, table, at, key, name, value) =>
  withKeys(form, table, at, { [key]: only({ ...table.seats[at][key], [name]: value }, (_, each) => !isEmpty(each)) });

/** @type {(form: Form, table: Table, at: number, id: string) => Table} */
export function withCharacter(form, table, at, id) {
  const { characters, up_to: upTo, from_pool: held } = form.terms;
  const names = keysOfKind(form, "character");
  const described = [...names, ...Object.keys(characters[id].values), ...Object.keys(upTo), ...held];
  return withKeys(form, table, at, { ...Object.fromEntries(described.map((key) => [key, undefined])), [names[0]]: id });
}

/** @type {(form: Form, table: Table, wished: (string | undefined)[]) => Table} */
function withCast(form, table, wished) {
  const [cast, usual] = [castOf(form, wished), castOf(form, wished.map(() => undefined))];
  return withEachSeat(table, (seat, at) => only({ ...seat, role: cast[at] }, (key) => key !== "role" || cast[at] !== usual[at]));
}

/** @type {(form: Form, table: Table, at: number, role: string) => Table} Where the mode fixes the mix, the others' roles follow. */
export const withRole = (form, table, at, role) =>
  withCast(form, table, table.seats.map((seat, place) => (place === at ? role : form.terms.any_cast ? seat.role : undefined)));

/** @type {(form: Form, table: Table, from: number, to: number) => Table} Their roles go along, unless the mode fixes them. */
export const withSeatsSwapped = (form, table, from, to) =>
  withCast(form, { ...afresh(table), seats: swapped(table.seats, from, to) }, swapped(rolesOf(form, table), from, to));

/** @type {(table: Table, count: number) => Table} */
export const withSeatCount = (table, count) => ({ ...afresh(table), seats: Array.from({ length: count }, (_, at) => table.seats[at] ?? {}) });

/** @type {(table: Table, at: number) => Table} */
export const withoutSeat = (table, at) => ({ ...afresh(table), seats: table.seats.filter((_, place) => place !== at) });

/** @type {(table: Table, card: string) => Table} The deck's own copy moves up, if it has one. */
export function withDrawnNext(table, card) {
  const from = table.deck.map((each) => isCopyOf(each, card)).lastIndexOf(true);
  return { ...table, deck: [table.deck[from] ?? card, ...table.deck.filter((_, at) => at !== from)] };
}

/** @type {(table: Table, from: Kit, to: Kit) => Table} Games of one family keep what both can have. */
export function inGame(table, from, { game, form }) {
  const count = Math.min(Math.max(table.seats.length, form.min_seats), form.max_seats);
  const isKin = game.family === from.game.family;
  const cleared = isKin ? table : { ...table, options: {}, seats: table.seats.map(() => ({})), deck: [], discard: [] };
  return withEachSeat(
    { ...withSeatCount(cleared, count), game: game.id, options: only(cleared.options, (name) => name in form.options) },
    (seat) => only(seat, (key) => key in form.seat_keys && key !== "role"),
  );
}

/** @type {(kit: Kit, table: Table, piles: ("deck" | "discard")[]) => Table} Only the cards that its packs have, for the seats first. */
function withinStock({ form }, table, piles) {
  const copies = copiesOn(form, table);
  /** @type {string[]} */
  const placed = [];
  /** @param {string} card */
  const take = (card) => hasSpare(copies, placed, card) && placed.push(card);
  for (const at of table.seats.keys()) {
    for (const key of keysOfKind(form, "cards").filter((each) => each in table.seats[at])) {
      const seat = table.seats[at];
      if (form.seat_keys[key].by_name) {
        for (const [name, cards] of Object.entries(seat[key])) table = withKept(form, table, at, key, name, cards.filter(take));
      } else {
        const laid = laidOf(seat[key], seat[guiseKey(form, key) ?? ""]);
        table = withKeys(form, table, at, keysFor(form, key, laid.filter(({ card }) => take(card))));
      }
    }
  }
  return { ...table, ...Object.fromEntries(piles.map((pile) => [pile, table[pile].filter(take)])) };
}

/** @type {(kit: Kit, table: Table, at: number, key: string, stays: (name: string) => boolean) => any} */
function fitted(kit, table, at, key, stays) {
  const { form } = kit;
  const [value, { kind, by_name: byName, outlives, low }] = [table.seats[at][key], form.seat_keys[key]];
  if (!isAlive(table.seats[at]) && !outlives && key !== "alive") return undefined;
  if (byName) return only(value, stays);
  if (kind === "number") return Math.min(table.start === MIDWAY ? value : Math.max(value, low), mostOf(form, table, at, key));
  if (kind === "skills") return value.filter((/** @type {string} */ id) => `name.${id}` in kit.catalog.texts);
  if (!form.terms.from_pool.includes(key)) return value;
  const pool = charactersFor(kit, table, at, key).map(({ id }) => id);
  return value.filter((/** @type {string} */ id) => pool.includes(id));
}

/** @type {(kit: Kit, before: Table, wished: Table) => Table} */
export function mended(kit, before, wished) {
  const { form } = kit;
  /** @type {Table} */
  let table = { ...wished, game: form.game, round: FIRST_ROUND_ONLY.includes(wished.start) ? 1 : Math.min(wished.round, form.last_round) };
  const packs = [before, table].map((each) => String([optionOf(form, each, "packs")].flat().sort()));
  if (packs[0] !== packs[1]) table = afresh(table);
  if (table.start === "setup") return { ...withEachSeat(table, () => ({})), deck: [], discard: [] };
  for (const at of table.seats.keys()) {
    if (table.start !== MIDWAY && !goesOn(form, table)) table = withKeys(form, table, at, { alive: true });
  }
  const isSameSeating = before.start === table.start && before.seats.length === table.seats.length && (before.game ?? form.game) === form.game;
  for (const [at, seat] of table.seats.entries()) {
    if (table.start === MIDWAY && seat === before.seats[at]) continue;
    for (const key of Object.keys(seat).filter((each) => each in form.seat_keys)) {
      /** @type {(name: string) => boolean} A typed table may have a pile that no skill explains, which is not this change's doing. */
      const stays = (name) =>
        canKeep(kit, table, at, name) || (isSameSeating && name in (before.seats[at][key] ?? {}) && !canKeep(kit, before, at, name));
      const value = fitted(kit, table, at, key, stays);
      if (JSON.stringify(value) !== JSON.stringify(seat[key])) table = withKeys(form, table, at, { [key]: value });
    }
  }
  // A match may have had a deck of its own, which only the server knows.
  if (table.start === MIDWAY && weightOf(withinStock(kit, before, ["deck", "discard"])) < weightOf(before)) return table;
  return withinStock(kit, table, table.deck === before.deck ? ["discard", "deck"] : ["deck", "discard"]);
}

/** @type {(value: any) => number} */
const weightOf = (value) => (value && typeof value === "object" ? Object.values(value).reduce((sum, each) => sum + weightOf(each), 0) : 1);

/** @type {(form: Form, before: Table, after: Table) => boolean} A card that only left a replay's piles is not lost. */
export function lostSomething(form, before, after) {
  const [was, is] = [before, after].map(({ seats, deck, discard }) => weightOf([seats, namesAll(form, before) ? [] : [deck, discard]]));
  return is < was;
}
