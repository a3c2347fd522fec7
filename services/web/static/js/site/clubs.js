import { get, postOnce } from "../lib/api.js";
import { boot } from "../lib/boot.js";
import { Problem, TextField } from "../lib/forms.js";
import { t } from "../lib/i18n.js";
import { leaveFor } from "../lib/navigation.js";
import { ensurePlayer } from "../lib/session.js";
import { useAction, useLoad } from "../lib/tasks.js";
import { html, useState } from "../lib/view.js";
import { MOST_LETTERS } from "./clubs/parts.js";
import { Heading, Loaded, Section, Stamp, startPage } from "./parts/frame.js";

/** @typedef {{id: string, name: string, members: number, organiser: boolean}} Listed */

/** @param {{clubs: Listed[]}} mine */
function drawMine({ clubs }) {
  if (!clubs.length) return html`<p class="empty">${t("clubs.none")}</p>`;
  return html`
    <ul class="plain slips">
      ${clubs.map(({ id, name, members, organiser }) => html`
        <li key=${id}>
          <a class="slip" href="/clubs/${id}">
            <${Stamp} small hollow glyph="会" tone="indigo" />
            <span class="slip-words">
              <strong class="clip">${name}</strong>
              <span class="muted small">${t("club.member_count", { n: members })}</span>
            </span>
            ${organiser && html`<span class="tag">${t("club.organiser")}</span>`}
          </a>
        </li>`)}
    </ul>`;
}

function Founding() {
  const [name, setName] = useState("");
  const found = useAction(async () => {
    if (await ensurePlayer()) await leaveFor(`/clubs/${(await postOnce("/api/clubs", { name })).id}`);
  });
  return html`
    <form class="panel stack" onSubmit=${found.run}>
      <${TextField} label=${t("club.name")} hint=${t("clubs.found.about")} value=${name} onChange=${setName}
        required maxlength=${MOST_LETTERS} autocomplete="off" />
      <${Problem} error=${found.error} />
      <button class="button primary" aria-busy=${found.busy}>${t("clubs.found.submit")}</button>
    </form>`;
}

startPage(() => html`
  <${Heading} glyph="会" title=${t("title.clubs")} lead=${t("clubs.lead")} />
  <div class="columns">
    <${Section} title=${t("clubs.mine")}>
      <${Loaded} from=${useLoad(async () => (boot.me ? get("/api/me/clubs") : { clubs: [] }), [boot.me?.id])}>${drawMine}<//>
    <//>
    <${Section} title=${t("clubs.found")}><${Founding} /><//>
  </div>`);
