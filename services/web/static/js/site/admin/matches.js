import { get, post } from "../../lib/api.js";
import { Problem } from "../../lib/forms.js";
import { listOf, t } from "../../lib/i18n.js";
import { useAction, useLoad } from "../../lib/tasks.js";
import { dateTime } from "../../lib/time.js";
import { html } from "../../lib/view.js";
import { toast } from "../../lib/widgets.js";
import { Loaded } from "../parts/frame.js";
import { API, GraveButton, MatchLink } from "./parts.js";

/**
 * @typedef {{id: string, game: string, created_at: string, players: string[], troubles: string[],
 *   pack: string | null, problem: string | null}} Stuck
 */

const REFRESH_MS = 15000;

/** @param {{match: Stuck, onChange: () => void}} props */
function StuckSlip({ match, onChange }) {
  const path = `${API}/matches/${match.id}`;
  const wake = useAction(() => post(`${path}/wake`).then(() => toast(t("admin.woken"))));
  return html`
    <li class="slip case">
      <div class="slip-words">
        <strong>${t(`game.${match.game}`)} · ${listOf(match.players)}</strong>
        ${match.troubles.map((trouble) => html`<span>${t(`admin.trouble.${trouble}`, { pack: match.pack ?? "" })}</span>`)}
        ${match.problem && html`<code>${match.problem}</code>`}
        <span class="muted small">${dateTime(match.created_at)}<${MatchLink} id=${match.id} /></span>
        <${Problem} error=${wake.error} />
      </div>
      <div class="row">
        <button type="button" class="button small" aria-busy=${wake.busy} onClick=${wake.run}>${t("admin.wake")}</button>
        ${!match.troubles.includes("not_projected") && html`
          <${GraveButton} label=${t("admin.end")} about=${t("admin.end.about")} done=${t("admin.ended")}
            act=${() => post(`${path}/end`).then(onChange)} />`}
      </div>
    </li>`;
}

export function StuckMatches() {
  const stuck = useLoad(() => get(`${API}/matches`), [], REFRESH_MS);
  /** @param {{matches: Stuck[]}} loaded */
  const list = ({ matches }) => (matches.length === 0 ? html`<p class="empty">${t("admin.matches.none")}</p>` : html`
    <ol class="plain slips">
      ${matches.map((match) => html`<${StuckSlip} key=${match.id} match=${match} onChange=${stuck.reload} />`)}
    </ol>`);
  return html`<${Loaded} from=${stuck}>${list}<//>`;
}
