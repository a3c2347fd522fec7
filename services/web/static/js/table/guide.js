// Whether a player is being taught the table.
import { get } from "../lib/api.js";
import { boot } from "../lib/boot.js";
import { NEXT_MATCH, NO_MATCH, guideWish, wishForGuide } from "../lib/guide-wish.js";
import { onDemand } from "../lib/on-demand.js";
import { keptOf } from "../lib/receipts.js";
import { useLoad } from "../lib/tasks.js";
import { html } from "../lib/view.js";
import { isPlaying } from "./match.js";

/** @typedef {import("./match.js").Match} Match */
/** @typedef {import("./match.js").Table} Table */

const Lead = onDemand(() => import("./guide-lead.js"), "Lead");

/** @type {(match: Match) => boolean} It is made of hints, which a rated table refuses. */
export const canBeGuided = (match) => isPlaying(match) && !match.room.rated;

/** @type {(match: Match) => boolean} */
export const isGuided = (match) => canBeGuided(match) && guideWish() === match.id;

/**
 * Whether the player sat down in this browser, and either asked to be taught or has yet to finish a match.
 * @param {Match} match
 */
async function callsForGuide(match) {
  if (!boot.me || !canBeGuided(match) || !keptOf(match.id).announced) return false;
  const wish = guideWish();
  if (wish === NEXT_MATCH || wish === NO_MATCH) return wish === NEXT_MATCH;
  const { matches } = await get(`/api/players/${encodeURIComponent(boot.me.name)}/matches`, { limit: 1 });
  return !matches.length && guideWish() === wish;
}

/** @param {{table: Table, picking: import("./use-picking.js").Answering | null}} props */
export function Guide({ table, picking }) {
  const { match, session } = table;
  useLoad(async () => {
    if (!isGuided(match) && (await callsForGuide(match))) wishForGuide(match.id);
  });
  return html`
    <div class="guide" aria-live="polite">
      ${isGuided(match) && picking && html`<${Lead} key=${session.playback.prompt?.id} table=${table} picking=${picking} />`}
    </div>`;
}
