import { t } from "../../lib/i18n.js";
import { word } from "../../lib/phrases.js";
import { entryOf } from "../../table/sentence.js";

/** @typedef {import("./shapes.js").Catalog} Catalog */
/** @typedef {import("./shapes.js").Seat} Seat */
/** @typedef {import("./shapes.js").View} View */
/** @typedef {import("../../table/tips.js").Entry} Entry */

/** @type {(catalog: Catalog, id: string) => string} */
export const nameOf = ({ texts }, id) => word(texts, `name.${id}`);

/** @type {(catalog: Catalog, card: string) => string} */
export const kindOf = ({ cards }, card) => cards.find(({ id }) => id === card)?.kind ?? "attack";

/** @type {(catalog: Catalog, form: string | null) => string[]} */
export const skillsOf = ({ characters }, form) => characters.find(({ id }) => id === form)?.skills ?? [];

/** @type {(catalog: Catalog, card: string) => Entry} */
export const cardEntry = (catalog, card) => ({ ...entryOf(catalog, card), note: nameOf(catalog, kindOf(catalog, card)) });

/** A form's numbers and condition, then its skills. @type {(catalog: Catalog, form: string) => Entry[]} */
export const formEntries = (catalog, form) => [form, ...skillsOf(catalog, form)].map((id) => entryOf(catalog, id));

/** The base character's, which lasts the whole match. @type {(view: View, seat: number, catalog: Catalog) => string} */
export function seatName({ seats }, seat, catalog) {
  const { character, name } = seats[seat - 1];
  if (!character) return name;
  const repeated = seats.filter((each) => each.character === character).length > 1;
  return repeated ? t("soul_sync.numbered", { name: nameOf(catalog, character), seat }) : nameOf(catalog, character);
}

/**
 * How near a seat is to its sync. The server counts only met conditions, so short of that the
 * gauge shows the public number that the character's condition turns on.
 * @type {(view: View, seat: Seat, catalog: Catalog) => {share: number, label: string}}
 */
export function syncGauge({ seats }, { character, synced, progress, goal, hand_count, equipment }, catalog) {
  if (synced) return { share: 1, label: t("soul_sync.synced", { name: nameOf(catalog, character ?? "") }) };
  if (progress >= goal) return { share: 1, label: t("soul_sync.ready") };
  const rivals = seats.filter(({ alive }) => alive).length - 1;
  switch (character) {
    case "dm":
      if (rivals < 2) return { share: 0, label: t("soul_sync.gauge.duel") };
      if (rivals === 2) return { share: 0.8, label: t("soul_sync.gauge.sweep") };
      return { share: 0.8 / (rivals - 1), label: t("soul_sync.gauge.dm", { n: rivals }) };
    case "bgs":
      if (!hand_count) return { share: 0.8, label: t("soul_sync.gauge.blow") };
      return { share: Math.max(0, 0.8 - hand_count * 0.12), label: t("soul_sync.gauge.bgs", { n: hand_count }) };
    case "str":
      return { share: equipment.length / 3, label: t("soul_sync.gauge.str", { n: equipment.length }) };
    default:
      return { share: progress / goal, label: t("soul_sync.gauge.brs", { n: progress, goal }) };
  }
}

/** @type {(view: View, seat: Seat, catalog: Catalog) => string[]} */
export function factsOf(view, seat, catalog) {
  if (!seat.general) return [];
  if (!seat.alive) return [t("soul_sync.out")];
  return [
    `HP ${seat.hp}/${seat.max_hp}`,
    `AP ${seat.ap}/${seat.max_ap}`,
    ...(seat.drained ? [t("soul_sync.drained", { n: seat.drained })] : []),
    `RAN ${seat.ran}`,
    `DEF ${seat.defence}`,
    t("soul_sync.hand_count", { n: seat.hand_count }),
    t("soul_sync.trap_count", { n: seat.trap_count }),
    syncGauge(view, seat, catalog).label,
  ];
}

/**
 * An optional skill shows in the catalog by its question, `ask.<id>`.
 * @type {(seat: import("./shapes.js").Seat, catalog: Catalog) => string[]}
 */
export function optionalSkills({ general, synced }, { characters, texts }) {
  const skills = characters.find(({ id }) => id === general)?.skills ?? [];
  return [...skills, ...(synced ? [] : ["sync"])].filter((id) => `ask.${id}` in texts);
}
