import { get } from "../../lib/api.js";
import { t } from "../../lib/i18n.js";
import { useLoad } from "../../lib/tasks.js";
import { dateTime, roughly } from "../../lib/time.js";
import { html } from "../../lib/view.js";
import { Loaded, Section } from "../parts/frame.js";
import { API, Tag } from "./parts.js";

/** @typedef {{ok: boolean, last_seen: string | null}} Part */
/**
 * @typedef {Record<(typeof PARTS)[number], Part> & {version: string, postgres_version: string,
 *   backlogs: Record<string, number>, outages: {started: string, ended: string}[]}} ServerHealth
 */

const PARTS = /** @type {const} */ (["postgres", "redis", "heartbeat", "worker"]);
const REFRESH_MS = 5000;

/** @param {{name: string, part: Part}} props */
function PartLine({ name, part }) {
  return html`
    <div>
      <dt>
        ${t(`admin.health.${name}`)}
        ${!part.ok && html`
          <span class="muted small">${t(`admin.health.${name}.down`)}</span>
          ${part.last_seen && html`<span class="muted small">${t("admin.last_seen", { at: dateTime(part.last_seen) })}</span>`}`}
      </dt>
      <dd><${Tag} tone=${part.ok ? "jade" : "seal"}>${part.ok ? t("admin.up") : t("admin.down")}<//></dd>
    </div>`;
}

/** @param {ServerHealth} health */
function report(health) {
  const { reports, notice_lag_seconds: lag, ...counts } = health.backlogs;
  return html`
    ${reports > 0 && html`<p class="note"><a href="/admin?part=reports">${t("admin.reports_wait", { n: reports })}</a></p>`}
    <div class="columns">
      <${Section} title=${t("admin.health.parts")}>
        <dl class="panel readings">
          ${PARTS.map((name) => html`<${PartLine} name=${name} part=${health[name]} />`)}
          <div><dt>${t("admin.version")}</dt><dd>${health.version} · Postgres ${health.postgres_version}</dd></div>
        </dl>
      <//>
      <${Section} title=${t("admin.health.backlogs")}>
        <dl class="panel readings">
          ${Object.entries(counts).map(([name, n]) => html`<div><dt>${t(`admin.backlog.${name}`)}</dt><dd>${n}</dd></div>`)}
          <div><dt>${t("admin.backlog.notices")}</dt><dd>${roughly(lag)}</dd></div>
        </dl>
      <//>
    </div>
    <${Section} title=${t("admin.outages")}>
      ${health.outages.length === 0 ? html`<p class="empty">${t("admin.outages.none")}</p>` : html`
        <p class="muted">${t("admin.outages.mean")}</p>
        <dl class="panel readings">
          ${health.outages.map(({ started, ended }) => html`
            <div><dt>${dateTime(started)}</dt><dd>${roughly((Date.parse(ended) - Date.parse(started)) / 1000)}</dd></div>`)}
        </dl>`}
    <//>`;
}

export function Health() {
  return html`<${Loaded} from=${useLoad(() => get(`${API}/health`), [], REFRESH_MS)}>${report}<//>`;
}
