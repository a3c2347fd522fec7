// Names and explanations of seats, generals and cards.
import { language, listOf, t } from "../../lib/i18n.js";
import { cardLabel, word } from "../../lib/phrases.js";
import { entryOf } from "../../table/sentence.js";

/** @typedef {import("./shapes.js").Card} Card */
/** @typedef {import("./shapes.js").Catalog} Catalog */
/** @typedef {import("./shapes.js").Seat} Seat */
/** @typedef {import("../../table/tips.js").Entry} Entry */

/** @type {Record<string, string>} */
export const ROLE_SEALS = { lord: "主", loyalist: "忠", rebel: "反", renegade: "内" };
/** @type {Record<string, string>} */
export const KINGDOM_SEALS = { wei: "魏", shu: "蜀", wu: "吴", qun: "群", god: "神" };

/** @type {(catalog: Catalog, id: string) => string} */
export const nameOf = ({ texts }, id) => word(texts, `name.${id}`);

/** @type {(catalog: Catalog, id: string) => string} */
export const generalName = ({ texts }, id) => word(texts, `character.${id}`);

/** @type {(view: import("./shapes.js").View, seat: number, catalog: Catalog) => string} */
export function seatName(view, seat, catalog) {
  const { general, name } = view.seats[seat - 1];
  return general ? generalName(catalog, general) : name;
}

/** @type {(catalog: Catalog, name: string) => {kind: string, reach?: number}} */
export const kindOf = ({ cards }, name) => cards.find(({ id }) => id === name) ?? { kind: "basic" };

/** @type {(catalog: Catalog, name: string) => string} */
export function kindWords(catalog, name) {
  const { kind, reach = 0 } = kindOf(catalog, name);
  return t(`identity.kind.${kind}`, { reach });
}

/** @type {(catalog: Catalog, key: string) => string} The Chinese name, for English readers. */
const alsoKnownAs = ({ texts }, key) => (language === "zh" || !texts[key] ? "" : `${texts[key].zh} `);

/** @type {(catalog: Catalog, card: Card) => Entry} */
export const cardEntry = (catalog, card) => ({
  ...entryOf(catalog, card.name),
  title: cardLabel(card, catalog.texts),
  note: alsoKnownAs(catalog, `name.${card.name}`) + kindWords(catalog, card.name),
});

/** @type {(catalog: Catalog, skill: string) => Entry} */
export const skillEntry = (catalog, skill) => ({ ...entryOf(catalog, skill), note: alsoKnownAs(catalog, `name.${skill}`) });

/**
 * A seat's marks and the cards set aside on it, each as a short label and an explanation.
 * @param {import("./shapes.js").View} view
 * @param {Seat} seat
 * @param {Catalog} catalog
 * @returns {Entry[]}
 */
export function tokensOf(view, { marks, piles }, catalog) {
  /** @param {Card[]} cards */
  const faces = (cards) => listOf(cards.map((card) => cardLabel(card, catalog.texts)));
  const marked = marks.filter(({ grants }) => !grants).map(({ name, value = 1, on, about, card }) => {
    const entry = entryOf(catalog, name);
    const details = [on && seatName(view, on, catalog), about && nameOf(catalog, about), card && faces([card])];
    return { ...entry, title: value === 1 ? entry.title : `${entry.title} ${value}`, note: details.filter(Boolean).join(" ") };
  });
  const piled = piles.flatMap(({ name, count, cards }) =>
    name ? [{ ...entryOf(catalog, name), title: `${nameOf(catalog, name)} ${count}`, note: faces(cards ?? []) }] : [],
  );
  return [...marked, ...piled];
}

/** @type {(seat: Seat, catalog: Catalog) => string[]} All that a seat's card shows by shape and colour. */
export function factsOf(seat, catalog) {
  const facts = [
    seat.kingdom && nameOf(catalog, seat.kingdom),
    seat.role && nameOf(catalog, seat.role),
    !seat.alive && t("identity.dead"),
    seat.alive && seat.general && t("identity.hp", { hp: seat.hp, max: seat.max_hp }),
    seat.alive && t("identity.hand_count", { n: seat.hand_count }),
    seat.distance && t(seat.in_range ? "identity.distance_in_range" : "identity.distance", { n: seat.distance }),
    seat.chained && t("identity.chained"),
    seat.face_down && t("identity.face_down"),
  ];
  return facts.flatMap((fact) => fact || []);
}

/** @type {(seat: Seat, catalog: Catalog) => string[]} */
export function optionalSkills({ skills, equipment }, catalog) {
  const asked = new Set(catalog.skills.filter(({ traits }) => traits?.includes("optional")).map(({ id }) => id));
  return [...skills, ...equipment.map(({ name }) => name)].filter((id) => asked.has(id));
}
