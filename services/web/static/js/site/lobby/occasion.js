// The folded part of a new table's form: its name, club, time, guests, and who may watch.
import { get } from "../../lib/api.js";
import { boot } from "../../lib/boot.js";
import { Check, Chips, SelectField, TextField } from "../../lib/forms.js";
import { listOf, t } from "../../lib/i18n.js";
import { serverNow } from "../../lib/server-time.js";
import { useLoad } from "../../lib/tasks.js";
import { dateTime } from "../../lib/time.js";
import { html, useState } from "../../lib/view.js";
import { Icon } from "../../lib/widgets.js";

/**
 * @typedef {object} Occasion
 * @property {string} name
 * @property {string} club
 * @property {string} starts As a `datetime-local` field has it, in the device's zone.
 * @property {string[]} invited
 * @property {string} typed A name that has yet to be added to `invited`.
 * @property {boolean} sit
 * @property {boolean} rated
 * @property {"anyone" | "club" | "players"} watchers
 */
/** @typedef {{value: Occasion, change: (changes: Partial<Occasion>) => void}} Editing */

const LONGEST_NAME = 60;

/** @type {(club: string) => Pick<Occasion, "club" | "watchers">} */
const inClub = (club) => ({ club, watchers: club ? "club" : "anyone" });

/** @type {(club: string) => Occasion} */
export const plainOccasion = (club) => ({ name: "", starts: "", invited: [], typed: "", sit: true, rated: true, ...inClub(club) });

/** @type {(occasion: Occasion) => string[]} */
const guestsOf = ({ invited, typed }) => [...new Set([...invited, typed.trim()])].filter(Boolean);

/**
 * Its fields of `POST /api/matches`.
 * @type {(occasion: Occasion, isPublic: boolean) => object}
 */
export function termsOf(occasion, isPublic) {
  const { name, club, starts, sit, rated, watchers } = occasion;
  const starts_at = starts ? new Date(starts).toISOString() : null;
  return { name, club: club || null, starts_at, invited: guestsOf(occasion), sit, rated, watchers: isPublic ? null : watchers };
}

/** @param {number} at */
const asLocal = (at) => new Date(at - new Date(at).getTimezoneOffset() * 60000).toISOString().slice(0, 16);

/** @param {Editing} props */
function Start({ value: { starts }, change }) {
  const tomorrowEvening = () => asLocal(new Date(serverNow() + 86400000).setHours(20, 0, 0, 0));
  const [timed, setTimed] = useState(Boolean(starts));
  /** @param {boolean} wished */
  const choose = (wished) => {
    setTimed(wished);
    change({ starts: wished ? tomorrowEvening() : "" });
  };
  return html`
    <div class="stack tight">
      <${Chips} label=${t("create.start")} value=${timed} onChange=${choose}
        choices=${[[false, t("create.start.full")], [true, t("create.start.timed")]]} />
      ${timed && html`
        <${TextField} type="datetime-local" required value=${starts} onChange=${(/** @type {string} */ starts) => change({ starts })}
          label=${t("create.start.at", { zone: Intl.DateTimeFormat().resolvedOptions().timeZone })} hint=${t("create.start.hint")} />`}
    </div>`;
}

/** @param {Editing} props */
function Guests({ value, change }) {
  const { club, invited, typed } = value;
  const members = useLoad(async () => (club ? (await get(`/api/clubs/${encodeURIComponent(club)}`)).members : []), [club]);
  /** @type {string[]} */
  const mates = (members.data ?? []).map((/** @type {{name: string}} */ { name }) => name);
  const offered = [...new Set([...mates, ...invited])].filter((name) => name !== boot.me?.name);
  const add = () => change({ invited: guestsOf(value), typed: "" });
  /** @param {KeyboardEvent} event */
  const onKeyDown = (event) => {
    if (event.key !== "Enter" || event.isComposing) return;
    event.preventDefault();
    add();
  };
  return html`
    <div class="stack tight">
      <div class="joined adding">
        <${TextField} label=${t("create.guests")} value=${typed} onChange=${(/** @type {string} */ typed) => change({ typed })}
          onKeyDown=${onKeyDown} placeholder=${t("create.guests.name")} autocomplete="off" autocapitalize="off" />
        <button type="button" class="button" onClick=${add}><${Icon} name="plus" />${t("create.guests.add")}</button>
      </div>
      ${offered.length > 0 && html`
        <${Chips} unlabelled label=${t("create.guests.chosen")} value=${invited} choices=${offered.map((name) => [name, name])}
          onChange=${(/** @type {string[]} */ invited) => change({ invited })} />`}
      <p class="muted small">${t(club ? "create.guests.club_hint" : "create.guests.hint")}</p>
    </div>`;
}

/** @param {Editing & {isPublic: boolean, hasBots: boolean}} props */
export function OccasionFields({ value, change, isPublic, hasBots }) {
  const { name, club, starts, sit, rated, watchers } = value;
  const [opensAtOnce] = useState(Boolean(club));
  /** @type {{id: string, name: string}[]} */
  const clubs = useLoad(async () => (boot.me ? (await get("/api/me/clubs")).clubs : [])).data ?? [];
  const guests = guestsOf(value).length;
  const chosen = [
    name.trim(),
    clubs.find(({ id }) => id === club)?.name ?? "",
    starts && dateTime(starts),
    guests ? t("create.guests.count", { n: guests }) : "",
    sit ? "" : t("lobby.organising"),
    rated || hasBots ? "" : t("lobby.unrated"),
    isPublic || watchers !== "players" ? "" : t("lobby.no_spectators"),
  ].filter(Boolean);
  const audiences = ["anyone", ...(club ? ["club"] : []), "players"];
  return html`
    <details class="planning" open=${opensAtOnce}>
      <summary>${t("create.occasion")}${" "}<span class="muted small">${listOf(chosen)}</span></summary>
      <div class="stack">
        <${TextField} label=${t("create.name")} value=${name} onChange=${(/** @type {string} */ name) => change({ name })}
          maxlength=${LONGEST_NAME} placeholder=${t("create.name.example")} autocomplete="off" />
        ${(club || clubs.length > 0) && html`
          <${SelectField} label=${t("create.club")} value=${club} onChange=${(/** @type {string} */ id) => change(inClub(id))}
            choices=${[["", t("create.nobody")], ...clubs.map(({ id, name }) => [id, name])]} />`}
        <${Start} value=${value} change=${change} />
        <${Guests} value=${value} change=${change} />
        ${!isPublic && html`
          <${Chips} label=${t("create.watchers")} value=${watchers} choices=${audiences.map((each) => [each, t(`create.watchers.${each}`)])}
            onChange=${(/** @type {Occasion["watchers"]} */ watchers) => change({ watchers })} />`}
        ${!hasBots && html`
          <${Check} label=${t("create.counts")} checked=${rated} onChange=${(/** @type {boolean} */ rated) => change({ rated })} />`}
        <${Check} label=${t("create.organise")} hint=${t("create.organise_hint")} checked=${!sit}
          onChange=${(/** @type {boolean} */ only) => change({ sit: !only })} />
      </div>
    </details>`;
}
