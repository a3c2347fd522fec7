// The one group chat that a table or a club tells whom it waits for.
import { get, put } from "./api.js";
import { ChannelCard, SigningSecret, UrlForm } from "./channels.js";
import { Problem } from "./forms.js";
import { language, t } from "./i18n.js";
import { withTexts } from "./late-texts.js";
import { CopyField } from "./share.js";
import { useLoad } from "./tasks.js";
import { ownZone } from "./time.js";
import { html, useState } from "./view.js";

/** @typedef {{channel: import("./channels.js").Channel | null, club_has_one: boolean, allowed: string[]}} Setting */

const SUGGESTED = "SHIGUAN_NOTICE_ALLOW=wecombot,dingtalk,feishu,tgram,discord";

/** @param {{path: string}} props */
function Panel({ path }) {
  const loading = useLoad(() => /** @type {Promise<Setting>} */ (get(path)), [path]);
  const [secret, setSecret] = useState(/** @type {string | null} */ (null));
  /** @param {string} url */
  const add = async (url) => {
    const timezone = (await get("/api/me")).timezone ?? ownZone();
    setSecret((await put(path, { url, language, timezone })).secret);
    loading.reload();
  };
  /** @param {Setting} setting */
  const body = ({ channel, club_has_one: inherited, allowed }) => {
    if (channel) {
      return html`
        <${SigningSecret} secret=${secret} />
        <${ChannelCard} key=${channel.id} ofGroup channel=${channel} path=${path} onChange=${loading.reload} />`;
    }
    return html`
      <p class="muted">${t(path.startsWith("/api/clubs/") ? "group.why.club" : "group.why.table")}</p>
      ${inherited && html`<p class="note good">${t("group.inherited")}</p>`}
      ${allowed.length
        ? html`<${UrlForm} allowed=${allowed} add=${add} label=${t("group.address")} />`
        : html`<p class="note">${t("group.off")}</p><${CopyField} label=${t("group.off.setting")} value=${SUGGESTED} />`}`;
  };
  return html`
    <div class="stack" role="group" aria-label=${t("group.title")}>
      <${Problem} error=${loading.error} onRetry=${loading.reload} />
      ${loading.data && body(loading.data)}
    </div>`;
}

/** `path` is `/api/clubs/ID/channel` or `/api/matches/ID/channel`. Whoever draws it gives it a heading. */
export const GroupChannel = withTexts("notices", Panel);
