// In the waiting room: whose table it is, whom they have invited, and when it starts.
import { del, get } from "../lib/api.js";
import { boot } from "../lib/boot.js";
import { Problem } from "../lib/forms.js";
import { t } from "../lib/i18n.js";
import { leaveFor } from "../lib/navigation.js";
import { useSecondsLeft } from "../lib/server-time.js";
import { useAction, useLoad } from "../lib/tasks.js";
import { dateTime } from "../lib/time.js";
import { html } from "../lib/view.js";
import { Icon } from "../lib/widgets.js";
import { Countdown } from "./clock.js";

/**
 * @typedef {object} GuestList
 * @property {boolean} may_join
 * @property {string | null} organiser
 * @property {{id: string, name: string} | null} club
 * @property {{name: string, answer: "seated" | "declined" | null, you: boolean}[]} invited
 */

/** Declining is no event of the match. */
const REFRESH_MS = 15000;

/** @type {(table: import("./match.js").Table) => import("../lib/tasks.js").Loading<GuestList>} */
export const useGuestList = ({ session, match }) =>
  useLoad(() => get(`${session.path}/invitations`), [boot.me?.id, match.room.members.length], REFRESH_MS);

/** @param {{name: string | null, list: GuestList | undefined}} props */
export function Occasion({ name, list }) {
  const { club, organiser } = list ?? {};
  return (name || club || organiser) && html`
    <div class="occasion">
      ${name && html`<h2><bdi>${name}</bdi></h2>`}
      <p class="row small">
        ${club && html`<a href="/clubs/${club.id}"><bdi>${club.name}</bdi></a>`}
        ${organiser && html`<span class="muted">${t("table.room.organiser", { name: organiser })}</span>`}
      </p>
    </div>`;
}

/** @param {{at: string}} props */
export function StartTime({ at }) {
  const isDue = useSecondsLeft(at) === 0;
  return html`
    <p class="note row apart start-time">
      <b>${t("table.room.starts_at", { at: dateTime(at) })}</b>
      ${isDue ? t("table.room.starting") : html`<${Countdown} deadline=${at} />`}
    </p>`;
}

/** @param {{list: GuestList | undefined, match: import("./match.js").Match}} props */
export function Invited({ list, match }) {
  const decline = useAction(() => del(`/api/me/invitations/${match.id}`).then(() => leaveFor("/")));
  if (!list?.invited.length) return null;
  return html`
    <div class="stack tight">
      <h3 class="label">${t("table.room.invited")}</h3>
      <ul class="terms invited">
        ${list.invited.map(({ name, answer }) => html`
          <li key=${name} class="tag ${answer ?? ""}">
            <${Icon} name=${answer === "seated" ? "check" : answer ? "close" : "clock"} />
            <bdi>${name}</bdi> · ${t(`table.room.invited.${answer ?? "awaited"}`)}
          </li>`)}
      </ul>
      ${list.invited.some(({ you, answer }) => you && !answer) && html`
        <div><button type="button" class="button small" onClick=${decline.run}>${t("table.room.decline")}</button></div>`}
      <${Problem} error=${decline.error} />
    </div>`;
}
