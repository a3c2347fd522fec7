// Time zone, quiet hours and vacation.
import { del, get, patch, post } from "../../lib/api.js";
import { Check, Problem, SelectField, TextField } from "../../lib/forms.js";
import { t } from "../../lib/i18n.js";
import { useAction, useLoad } from "../../lib/tasks.js";
import { dateTime, ownZone } from "../../lib/time.js";
import { html, useState } from "../../lib/view.js";
import { toast } from "../../lib/widgets.js";
import { zoneChoices } from "../../lib/zones.js";
import { Loaded, Section, useAnchor } from "../parts/frame.js";
import { USUAL_HOURS } from "../parts/quiet-offer.js";

/**
 * @typedef {object} Rest
 * @property {string | null} timezone
 * @property {{from: string, to: string} | null} quiet_hours
 * @property {{until: string | null, days_left: number}} vacation
 */

/** @param {{rest: Rest}} props */
function QuietHours({ rest }) {
  const [zone, setZone] = useState(rest.timezone ?? (rest.quiet_hours ? "UTC" : ownZone()));
  const [on, setOn] = useState(Boolean(rest.quiet_hours));
  const [hours, setHours] = useState(rest.quiet_hours ?? USUAL_HOURS);
  const save = useAction(async () => {
    await patch("/api/me", { timezone: zone, quiet_hours: on ? hours : null });
    toast(t("rest.saved"));
  });
  return html`
    <form id="rest" class="panel stack" onSubmit=${save.run}>
      <${SelectField} label=${t("rest.zone")} value=${zone} onChange=${setZone} choices=${zoneChoices(zone)} />
      ${zone !== ownZone() && html`
        <button type="button" class="button small" onClick=${() => setZone(ownZone())}>
          ${t("rest.use_own_zone", { zone: ownZone().replaceAll("_", " ") })}
        </button>`}
      <${Check} label=${t("rest.quiet")} checked=${on} onChange=${setOn} hint=${t("rest.quiet_why")} />
      ${on && html`
        <div class="pair">
          ${/** @type {const} */ (["from", "to"]).map((end) => html`
            <${TextField} type="time" required label=${t(`rest.${end}`)} value=${hours[end]}
              onChange=${(/** @type {string} */ time) => setHours({ ...hours, [end]: time })} />`)}
        </div>
        <p class="muted small">${t("rest.quiet_limits")}</p>`}
      <${Problem} error=${save.error} />
      <button class="button" aria-busy=${save.busy}>${t("rest.save")}</button>
    </form>`;
}

/** @param {{rest: Rest}} props */
function Vacation({ rest }) {
  const [{ until, days_left: left }, setVacation] = useState(rest.vacation);
  const [days, setDays] = useState(String(Math.min(3, left)));
  const change = useAction(async () => {
    const me = await (until ? del("/api/me/vacation") : post("/api/me/vacation", { days: Number(days) }));
    setVacation(me.vacation);
  });
  return html`
    <form class="panel stack" onSubmit=${change.run}>
      <p class=${until ? "note" : "muted"} role="status">
        ${until ? t("rest.on_vacation", { at: dateTime(until) }) : t("rest.vacation_why")}${" "}
        ${t("rest.days_left", { n: left })}
      </p>
      ${!until && left > 0 && html`
        <${TextField} type="number" required min="1" max=${left} inputmode="numeric"
          label=${t("rest.days")} value=${days} onChange=${setDays} hint=${t("rest.days_hint")} />`}
      <${Problem} error=${change.error} />
      ${(until || left > 0) && html`
        <button class="button" aria-busy=${change.busy}>${t(until ? "rest.come_back" : "rest.go")}</button>`}
    </form>`;
}

export function RestSections() {
  const from = useLoad(() => get("/api/me"));
  useAnchor("rest", Boolean(from.data));
  return html`
    <${Loaded} from=${from}>${(/** @type {Rest} */ rest) => html`
      <${Section} title=${t("rest.section")}><${QuietHours} rest=${rest} /><//>
      <${Section} title=${t("rest.vacation")}><${Vacation} rest=${rest} /><//>`}
    <//>`;
}
