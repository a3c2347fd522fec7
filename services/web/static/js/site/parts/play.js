import { postOnce } from "../../lib/api.js";
import { strongestBot } from "../../lib/bot-kinds.js";
import { Problem } from "../../lib/forms.js";
import { t } from "../../lib/i18n.js";
import { leaveFor } from "../../lib/navigation.js";
import { goToTable } from "../../lib/randomness.js";
import { ensurePlayer } from "../../lib/session.js";
import { useAction } from "../../lib/tasks.js";
import { classes, html } from "../../lib/view.js";
import { poolFor } from "./games.js";

/** @type {Map<string, string>} The table that each request opened, for a tap after a load that was stopped. */
const opened = new Map();

/**
 * Creates a table and goes to it. A stranger becomes a guest on the way.
 * @param {Record<string, unknown>} match The body of `POST /api/matches`.
 */
export async function openTable(match) {
  if (!(await ensurePlayer())) return;
  const request = JSON.stringify(match);
  const id = opened.get(request) ?? (await postOnce("/api/matches", { ...match, sends_randomness: true })).id;
  opened.set(request, id);
  await (match.sit === false ? leaveFor(`/matches/${id}`) : goToTable(id));
}

/** @type {(game: import("./games.js").Game, people: Parameters<typeof poolFor>[1]) => Promise<void>} */
export const playBots = (game, people) =>
  openTable({ game: game.id, seats: game.default_seats, bots: game.default_seats - 1, bot_kind: strongestBot(game), options: poolFor(game, people) });

/**
 * @param {{game: import("./games.js").Game, secondary?: boolean, children?: import("../../lib/view.js").Children}} props
 */
export function PlayNow({ game, secondary, children }) {
  const play = useAction(() => playBots(game, "most"));
  const means = game.partners.length
    ? t("site.play_now_partnered", { n: game.default_seats - game.partners[0].length })
    : t("site.play_now_means", { n: game.default_seats - 1 });
  return html`
    <div class="stack tight">
      <div class="row calls">
        <button class=${classes("button", !secondary && "primary")} aria-busy=${play.busy} onClick=${play.run}>${t("site.play_now")}</button>
        ${children}
      </div>
      <p class="muted small">${means}</p>
      <${Problem} error=${play.error} />
    </div>`;
}
