import { get } from "../../lib/api.js";
import { t } from "../../lib/i18n.js";
import { dateTime } from "../../lib/time.js";
import { html } from "../../lib/view.js";
import { PagedSlips } from "../records/parts.js";
import { API, MatchLink } from "./parts.js";

/** @typedef {{id: number, at: string, admin: string | null, act: string, player: string | null, match: string | null}} Act */

export function Acts() {
  /** @param {{acts: Act[]}} page */
  const slips = ({ acts }) => acts.map(({ id, at, admin, act, player, match }) => html`
    <li class="slip case" key=${id}>
      <span class="slip-words">
        <span><b>${t(`admin.act.${act}`)}</b>${player && html` · <bdi>${player}</bdi>`}<${MatchLink} id=${match} /></span>
        <span class="muted small">${admin ? t("admin.by", { name: admin }) : t("admin.by_command")} · ${dateTime(at, "medium")}</span>
      </span>
    </li>`);
  return html`
    <${PagedSlips} slips=${slips} none=${t("admin.acts.none")}
      load=${(/** @type {string} */ cursor) => get(`${API}/acts`, { cursor })} />`;
}
