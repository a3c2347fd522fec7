// Asks how many people are playing, and suggests a mode for them.
import { Chips } from "../../lib/forms.js";
import { t } from "../../lib/i18n.js";
import { html } from "../../lib/view.js";
import { familyOf } from "../parts/games.js";

/** @typedef {import("../parts/games.js").Game} Game */

/** @param {Game} game */
const spread = (game) => game.max_seats - game.min_seats;

/**
 * Of `game`'s family, the one that is made most nearly for so many. One person can play any, with bots.
 * @type {(games: Game[], game: Game, people: number) => Game}
 */
export const suggestedFor = (games, game, people) =>
  familyOf(games, game)
    .filter((each) => each.min_seats <= people && people <= each.max_seats)
    .sort((a, b) => spread(a) - spread(b))[0] ?? game;

/** @param {{games: Game[], value: number | null, onChange: (people: number) => void}} props */
export function PartySize({ games, value, onChange }) {
  // Beyond the largest game of a fixed size, the suggestion no longer changes.
  const many = Math.max(1, ...games.filter((game) => !spread(game)).map((game) => game.max_seats)) + 1;
  const counts = Array.from({ length: many }, (_, index) => index + 1);
  return html`
    <div class="party segmented">
      <${Chips} label=${t("lobby.party")} value=${value} onChange=${onChange}
        choices=${counts.map((n) => [n, n === many ? `${n}+` : n])} />
    </div>`;
}
