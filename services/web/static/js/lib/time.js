import { locale, t } from "./i18n.js";

/** @type {[string, number][]} */
export const UNITS = [
  ["days", 86400],
  ["hours", 3600],
  ["minutes", 60],
  ["seconds", 1],
];

/**
 * A length of time in the largest unit that divides it: "90 seconds", "3 days".
 * @param {number} seconds
 */
export function duration(seconds) {
  const [unit, size] = UNITS.find(([, size]) => seconds % size === 0) ?? UNITS[3];
  return t(`time.${unit}`, { n: seconds / size });
}

/**
 * Roughly how long, rounded down: "5 hours".
 * @param {number} seconds
 */
export function roughly(seconds) {
  const [unit, size] = UNITS.find(([, size]) => seconds >= 2 * size) ?? UNITS[3];
  return t(`time.${unit}`, { n: Math.max(0, Math.floor(seconds / size)) });
}

/**
 * @param {string | number} at ISO 8601, or milliseconds since 1970.
 * @param {"short" | "medium"} [timeStyle] `medium` shows seconds.
 */
export function dateTime(at, timeStyle = "short") {
  return new Date(at).toLocaleString(locale, { dateStyle: "medium", timeStyle });
}

export function ownZone() {
  return Intl.DateTimeFormat().resolvedOptions().timeZone ?? "UTC";
}
