// Fills a game's templates exactly as domain/kernel/texts.py does.
import { SLOT, language, listOf } from "./i18n.js";

/** @typedef {{zh: string, en: string}} Text */
/** @typedef {Record<string, Text>} Texts */
/** @typedef {{name: string, suit?: string | null, rank?: number | null, id?: number}} Card */
/**
 * @typedef {object} Phrase
 * @property {string} key
 * @property {number | null} [source]
 * @property {number | null} [on]
 * @property {number[]} [targets]
 * @property {string | null} [about]
 * @property {string | null} [skill]
 * @property {string | null} [character]
 * @property {Card[]} [cards]
 * @property {number} [amount]
 * @property {number} [value]
 */

/** @type {Record<string, string>} */
export const SUIT_SIGNS = { spade: "♠", heart: "♥", club: "♣", diamond: "♦" };
/** @type {Record<number, string>} */
const RANK_SIGNS = { 1: "A", 11: "J", 12: "Q", 13: "K" };

/** @param {number} rank */
export function rankSign(rank) {
  return RANK_SIGNS[rank] ?? String(rank);
}

/**
 * One of a game's texts, such as `name.slash`.
 * @param {Texts} texts
 * @param {string} key
 */
export function word(texts, key) {
  if (key in texts) return texts[key][language];
  console.error(`missing text: ${key}`);
  return key;
}

/**
 * @param {Card} card
 * @param {Texts} texts
 */
export function cardLabel(card, texts) {
  const name = word(texts, `name.${card.name}`);
  return card.suit && card.rank ? `${name} ${SUIT_SIGNS[card.suit]}${rankSign(card.rank)}` : name;
}

/**
 * @param {{say: string, source?: number | null, on?: number | null, about?: string | null,
 *   wants?: string | null, shown?: Card[], amount?: number, value?: number}} prompt
 * @returns {Phrase}
 */
export function promptPhrase({ say, source, on, about, wants, shown, amount, value }) {
  return { key: say, source, on, about, skill: wants, cards: shown, amount, value };
}

/**
 * The template of a phrase with its plurals settled, in pieces: words, and what `fill` makes of each slot.
 * @template Filling
 * @param {Phrase} phrase
 * @param {Texts} texts
 * @param {(slot: string) => Filling} fill
 */
export function phraseParts(phrase, texts, fill) {
  const template = word(texts, phrase.key).replace(SLOT, (whole, slot, one, many) => {
    if (one === undefined) return whole;
    const value = phrase[/** @type {keyof Phrase} */ (slot)];
    return (Array.isArray(value) ? value.length : value) === 1 ? one : many;
  });
  return template.split(/\{(\w+)\}/).map((part, index) => (index % 2 ? fill(part) : part));
}

/**
 * @param {Phrase} phrase
 * @param {Texts} texts
 * @param {(seat: number) => string} seatName
 */
export function phraseText(phrase, texts, seatName) {
  /** @param {string} slot */
  const fill = (slot) => {
    switch (slot) {
      case "source":
      case "on":
        return seatName(/** @type {number} */ (phrase[slot]));
      case "targets":
        return listOf((phrase.targets ?? []).map((seat) => seatName(seat)));
      case "about":
      case "skill":
        return word(texts, `name.${phrase[slot]}`);
      case "character":
        return word(texts, `character.${phrase.character}`);
      case "cards":
        return listOf((phrase.cards ?? []).map((card) => cardLabel(card, texts)));
      default:
        return String(phrase[/** @type {"amount" | "value"} */ (slot)] ?? 0);
    }
  };
  return phraseParts(phrase, texts, fill).join("");
}
