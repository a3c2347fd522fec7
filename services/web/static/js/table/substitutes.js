// Inviting someone to take a seat over: one's own, or as the host one that a bot is playing.
import { del, post, withQuery } from "../lib/api.js";
import { Problem } from "../lib/forms.js";
import { t } from "../lib/i18n.js";
import { CopyField, LocalOnly, sharedAddress } from "../lib/share.js";
import { useAction } from "../lib/tasks.js";
import { html } from "../lib/view.js";
import { Dialog } from "../lib/widgets.js";

/** @param {{table: import("./match.js").Table, member: import("./match.js").Member}} props */
function Seat({ table: { session, match }, member: { seat, name, conceded } }) {
  const isOwn = seat === match.you;
  const invite = match.room.offer.find((offer) => offer.seat === seat)?.invite;
  const link = invite && withQuery(sharedAddress(), { invite, seat });
  const toggle = useAction(async () => {
    const path = `${session.path}/substitutes`;
    await (invite ? del(`${path}/${seat}`) : post(path, { seat }));
    await session.readView();
  });
  const state = isOwn ? "own" : conceded ? "conceded" : "away";
  return html`
    <section class="panel stack tight">
      <h3 class="label">${t(`substitute.seat.${state}`, { seat, name })}</h3>
      ${link && html`
        <${CopyField} label=${t("substitute.link")} value=${link} />
        <${LocalOnly} link=${link} />
        <p class="muted small">${t(isOwn ? "substitute.link.own" : "substitute.link.host", { name })}</p>`}
      <${Problem} error=${toggle.error} />
      <button type="button" class="button ${link ? "danger" : "primary"}" aria-busy=${toggle.busy} onClick=${toggle.run}>
        ${t(link ? "substitute.revoke" : "substitute.invite")}
      </button>
    </section>`;
}

/** @param {import("./menu.js").PanelProps} props */
export function SubstitutesDialog({ table, onClose }) {
  const { members, rated, season } = table.match.room;
  const seats = members.filter(({ replaceable }) => replaceable);
  return html`
    <${Dialog} title=${t("substitute.title")} onClose=${onClose}>
      <div class="stack">
        <p>${t("substitute.sight")}</p>
        ${(rated || season) && html`<p>${t("substitute.rating")}</p>`}
        ${seats.map((member) => html`<${Seat} key=${member.member} table=${table} member=${member} />`)}
        ${!seats.length && html`<p class="note">${t("substitute.none")}</p>`}
      </div>
    <//>`;
}
