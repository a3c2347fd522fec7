// The brush face for names that its first cut lacks. `fonts/README.md` has the plan.
import { boot } from "./boot.js";

/** `services/web/brush.py` has the same number. */
const MOST_LETTERS = 200;
const covered = new Set(boot.brush?.firstCut);

/**
 * Fetches the letters of every character's and card's name, and of every role's seal, at once.
 * Waiting until one is drawn would let a request betray a card in the hand, or a general on offer.
 * @param {{texts: Record<string, {zh: string}>, characters: {id: string}[], cards: {id: string}[], roles?: string[]}} catalog
 */
export function coverNames({ texts, characters, cards, roles = [] }) {
  // A saved replay has no server, and carries its own.
  if (!boot.brush) return;
  const keys = [...characters.map(({ id }) => `character.${id}`), ...cards.map(({ id }) => `name.${id}`)];
  const seals = roles.map((role) => texts[`name.${role}`].zh[0]);
  const lacking = [...new Set([...keys.flatMap((key) => [...texts[key].zh]), ...seals])].filter((each) => !covered.has(each)).sort();
  for (const letter of lacking) covered.add(letter);
  while (lacking.length) {
    const letters = lacking.splice(0, MOST_LETTERS);
    const face = new FontFace("Shiguan Brush Names", `url("${boot.brush.url}?${new URLSearchParams({ letters: letters.join("") })}")`, {
      weight: "400 900",
      display: "swap",
      unicodeRange: letters.map((each) => `U+${each.codePointAt(0)?.toString(16)}`).join(),
    });
    document.fonts.add(face);
    // Until it comes, or if it never does, the next face in `--brush` serves.
    face.load().catch(() => {});
  }
}
