import { del, get, post } from "../../lib/api.js";
import { Problem } from "../../lib/forms.js";
import { t } from "../../lib/i18n.js";
import { CopyField } from "../../lib/share.js";
import { useAction, useLoad } from "../../lib/tasks.js";
import { dateTime } from "../../lib/time.js";
import { html, useState } from "../../lib/view.js";
import { Loaded, Section, playerAddress } from "../parts/frame.js";
import { API, GraveButton, MatchLink, Tag } from "./parts.js";

/**
 * @typedef {import("../../lib/boot.js").Player
 *   & {admin: boolean, banned: boolean, created_at: string, open_reports: number}} ListedPlayer
 */
/** @typedef {{match: string, id: number, text: string, at: string}} Said */

/** @param {{player: ListedPlayer}} props */
export function PlayerTags({ player }) {
  return html`
    ${player.admin && html`<${Tag} tone="jade">${t("admin.tag.admin")}<//>`}
    ${player.guest && html`<${Tag} tone="ink-soft">${t("session.way.guest")}<//>`}
    ${player.banned && html`<${Tag} tone="seal">${t("admin.tag.banned")}<//>`}
    ${player.open_reports > 0 && html`<${Tag} tone="seal">${t("admin.tag.reported", { n: player.open_reports })}<//>`}`;
}

/** @param {{match: string, id: number, onDone: () => void}} props */
export function RemoveMessage({ match, id, onDone }) {
  return html`
    <${GraveButton} label=${t("admin.remove_message")} about=${t("admin.remove_message.about")} done=${t("admin.removed")}
      act=${() => del(`${API}/matches/${match}/chat/${id}`).then(onDone)} />`;
}

/** @param {{player: ListedPlayer, onChange: () => void}} props */
function Account({ player, onChange }) {
  const [password, setPassword] = useState("");
  const [path, name] = [`${API}/players/${player.id}`, player.name];
  const unban = useAction(() => del(`${path}/ban`).then(onChange));
  const reset = async () => {
    setPassword((await post(`${path}/password`)).password);
    onChange();
  };
  return html`
    <div class="panel stack">
      <div class="row">
        <${PlayerTags} player=${player} />
        <span class="muted">${t("admin.since", { at: dateTime(player.created_at) })}</span>
        <a href=${playerAddress(player)}>${t("title.history")}</a>
      </div>
      ${player.admin ? html`<p class="muted">${t("admin.is_admin")}</p>` : html`
        <div class="row">
          ${player.banned
            ? html`<button type="button" class="button small" aria-busy=${unban.busy} onClick=${unban.run}>${t("admin.unban")}</button>`
            : html`<${GraveButton} label=${t("admin.ban")} about=${t("admin.ban.about", { name })}
                act=${() => post(`${path}/ban`).then(onChange)} />`}
          <${GraveButton} label=${t("admin.reset")} about=${t("admin.reset.about", { name })} act=${reset} />
        </div>`}
      <${Problem} error=${unban.error} />
      ${password && html`
        <${CopyField} label=${t("admin.new_password")} value=${password} />
        <p class="note">${t("admin.new_password.once", { name })}</p>`}
    </div>`;
}

/** @param {{id: string}} props */
export function PlayerFile({ id }) {
  const path = `${API}/players/${encodeURIComponent(id)}`;
  const file = useLoad(() => get(path));
  /** @param {{player: ListedPlayer, chat: Said[]}} loaded */
  const show = ({ player, chat }) => html`
    <div class="columns player-file">
      <${Section} title=${player.name}><${Account} player=${player} onChange=${file.reload} /><//>
      <${Section} title=${t("admin.chat")} aside=${html`
        <${GraveButton} label=${t("admin.remove_chat")} about=${t("admin.remove_chat.about", { name: player.name })}
          done=${t("admin.removed")} act=${() => del(`${path}/chat`).then(file.reload)} />`}>
        <p class="muted small">${t("admin.chat.which")}</p>
        ${chat.length === 0 && html`<p class="empty">${t("admin.chat.none")}</p>`}
        <ol class="plain slips">
          ${chat.map((said) => html`
            <li class="slip case" key=${said.id}>
              <span class="slip-words">
                <span>${said.text}</span>
                <span class="muted small">${dateTime(said.at)}<${MatchLink} id=${said.match} /></span>
              </span>
              <${RemoveMessage} match=${said.match} id=${said.id} onDone=${file.reload} />
            </li>`)}
        </ol>
      <//>
    </div>`;
  return html`<${Loaded} from=${file}>${show}<//>`;
}
