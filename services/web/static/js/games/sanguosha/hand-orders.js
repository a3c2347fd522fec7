// The ways to sort a hand.
import { kindOf } from "./words.js";

/** @typedef {import("./shapes.js").Card} Card */

const KINDS = ["basic", "trick", "delayed", "weapon", "armor", "defensive_horse", "offensive_horse", "treasure"];
/** The Slashes lie together. Other names follow the catalog. */
const BASICS = ["slash", "fire_slash", "thunder_slash", "dodge", "peach", "wine"];
/** Colours alternate, so that one suit stands out from the next. */
const SUITS = ["spade", "heart", "club", "diamond"];

/** @type {(catalog: import("./shapes.js").Catalog) => import("../../table/hand.js").Orders} */
export function handOrders(catalog) {
  const names = [...BASICS, ...catalog.cards.map(({ id }) => id)];
  /** @param {Card} card */
  const suit = (card) => SUITS.indexOf(card.suit ?? "");
  /** @param {Card} card */
  const rank = (card) => card.rank ?? 0;
  return {
    kind: (card) => [KINDS.indexOf(kindOf(catalog, card.name).kind), names.indexOf(card.name), suit(card), rank(card)],
    suit: (card) => [suit(card), rank(card)],
    rank: (card) => [rank(card), suit(card)],
  };
}
