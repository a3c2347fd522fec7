// The lines of the plan's form: what a player holds, has as skills, and is likely to draw.
import { listOf, t } from "../lib/i18n.js";
import { nameIn } from "../lib/order-words.js";
import { recall, remember } from "../lib/storage.js";

/** @typedef {import("./match.js").Move} Move */
/** @typedef {import("./match.js").Table} Table */
/** @typedef {import("./seam.js").Catalog} Catalog */
/** @typedef {{cards?: string[], skill?: string, targets: number[], choice: "ask" | "use" | "hold"}} Row */

const PLANS_REMEMBERED = 10;

/** @type {(catalog: Catalog, id: string) => Catalog["cards"][number] | undefined} */
export const kindOf = (catalog, id) => catalog.cards.find((each) => each.id === id);

/** @type {(catalog: Catalog, id: string) => string[]} */
export const traitsOf = (catalog, id) => catalog.skills.find((each) => each.id === id)?.traits ?? [];

/** @type {(catalog: Catalog, row: Move) => boolean} */
const isAnyEquipment = (catalog, { cards = [] }) => cards.length > 1 && cards.every((id) => kindOf(catalog, id)?.family === "equipment");

/** @type {(catalog: Catalog, id: string) => Row} With the cards that are played alike. */
export function cardRow(catalog, id) {
  const like = kindOf(catalog, id)?.like ?? id;
  return { cards: catalog.cards.filter((each) => (each.like ?? each.id) === like).map((each) => each.id), targets: [], choice: "ask" };
}

/** @type {(catalog: Catalog, row: Move) => string} */
export function titleOf(catalog, row) {
  if (isAnyEquipment(catalog, row)) return t("table.plan.equipment");
  const ids = row.skill ? [row.skill] : [...new Set(row.cards?.map((id) => kindOf(catalog, id)?.like ?? id))];
  return listOf(ids.map((id) => nameIn(catalog, "name", id)));
}

/** @type {(table: Table) => any} */
export const ownSeat = ({ match }) => match.seats[/** @type {number} */ (match.you) - 1];

/** @type {(table: Table) => Row[]} In the order in which they are usually best played. */
function usualRows(table) {
  const { catalog, page } = table;
  const me = ownSeat(table);
  /** @type {(cards: {name: string}[]) => string[]} */
  const names = (cards) => cards.map(({ name }) => name);
  const [hand, worn] = [names(me.hand), names(me.equipment)];
  const skills = [...me.skills, ...worn].filter((id) => traitsOf(catalog, id).some((trait) => ["optional", "action", "converts"].includes(trait)));
  const filled = worn.map((id) => kindOf(catalog, id)?.kind);
  const gear = catalog.cards.filter(({ id, kind, family }) => family === "equipment" && !filled.includes(kind) && !hand.includes(id));
  const cards = [...hand, ...(page.likelyDraws ?? [])].filter((id) => kindOf(catalog, id)?.aim !== "nobody").map((id) => cardRow(catalog, id));
  if (gear.length) cards.push({ cards: gear.map(({ id }) => id), targets: [], choice: "ask" });
  /** @param {Row} row */
  const lateness = ({ cards: [id] = [] }) => {
    const { aim, family } = kindOf(catalog, id) ?? {};
    return aim === "self" ? Number(family === "equipment") : 2 + Number(family === "basic");
  };
  cards.sort((one, other) => lateness(one) - lateness(other));
  return [...skills.map((skill) => /** @type {Row} */ ({ skill, targets: [], choice: "ask" })), ...cards];
}

/** @type {(one: Move, other: Move) => boolean} */
const isSame = (one, other) => one.skill === other.skill && String(one.cards) === String(other.cards);

/** @type {(table: Table) => Row[]} Filled in from the plan in force, or else from the last one at this table. */
export function rowsFor(table) {
  const { catalog, match } = table;
  const inForce = match.room.orders?.plan;
  const usual = usualRows(table).filter((row, index, all) => all.findIndex((other) => isSame(row, other)) === index);
  /** @type {Move[]} */
  const moves = inForce ? inForce.moves ?? [] : Object.fromEntries(recall("plans", []))[`${match.id}.${match.you}`] ?? [];
  const decided = moves.flatMap((move) => {
    const row = usual.find((each) => isSame(each, move) || (isAnyEquipment(catalog, each) && isAnyEquipment(catalog, move)));
    // What was in hand for an earlier turn has gone.
    if (!row && !inForce) return [];
    const targets = (move.targets ?? []).filter((seat) => match.seats[seat - 1].alive);
    const { cards, skill } = row ?? move;
    return [/** @type {Row} */ ({ cards, skill, targets, choice: move.hold ? "hold" : "use" })];
  });
  const inTheirOrder = [...decided];
  // The decided lines keep their order, and the others their places.
  const rows = usual.map((row) => (decided.some((each) => isSame(each, row)) ? /** @type {Row} */ (inTheirOrder.shift()) : row));
  return [...rows, ...inTheirOrder];
}

/** @type {(rows: Row[]) => Move[]} */
export const movesOf = (rows) =>
  rows.filter(({ choice }) => choice !== "ask").map(({ cards, skill, targets, choice }) => (choice === "hold" ? { cards, skill, hold: true } : { cards, skill, targets }));

/** @type {(table: Table, moves: Move[]) => void} */
export function rememberPlan({ match }, moves) {
  const key = `${match.id}.${match.you}`;
  const others = recall("plans", /** @type {[string, Move[]][]} */ ([])).filter(([each]) => each !== key);
  remember("plans", [[key, moves], ...others].slice(0, PLANS_REMEMBERED));
}
