// Quiet hours in one tap, for someone who is about to play slowly and has none.
import { get, patch } from "../../lib/api.js";
import { Problem } from "../../lib/forms.js";
import { t } from "../../lib/i18n.js";
import { recall, remember } from "../../lib/storage.js";
import { useAction, useLoad } from "../../lib/tasks.js";
import { ownZone } from "../../lib/time.js";
import { html, useState } from "../../lib/view.js";
import { toast } from "../../lib/widgets.js";

export const USUAL_HOURS = { from: "23:00", to: "08:00" };

export function QuietOffer() {
  const [settled, setSettled] = useState(recall("quiet_offer_settled", false));
  const { data: me } = useLoad(async () => (settled ? null : get("/api/me")));
  const settle = () => {
    remember("quiet_offer_settled", true);
    setSettled(true);
  };
  const accept = useAction(async () => {
    await patch("/api/me", { timezone: ownZone(), quiet_hours: USUAL_HOURS });
    toast(t("quiet_offer.done"));
    settle();
  });
  if (settled || !me || me.quiet_hours) return null;
  return html`
    <div class="note stack tight">
      <span>${t("quiet_offer.why", USUAL_HOURS)}</span>
      <${Problem} error=${accept.error} />
      <div class="row">
        <button class="button small" aria-busy=${accept.busy} onClick=${accept.run}>${t("quiet_offer.accept")}</button>
        <a class="button small quiet" href="/account">${t("quiet_offer.other")}</a>
        <button class="button small quiet" onClick=${settle}>${t("quiet_offer.decline")}</button>
      </div>
    </div>`;
}
