// The server names a cause by a code and arguments, of which some may be causes themselves.
import { hasText, locale, t } from "./i18n.js";

/** @typedef {{code: string, arguments: {[slot: string]: string | number | Cause}}} Cause */

/** @type {(cause: Cause) => boolean} */
const isKnown = (cause) => hasText(`cause.${cause.code}`)
  && Object.values(cause.arguments).every((value) => typeof value !== "object" || isKnown(value));

/**
 * @param {Cause | string | number} value
 * @returns {string}
 */
function worded(value) {
  if (typeof value === "string") return value;
  if (typeof value === "number") return value.toLocaleString(locale, { useGrouping: value >= 1e5 });
  const slots = Object.entries(value.arguments).map(([slot, each]) => [slot, worded(each)]);
  return t(`cause.${value.code}`, Object.fromEntries(slots));
}

/**
 * A cause in the page's language.
 * @param {Cause | null | undefined} cause
 * @param {string} english The server's own sentence, for a cause that this page has no text for.
 */
export function causeText(cause, english) {
  return cause && isKnown(cause) ? worded(cause) : english;
}
