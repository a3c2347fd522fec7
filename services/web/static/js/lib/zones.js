import { ownZone } from "./time.js";

/**
 * For a list to choose from. Older browsers cannot list the zones.
 * @param {string} chosen
 * @returns {[zone: string, label: string][]}
 */
export function zoneChoices(chosen) {
  const known = /** @type {{supportedValuesOf?: (key: string) => string[]}} */ (Intl).supportedValuesOf?.("timeZone");
  const zones = [...new Set([chosen, ownZone(), "UTC", ...(known ?? [])])].sort();
  return zones.map((each) => [each, each.replaceAll("_", " ")]);
}
