// Getting a slow table moving: a nudge, a line to paste, the viewer's own notices, and the group chat's.
import { ApiError, get, post } from "../lib/api.js";
import { boot } from "../lib/boot.js";
import { Problem } from "../lib/forms.js";
import { GroupChannel } from "../lib/group-channel.js";
import { language, listOf, t } from "../lib/i18n.js";
import { withTexts } from "../lib/late-texts.js";
import { PushOffer } from "../lib/push-offer.js";
import { serverNow } from "../lib/server-time.js";
import { copyText, sharedAddress } from "../lib/share.js";
import { useAction, useLoad } from "../lib/tasks.js";
import { dateTime, roughly } from "../lib/time.js";
import { html } from "../lib/view.js";
import { Dialog } from "../lib/widgets.js";
import { awaitedIn, memberAt } from "./match.js";

/** @typedef {import("./match.js").Table} Table */
/** @typedef {{seat: number, name: string, deadline: string | null, stops?: string[][]}} Wait */

/**
 * Never the viewer, whose own prompt may be a secret one.
 * @param {import("./match.js").Match} match
 * @returns {Wait[]}
 */
function othersAwaited(match) {
  if (match.status !== "playing" || match.room.paused) return [];
  return awaitedIn(match.room).flatMap((wait) => {
    const member = memberAt(match, wait.seat);
    const isPerson = member && !member.bot && !member.conceded && (!member.away || match.room.grace);
    return isPerson && wait.seat !== match.you ? [{ ...wait, name: member.name }] : [];
  });
}

/** @type {(deadline: string) => string} */
const timeUntil = (deadline) => roughly((Date.parse(deadline) - serverNow()) / 1000);

/** @param {Table} table */
function lineToPaste({ match, game }) {
  const awaited = othersAwaited(match).map(({ name, deadline }) =>
    (deadline ? t("nudge.line.timed", { name, time: timeUntil(deadline) }) : name));
  const slots = { table: match.room.name ?? game.title[language], awaited: listOf(awaited), link: sharedAddress() };
  return t(awaited.length ? "nudge.line" : "nudge.line.nobody", slots);
}

/** @param {{wait: Wait, path: string, nudged: boolean | undefined, onNudged: () => void}} props */
function Awaited({ wait: { seat, name, deadline, stops }, path, nudged, onNudged }) {
  const nudge = useAction(async () => {
    await post(path, { seat }).catch((error) => {
      if (!(error instanceof ApiError && error.code === "already_nudged")) throw error;
    });
    onNudged();
  });
  const rest = stops?.find(([from, to]) => Date.parse(from) <= serverNow() && serverNow() < Date.parse(to));
  return html`
    <li>
      <div>
        <b><bdi>${name}</bdi></b>${deadline && html` <span class="muted">${t("nudge.left", { time: timeUntil(deadline) })}</span>`}
        ${rest && html`<p class="muted small">${t("nudge.resting", { at: dateTime(rest[1]) })}</p>`}
        <${Problem} error=${nudge.error} />
      </div>
      ${nudged !== undefined && html`
        <button type="button" class="button small primary" disabled=${nudged} aria-busy=${nudge.busy} onClick=${nudge.run}
          aria-label=${nudged ? undefined : t("nudge.send_to", { name })}>${t(nudged ? "nudge.sent" : "nudge.send")}</button>`}
    </li>`;
}

/** @param {{table: Table, mayNudge: boolean}} props */
function Waits({ table, mayNudge }) {
  const waits = othersAwaited(table.match);
  const path = `${table.session.path}/nudge`;
  const nudged = useLoad(async () => (mayNudge ? /** @type {number[]} */ ((await get(path)).seats) : undefined), [mayNudge, table.match.seq]);
  return html`
    <section class="stack tight">
      <h3>${t("nudge.awaited")}</h3>
      ${waits.length ? html`
        <ul class="rules">
          ${waits.map((wait) => html`
            <${Awaited} key=${wait.seat} wait=${wait} path=${path} nudged=${nudged.data?.includes(wait.seat)} onNudged=${nudged.reload} />`)}
        </ul>
        ${mayNudge && html`<p class="muted small">${t("nudge.about")}</p>`}`
        : html`<p class="muted">${t("nudge.nobody")}</p>`}
      <${Problem} error=${nudged.error} onRetry=${nudged.reload} />
      <button type="button" class="button" onClick=${() => copyText(lineToPaste(table))}>${t("nudge.copy")}</button>
    </section>`;
}

/** @param {string | null} club */
async function organises(club) {
  if (!club || !boot.me) return false;
  /** @type {{clubs: {id: string, organiser: boolean}[]}} */
  const { clubs } = await get("/api/me/clubs");
  return clubs.some(({ id, organiser }) => id === club && organiser);
}

const Parts = withTexts("notices", (/** @type {{table: Table}} */ { table }) => {
  const { match, session } = table;
  const isInCharge = Boolean(useLoad(async () => match.room.hosting || organises(match.room.club), [match.room.hosting]).data);
  const isSeated = match.you !== null;
  return html`
    <div class="stack">
      ${isSeated && html`<${PushOffer} lasting />`}
      ${match.status === "playing" && html`<${Waits} table=${table} mayNudge=${isSeated || isInCharge} />`}
      ${isInCharge && match.status !== "finished" && html`
        <details open=${match.status === "open"} class="subject">
          <summary><b>${t("group.title")}</b></summary>
          <${GroupChannel} path="${session.path}/channel" />
        </details>`}
      ${isSeated && html`<a class="small" href="/account#notices">${t("nudge.own")}</a>`}
    </div>`;
});

/** @param {{table: Table, onClose: () => void}} props */
export function NudgesDialog({ table, onClose }) {
  return html`<${Dialog} title=${t("table.nudges")} onClose=${onClose}><${Parts} table=${table} /><//>`;
}
