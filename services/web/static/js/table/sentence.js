// A game's phrase as a sentence, with its seats, cards and skills marked up.
import { language } from "../lib/i18n.js";
import { SUIT_SIGNS, phraseParts, rankSign, word } from "../lib/phrases.js";
import { classes, html } from "../lib/view.js";
import { tip } from "./tips.js";

/** @typedef {import("./seam.js").Card} Card */
/** @typedef {import("./seam.js").Catalog} Catalog */
/** @typedef {import("./seam.js").Children} Children */

/**
 * The name and rules text of a card or skill.
 * @param {Catalog} catalog
 * @param {string} id
 * @returns {import("./tips.js").Entry}
 */
export function entryOf({ texts }, id) {
  return { title: word(texts, `name.${id}`), body: texts[`text.${id}`]?.[language] };
}

/** @param {{card: Card}} props */
export function Pips({ card: { suit, rank } }) {
  if (!suit) return null;
  // U+FE0E asks for the plain glyph, where a phone would draw an emoji.
  return html`<span class=${classes("pips", suit)}><i>${SUIT_SIGNS[suit]}${"\uFE0E"}</i>${rank ? rankSign(rank) : ""}</span>`;
}

/** @type {(items: Children[]) => Children} */
const joined = (items) =>
  items.map((item, index) => [index ? (language === "zh" ? "、" : ", ") : "", item]);

/**
 * @param {{phrase: import("./seam.js").Phrase, catalog: Catalog, seatName: (seat: number) => string,
 *   you?: number | null}} props
 */
export function Sentence({ phrase, catalog, seatName, you }) {
  /** @param {number} seat */
  const who = (seat) => html`<b class=${classes("who", seat === you && "you")}>${seatName(seat)}</b>`;
  /** @param {string} id */
  const term = (id) => {
    const entry = entryOf(catalog, id);
    return entry.body ? html`<span class="term" data-tip=${tip(entry)}>${entry.title}</span>` : entry.title;
  };
  /** @param {string} slot */
  const fill = (slot) => {
    if (slot === "source" || slot === "on") return who(/** @type {number} */ (phrase[slot]));
    if (slot === "about" || slot === "skill") return term(/** @type {string} */ (phrase[slot]));
    if (slot === "targets") return joined((phrase.targets ?? []).map(who));
    if (slot === "cards") {
      return joined((phrase.cards ?? []).map((card) => [term(card.name), html`<${Pips} card=${card} />`]));
    }
    if (slot === "character") return html`<b>${word(catalog.texts, `character.${phrase.character}`)}</b>`;
    return phrase[/** @type {"amount" | "value"} */ (slot)] ?? 0;
  };
  return phraseParts(phrase, catalog.texts, fill);
}
