// Where a substitute's invitation leads: the running match, and the question whether to take the seat.
import { ApiError, get, post } from "../lib/api.js";
import { boot } from "../lib/boot.js";
import { Check, Problem } from "../lib/forms.js";
import { t } from "../lib/i18n.js";
import { leaveFor } from "../lib/navigation.js";
import { SignInForm, ensurePlayer } from "../lib/session.js";
import { useAction, useLoad } from "../lib/tasks.js";
import { html, useState } from "../lib/view.js";
import { Dialog } from "../lib/widgets.js";
import { Banner } from "./banners.js";
import { isSlow, memberAt } from "./match.js";
import { Terms } from "./terms.js";

/** @typedef {import("./match.js").Table} Table */

/** How a join is refused when its invitation offers no seat any more. */
const LAPSED = ["wrong_invite", "already_started"];

const query = new URLSearchParams(location.search);
const invite = query.get("invite");

/** @param {{table: Table, seat: number, onLapsed: () => void, onClose: () => void}} props */
function Question({ table, seat, onLapsed, onClose }) {
  const { match, session, page, catalog } = table;
  const slow = isSlow(match.room);
  const [preset, setPreset] = useState(true);
  const [naming, setNaming] = useState(false);
  const take = useAction(async () => {
    setNaming(false);
    if (!(await ensurePlayer())) return;
    try {
      await post(`${session.path}/join`, { invite, preset: slow && preset });
    } catch (error) {
      if (error instanceof ApiError && LAPSED.includes(error.code)) return onLapsed();
      throw error;
    }
    await leaveFor(location.pathname, "replace");
  });
  return html`
    <${Dialog} title=${t("substitute.offer")} onClose=${onClose}>
      <div class="stack">
        <div class="row">
          <${page.Portrait} view=${match} seat=${seat} catalog=${catalog} />
          <b>${t("substitute.offer.seat", { seat, name: memberAt(match, seat)?.name ?? "" })}</b>
        </div>
        <${Terms} table=${table} />
        <p>${t("substitute.offer.about")}</p>
        ${slow && html`<${Check} label=${t("table.orders.delegate")} checked=${preset} onChange=${setPreset} />`}
        <${Problem} error=${take.error} />
        ${naming ? html`<${SignInForm} onDone=${take.run} />` : html`
          <div class="stack tight">
            <button type="button" class="button primary" aria-busy=${take.busy} onClick=${take.run}>
              ${boot.me ? t("substitute.take_as", { name: boot.me.name }) : t("substitute.take")}
            </button>
            ${!boot.me && html`<button type="button" class="button" onClick=${() => setNaming(true)}>${t("table.room.join_named")}</button>`}
            <button type="button" class="button quiet" onClick=${onClose}>${t("substitute.not_now")}</button>
          </div>`}
      </div>
    <//>`;
}

/** @param {{table: Table}} props */
export function SeatOffer({ table }) {
  const { match, session } = table;
  const [asking, setAsking] = useState(true);
  const offer = useLoad(() => get(`${session.path}/substitutes`, { invite }), [match.status]);
  if (!offer.data) return html`<${Problem} error=${offer.error} onRetry=${offer.reload} />`;
  /** @type {number | null} */
  const seat = offer.data.seat;
  if (seat === null) {
    // The table's own invitation names no seat, and whoever has just used this one needs no news.
    const meant = Number(query.get("seat"));
    return meant > 0 && meant !== match.you && html`<${Banner} tone="bad" text=${t("substitute.lapsed")} />`;
  }
  if (match.room.offer.some((own) => own.invite === invite) && match.you !== null) return html`<${Banner} text=${t("substitute.own_link")} />`;
  if (match.you !== null) return seat !== match.you && html`<${Banner} tone="bad" text=${t("problem.seen_other_seat")} />`;
  return html`
    <${Banner} text=${t("substitute.offer.seat", { seat, name: memberAt(match, seat)?.name ?? "" })}>
      <button type="button" class="button small primary" onClick=${() => setAsking(true)}>${t("substitute.offer.open")}</button>
    <//>
    ${asking && html`<${Question} table=${table} seat=${seat} onLapsed=${offer.reload} onClose=${() => setAsking(false)} />`}`;
}
