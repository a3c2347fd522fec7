// The server names causes in English. Other languages' pages carry its sentences with translations.
import { boot } from "./boot.js";
import { SLOT } from "./i18n.js";

/** @param {string} template */
function patternOf(template) {
  const pieces = template.split(/\{(\w+)\}/);
  const source = pieces.map((piece, index) => (index % 2 ? `(?<${piece}>.+?)` : piece.replace(/[^\w\s]/g, "\\$&")));
  return new RegExp(`^${source.join("")}$`, "s");
}

/** @type {(template: string) => number} "line {n}: …" must be tried before "{name} must be …". */
const rank = (template) => (template.startsWith("{") ? 0 : template.replace(SLOT, "").length);

const KNOWN = Object.entries(boot.causes ?? {})
  .sort(([a], [b]) => rank(b) - rank(a))
  .map(([template, translation]) => ({ template, pattern: patternOf(template), translation }));

/**
 * A sentence of the server's in the page's language. One that is not known is left as it is.
 * @param {string} sentence
 * @returns {string}
 */
export function causeOf(sentence) {
  for (const { template, pattern, translation } of KNOWN) {
    const found = pattern.exec(sentence);
    if (!found) continue;
    /** @type {(slot: string, name: string) => string} What the visitor gave is quoted as given. */
    const fill = (slot, name) => {
      const filling = found.groups?.[name] ?? "";
      return template.includes(`'${slot}'`) ? filling : causeOf(filling);
    };
    return translation.replace(SLOT, fill);
  }
  return sentence;
}
