// The words for a standing order.
import { hasText, language, t } from "./i18n.js";

/** @typedef {import("../table/seam.js").Catalog} Catalog */

/** @type {(catalog: Catalog, key: string, id: string) => string} One of another mode or pack may have no name here. */
export const nameIn = ({ texts }, key, id) => texts[`${key}.${id}`]?.[language] ?? id;

/** @type {(catalog: Catalog, wants: string) => string | undefined} The skill that asks others for it. */
export const askerOf = ({ skills }, wants) => skills.find(({ asks_others: asks }) => asks?.includes(wants))?.id;

/** @type {(catalog: Catalog, wants: string) => boolean} It is said, where a card or skill is used. */
export const isAnswer = (catalog, wants) => (askerOf(catalog, wants) ?? wants) !== wants;

/** @type {(catalog: Catalog, key: string, wants: string) => string} */
export function orderWords(catalog, key, wants) {
  return t(isAnswer(catalog, wants) && hasText(`${key}.answer`) ? `${key}.answer` : key, { name: nameIn(catalog, "name", wants) });
}
