// Names and explanations of seats, generals and cards.
import { language, listOf, t } from "../../lib/i18n.js";
import { cardLabel, word } from "../../lib/phrases.js";
import { entryOf } from "../../table/sentence.js";

/** @typedef {import("./shapes.js").Card} Card */
/** @typedef {import("./shapes.js").Catalog} Catalog */
/** @typedef {import("./shapes.js").Seat} Seat */
/** @typedef {import("../../table/tips.js").Entry} Entry */

/** @type {Record<string, string>} */
export const KINGDOM_SEALS = { wei: "魏", shu: "蜀", wu: "吴", qun: "群", god: "神" };

/** @type {(catalog: Catalog, id: string) => string} */
export const nameOf = ({ texts }, id) => word(texts, `name.${id}`);

/** @type {(catalog: Catalog, id: string) => string} */
export const generalName = ({ texts }, id) => word(texts, `character.${id}`);

/** @type {(told: {say?: import("../../table/seam.js").Phrase}) => boolean} By its sentence, which is all that a recap's line has. */
export const isEntry = ({ say }) => say?.key === "log.general";

/** @type {import("../../table/seam.js").GamePage["seatName"]} The general of that moment, or before the first the player. */
export function seatName(view, seat, catalog, since = []) {
  const { general, fallen, name } = view.seats[seat - 1];
  const entries = since.filter((told) => isEntry(told) && told.say?.on === seat).length;
  const then = entries ? fallen[fallen.length - entries] : general;
  return then ? generalName(catalog, then) : name;
}

/** @type {(seat: Seat) => boolean} A scenario's seat may have HP and no general. */
export const hasEntered = ({ general, max_hp: most }) => Boolean(general) || most > 0;

/** @type {(catalog: Catalog, name: string) => {kind: string, reach?: number}} */
export const kindOf = ({ cards }, name) => cards.find(({ id }) => id === name) ?? { kind: "basic" };

/** @type {(catalog: Catalog, name: string) => string} */
export function kindWords(catalog, name) {
  const { kind, reach = 0 } = kindOf(catalog, name);
  return t(`sanguosha.kind.${kind}`, { reach });
}

/** @type {(catalog: Catalog, key: string) => string} The Chinese name, for English readers. */
const alsoKnownAs = ({ texts }, key) => (language === "zh" || !texts[key] ? "" : `${texts[key].zh} `);

/** @type {(catalog: Catalog, card: Card) => string} */
export function cardTitle({ texts }, card) {
  const label = cardLabel(card, texts);
  return card.face ? t("sanguosha.counts_as", { label, printed: cardLabel(card.face, texts) }) : label;
}

/** @type {(catalog: Catalog, card: Card) => Entry} */
export const cardEntry = (catalog, card) => ({
  ...entryOf(catalog, card.name),
  title: cardTitle(catalog, card),
  note: alsoKnownAs(catalog, `name.${card.name}`) + kindWords(catalog, card.name),
});

/** @type {(catalog: Catalog, skill: string) => Entry} */
export const skillEntry = (catalog, skill) => ({ ...entryOf(catalog, skill), note: alsoKnownAs(catalog, `name.${skill}`) });

/** @type {(catalog: Catalog, skill: string) => string[]} */
export const traitsOf = ({ skills }, skill) => skills.find(({ id }) => id === skill)?.traits ?? [];

/** @type {(catalog: Catalog, skill: string) => string | undefined} Which kind it is, if it works once a game. */
export const onceOf = (catalog, skill) => traitsOf(catalog, skill).find((trait) => trait === "limited" || trait === "awakening");

/** @type {(catalog: Catalog, general: string | null) => Catalog["characters"][0] | undefined} */
export const generalOf = ({ characters }, general) => characters.find(({ id }) => id === general);

/**
 * A seat's skills, then those of its general that it has lost, each with how it stands.
 * @type {(seat: Seat, catalog: Catalog) => (Entry & {state: string})[]}
 */
export function skillsOf({ general, skills, lost, spent, lent, off, fired = [] }, catalog) {
  const own = generalOf(catalog, general)?.skills ?? skills;
  /** @param {string} skill */
  const stateOf = (skill) => {
    const once = onceOf(catalog, skill);
    if (!skills.includes(skill)) return "lost";
    if (off.includes(skill)) return "off";
    if (once) return spent.includes(skill) || fired.includes(skill) ? `${once}-spent` : once;
    if (traitsOf(catalog, skill).includes("role")) return "role";
    return own.includes(skill) ? "" : lent.includes(skill) ? "lent" : "gained";
  };
  return [...skills, ...lost.filter((skill) => own.includes(skill))].map((skill) => {
    const [entry, state] = [skillEntry(catalog, skill), stateOf(skill)];
    return { ...entry, state, note: entry.note + (state && t(`sanguosha.skill.${state}`)) };
  });
}

/** @type {(catalog: Catalog, id: string) => Entry} A mark or pile is explained by the skill that keeps it. */
function keptEntry(catalog, id) {
  const keeper = catalog.skills.find(({ keeps }) => keeps?.includes(id));
  const [entry, skill] = [entryOf(catalog, id), keeper && entryOf(catalog, keeper.id)];
  return { ...entry, body: entry.body ?? (skill && t("sanguosha.kept_by", { skill: skill.title, text: skill.body ?? "" })) };
}

/**
 * A seat's form, marks and piles, each as a short label, perhaps a count, and an explanation.
 * @param {import("./shapes.js").View} view
 * @param {Seat} seat
 * @param {Catalog} catalog
 * @returns {(Entry & {count?: number, look?: string})[]}
 */
export function tokensOf(view, { marks, piles, form, forms, form_count: formCount }, catalog) {
  /** @param {Card[]} cards */
  const faces = (cards) => listOf(cards.map((card) => cardLabel(card, catalog.texts)));
  const marked = marks.filter(({ grants }) => !grants).map(({ name, until, value = 1, on, about, card }) => {
    const details = [on && seatName(view, on, catalog), about && nameOf(catalog, about), card && faces([card])].filter(Boolean);
    const passing = until === "turn" || until === "phase";
    const isCount = value !== 1 || !(until || details.length);
    const note = [...details, ...(passing ? [t(`sanguosha.until.${until}`)] : [])].join(" ");
    return { ...keptEntry(catalog, name), count: isCount ? value : undefined, look: passing ? "passing" : "", note };
  });
  const piled = piles.flatMap(({ name, count, cards }) =>
    name ? [{ ...keptEntry(catalog, name), count, look: "stack-of", note: faces(cards ?? []) }] : [],
  );
  const held = listOf((forms ?? []).map((id) => generalName(catalog, id)));
  return [
    ...(form ? [{ title: t("sanguosha.form", { name: generalName(catalog, form) }), look: "form", body: t("sanguosha.form.about") }] : []),
    ...(formCount ? [{ title: t("sanguosha.forms"), count: formCount, look: "stack-of", note: held, body: t("sanguosha.forms.about") }] : []),
    ...piled,
    ...marked,
  ];
}

/** @type {(token: ReturnType<typeof tokensOf>[0]) => Entry} */
export const tokenEntry = ({ title, count, note, body }) => ({ title: count === undefined ? title : `${title} ${count}`, note, body });

/** @type {(seat: Seat, catalog: Catalog) => string[]} All that a seat's card shows by shape and colour. */
export function factsOf(seat, catalog) {
  const facts = [
    seat.kingdom && nameOf(catalog, seat.kingdom),
    seat.role && nameOf(catalog, seat.role),
    !seat.alive && t("sanguosha.dead"),
    seat.alive && hasEntered(seat) && t("sanguosha.hp", { hp: seat.hp, max: seat.max_hp }),
    seat.alive && t("sanguosha.hand_count", { n: seat.hand_count }),
    seat.distance && t(seat.in_range ? "sanguosha.distance_in_range" : "sanguosha.distance", { n: seat.distance }),
    seat.chained && t("sanguosha.chained"),
    seat.face_down && t("sanguosha.face_down"),
  ];
  return facts.flatMap((fact) => fact || []);
}

/** @type {(seat: Seat, catalog: Catalog, seats: Seat[]) => string[]} */
export function optionalSkills({ seat, skills, equipment }, catalog, seats) {
  const own = [...skills, ...equipment.map(({ name }) => name)].filter((id) => traitsOf(catalog, id).includes("optional"));
  const theirs = seats.flatMap((other) => (other.alive && other.seat !== seat ? other.skills : []));
  return [...own, ...catalog.skills.flatMap(({ id, asks_others: asks = [] }) => (theirs.includes(id) ? asks : []))];
}

/** @type {(view: import("./shapes.js").View, id: number, catalog: Catalog) => string | undefined} */
export function whereIs(view, id, catalog) {
  /** @param {Card[] | null} cards */
  const has = (cards) => cards?.some((card) => card.id === id);
  const holder = view.seats.find(({ equipment, judging }) => has(equipment) || has(judging));
  const pile = view.seats.flatMap(({ piles }) => piles).find(({ cards }) => has(cards))?.name;
  return holder ? seatName(view, holder.seat, catalog) : pile ? nameOf(catalog, pile) : undefined;
}
