// Who is in a club, and what its organisers can change.
import { del, patch, post } from "../../lib/api.js";
import { boot } from "../../lib/boot.js";
import { Problem, TextField } from "../../lib/forms.js";
import { t } from "../../lib/i18n.js";
import { leaveFor } from "../../lib/navigation.js";
import { CopyField, LocalOnly, sharedAddress } from "../../lib/share.js";
import { useAction } from "../../lib/tasks.js";
import { html, useState } from "../../lib/view.js";
import { Dialog, PlayerName, toast } from "../../lib/widgets.js";
import { Section, playerAddress } from "../parts/frame.js";
import { MOST_LETTERS, useQuestion } from "./parts.js";

/** @typedef {import("./parts.js").Club} Club */
/** @typedef {import("./parts.js").Member} Member */
/** @typedef {import("./parts.js").Question} Question */

/** @param {{club: Club, children?: unknown}} props */
export function Invitation({ club, children }) {
  const link = `${sharedAddress()}?invite=${club.invite}`;
  return html`
    <div class="panel stack tight">
      <${CopyField} label=${t("club.invite.link")} value=${link} />
      <p class="muted small">${t("club.invite.about")}</p>
      <${LocalOnly} link=${link} />
      ${children}
    </div>`;
}

/** @param {{club: Club, reload: () => void}} props */
export function Members({ club, reload }) {
  const path = `/api/clubs/${club.id}`;
  const [ask, question] = useQuestion(reload);
  const [managed, setManaged] = useState(/** @type {Member | null} */ (null));
  const renew = () => ask({ title: t("club.invite.renew"), about: t("club.invite.renew.about"), act: () => post(`${path}/invite`) });
  const leave = () => ask({ title: t("club.leave"), about: leavingMeans(club), act: () => post(`${path}/leave`).then(() => leaveFor("/clubs")) });
  return html`
    <div class="columns">
      <${Section} title=${t("club.part.members")}>
        <ul class="panel plain roll">
          ${club.members.map((member) => html`
            <li key=${member.id}>
              <a href=${playerAddress(member)}><${PlayerName} name=${member.name} /></a>
              ${member.organiser && html`<span class="tag">${t("club.organiser")}</span>`}
              ${club.organiser && html`
                <button class="button small" aria-label=${t("club.manage_named", { name: member.name })} onClick=${() => setManaged(member)}>
                  ${t("club.manage")}
                </button>`}
            </li>`)}
        </ul>
      <//>
      <div class="stack">
        <${Section} title=${t("club.invite")}>
          <${Invitation} club=${club}>
            ${club.organiser && html`<div><button class="button small" onClick=${renew}>${t("club.invite.renew")}</button></div>`}
          <//>
        <//>
        ${club.organiser && html`<${Renaming} club=${club} reload=${reload} />`}
        <div><button class="button danger" onClick=${leave}>${t("club.leave")}</button></div>
      </div>
    </div>
    ${managed && html`<${Managing} club=${club} member=${managed} ask=${ask} reload=${reload} onClose=${() => setManaged(null)} />`}
    ${question}`;
}

/** @param {Club} club */
function leavingMeans({ members }) {
  const others = members.filter(({ id }) => id !== boot.me?.id);
  if (!others.length) return t("club.leave.last");
  return others.some(({ organiser }) => organiser) ? t("club.leave.about") : t("club.leave.heir", { name: others[0].name });
}

/** @param {{club: Club, member: Member, ask: (question: Question) => void, reload: () => void, onClose: () => void}} props */
function Managing({ club, member: { id, name, organiser }, ask, reload, onClose }) {
  const path = `/api/clubs/${club.id}/members/${id}`;
  const appoint = useAction(() => patch(path, { organiser: !organiser }).then(reload).then(onClose));
  const remove = () => {
    onClose();
    ask({ title: t("club.remove"), about: t("club.remove.about", { name }), act: () => del(path) });
  };
  return html`
    <${Dialog} title=${name} onClose=${onClose}>
      <div class="stack">
        <p class="muted">${t("club.organiser.about")}</p>
        <${Problem} error=${appoint.error} />
        <button class="button" aria-busy=${appoint.busy} onClick=${appoint.run}>${organiser ? t("club.stand_down") : t("club.appoint")}</button>
        ${id !== boot.me?.id && html`<button class="button danger" onClick=${remove}>${t("club.remove")}</button>`}
      </div>
    <//>`;
}

/** @param {{club: Club, reload: () => void}} props */
function Renaming({ club, reload }) {
  const [name, setName] = useState(club.name);
  const rename = useAction(async () => {
    await patch(`/api/clubs/${club.id}`, { name });
    toast(t("club.renamed"));
    reload();
  });
  return html`
    <form class="panel stack tight" onSubmit=${rename.run}>
      <${TextField} label=${t("club.name")} value=${name} onChange=${setName} required maxlength=${MOST_LETTERS} autocomplete="off" />
      <${Problem} error=${rename.error} />
      <div><button class="button small" aria-busy=${rename.busy}>${t("club.rename")}</button></div>
    </form>`;
}
