import { get } from "../../lib/api.js";
import { Check, TextField } from "../../lib/forms.js";
import { t } from "../../lib/i18n.js";
import { dateTime } from "../../lib/time.js";
import { html, useState } from "../../lib/view.js";
import { useQuery } from "../parts/frame.js";
import { PagedSlips } from "../records/parts.js";
import { API } from "./parts.js";
import { PlayerFile, PlayerTags } from "./player-file.js";

/** @typedef {import("./player-file.js").ListedPlayer} ListedPlayer */

function Search() {
  const [query, setQuery] = useQuery();
  const [typed, setTyped] = useState(query.q ?? "");
  /** @param {Event} event */
  const search = (event) => {
    event.preventDefault();
    setQuery({ q: typed.trim() });
  };
  /** @param {{players: ListedPlayer[]}} page */
  const slips = ({ players }) => players.map((player) => html`
    <li key=${player.id}>
      <a class="slip" href="/admin?part=players&id=${player.id}">
        <span class="slip-words">
          <span class="row"><strong class="clip">${player.name}</strong><${PlayerTags} player=${player} /></span>
          <span class="muted small">${t("admin.since", { at: dateTime(player.created_at) })}</span>
        </span>
      </a>
    </li>`);
  const asked = { q: query.q, banned: query.banned };
  return html`
    <form class="row lookup" role="search" onSubmit=${search}>
      <${TextField} label=${t("session.name")} value=${typed} onChange=${setTyped}
        type="search" maxlength="32" autocapitalize="off" placeholder=${t("admin.search.how")} />
      <button class="button">${t("admin.search")}</button>
      <${Check} label=${t("admin.only_banned")} checked=${Boolean(query.banned)}
        onChange=${(/** @type {boolean} */ on) => setQuery({ banned: on ? "true" : "" })} />
    </form>
    <${PagedSlips} key=${JSON.stringify(asked)} slips=${slips} none=${t("admin.players.none")}
      load=${(/** @type {string} */ cursor) => get(`${API}/players`, { ...asked, cursor })} />`;
}

export function Players() {
  const id = new URLSearchParams(location.search).get("id");
  return id ? html`<${PlayerFile} id=${id} />` : html`<${Search} />`;
}
