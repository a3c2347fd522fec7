import { get, post } from "../../lib/api.js";
import { Chips, Problem } from "../../lib/forms.js";
import { t } from "../../lib/i18n.js";
import { useAction } from "../../lib/tasks.js";
import { dateTime } from "../../lib/time.js";
import { html, useState } from "../../lib/view.js";
import { PagedSlips } from "../records/parts.js";
import { API, MatchLink, Tag } from "./parts.js";
import { RemoveMessage } from "./player-file.js";

/**
 * @typedef {object} Report
 * @property {string} id
 * @property {string} created_at
 * @property {string | null} resolved_at
 * @property {string | null} reporter
 * @property {string} reason
 * @property {string | null} player_id
 * @property {string | null} player
 * @property {string | null} match
 * @property {number | null} message_id
 * @property {string | null} message
 * @property {boolean} message_stands
 */

/**
 * It stays in its place once it is resolved, so that no other slides under the finger.
 * @param {{report: Report}} props
 */
function ReportSlip({ report }) {
  const [stands, setStands] = useState(report.message_stands);
  const [resolved, setResolved] = useState(report.resolved_at !== null);
  const resolve = useAction(() => post(`${API}/reports/${report.id}/resolve`).then(() => setResolved(true)));
  return html`
    <li class="slip case">
      <div class="slip-words">
        <strong>
          ${report.player_id
            ? html`<a href="/admin?part=players&id=${report.player_id}">${report.player}</a>`
            : t("admin.report.nobody")}
        </strong>
        ${report.message !== null && html`<blockquote>${report.message}</blockquote>`}
        <span>${t("admin.report.reason", { name: report.reporter ?? t("common.deleted"), reason: report.reason })}</span>
        <span class="muted small">${dateTime(report.created_at)}<${MatchLink} id=${report.match} /></span>
        <${Problem} error=${resolve.error} />
      </div>
      <div class="row">
        ${report.message !== null && (stands
          ? html`<${RemoveMessage} match=${report.match} id=${report.message_id} onDone=${() => setStands(false)} />`
          : html`<${Tag} tone="ink-soft">${t("admin.report.message_gone")}<//>`)}
        ${resolved
          ? html`<${Tag} tone="jade">${t("admin.reports.resolved")}<//>`
          : html`<button type="button" class="button small" aria-busy=${resolve.busy} onClick=${resolve.run}>${t("admin.resolve")}</button>`}
      </div>
    </li>`;
}

export function Reports() {
  const [resolved, setResolved] = useState("false");
  /** @param {{reports: Report[]}} page */
  const slips = ({ reports }) => reports.map((report) => html`<${ReportSlip} key=${report.id} report=${report} />`);
  return html`
    <div class="segmented">
      <${Chips} unlabelled label=${t("admin.part.reports")} value=${resolved} onChange=${setResolved}
        choices=${[["false", t("admin.reports.open")], ["true", t("admin.reports.resolved")]]} />
    </div>
    <${PagedSlips} key=${resolved} slips=${slips} none=${t("admin.reports.none")}
      load=${(/** @type {string} */ cursor) => get(`${API}/reports`, { resolved, cursor })} />`;
}
