// The kinds of bot. The pages seat a game's strongest unless someone picks another.
import { Chips } from "./forms.js";
import { hasText, t } from "./i18n.js";
import { html } from "./view.js";

/** @typedef {{bot_kinds: string[]}} Game */

/** @type {(game: Game) => string} */
export const strongestBot = ({ bot_kinds: kinds }) => kinds[kinds.length - 1];

/** @type {(kind: string) => string} */
export const botLevel = (kind) => (hasText(`bot.${kind}`) ? t(`bot.${kind}`) : kind);

/** @param {{label: string, game: Game, value: string, onChange: (kind: string) => void}} props */
export function BotLevels({ label, game, value, onChange }) {
  return html`
    <${Chips} label=${label} value=${value} onChange=${onChange} choices=${game.bot_kinds.map((kind) => [kind, botLevel(kind)])}
      hint=${hasText(`bot.${value}.about`) && t(`bot.${value}.about`)} />`;
}
