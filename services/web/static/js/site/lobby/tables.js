// The visitor's matches and invitations, and the tables that anyone may join or watch, kept fresh.
import { del, get } from "../../lib/api.js";
import { boot } from "../../lib/boot.js";
import { ParentLink } from "../../lib/forks.js";
import { Problem } from "../../lib/forms.js";
import { listOf, t } from "../../lib/i18n.js";
import { useSecondsLeft } from "../../lib/server-time.js";
import { refreshPending } from "../../lib/pending.js";
import { PushOffer } from "../../lib/push-offer.js";
import { useAction, useLoad } from "../../lib/tasks.js";
import { dateTime, duration, roughly } from "../../lib/time.js";
import { classes, html, useEffect, useState } from "../../lib/view.js";
import { Icon } from "../../lib/widgets.js";
import { Loaded, Section, Stamp, playerAddress } from "../parts/frame.js";
import { titleOf } from "../parts/games.js";
import { QuietOffer } from "../parts/quiet-offer.js";
import { LostSeats } from "./lost-seats.js";

/** @typedef {import("../parts/games.js").Game} Game */
/**
 * @typedef {object} Listed
 * @property {string} id
 * @property {string} game
 * @property {"open" | "playing" | "finished"} status
 * @property {number} size
 * @property {{name: string, bot: string | null}[]} members
 * @property {number | null} clock_seconds
 * @property {boolean} paused
 * @property {{id: string} | null} missing_pack
 * @property {boolean} waiting
 * @property {string | null} deadline
 * @property {number | null} you
 * @property {string | null} name
 * @property {string | null} starts_at
 * @property {{id: string, name: string} | null} club
 * @property {boolean} rated
 * @property {string} watchers
 * @property {boolean} organising
 * @property {import("../../lib/forks.js").Fork | null} fork
 * @property {string | null} invited_by
 */
/** @typedef {Record<"own" | "invited" | "others" | "running", Listed[]>} Lists */

const REFRESH_MS = 8000;
const WATCHED_AT_FIRST = 5;

/** @returns {Promise<Lists>} Each table is in the first list that has it. */
async function loadLists() {
  const seen = new Set();
  const replies = await Promise.all([
    boot.me && get("/api/me/matches"),
    boot.me && get("/api/me/invitations"),
    get("/api/matches"),
    get("/api/matches", { status: "playing" }),
  ]);
  const [own, invited, others, running] = replies.map((reply) =>
    (reply?.matches ?? []).filter((/** @type {Listed} */ { id, status }) => status !== "finished" && !seen.has(id) && seen.add(id)));
  return { own, invited, others, running };
}

/** @param {{games: Game[]}} props */
export function Tables({ games }) {
  const lists = useLoad(loadLists, [boot.me?.id], REFRESH_MS);
  const waiting = lists.data?.own.filter((match) => match.waiting).length;
  useEffect(() => void (waiting !== undefined && refreshPending()), [waiting]);
  const [watchesAll, setWatchesAll] = useState(false);
  const decline = useAction((/** @type {string} */ id) => del(`/api/me/invitations/${id}`).then(lists.reload));

  /** @type {(matches: Listed[], otherwise?: string) => unknown} */
  const slips = (matches, otherwise) =>
    matches.length
      ? html`<ul class="plain slips">
          ${matches.map((match) => html`
            <${TableSlip} key=${match.id} match=${match} games=${games} stale=${lists.stale}>
              ${match.invited_by && html`
                <div class="row apart small invitation">
                  <span>${t("lobby.invited_by", { name: match.invited_by })}</span>
                  <button type="button" class="button quiet small" onClick=${() => decline.run(match.id)}>${t("lobby.decline")}</button>
                </div>`}
            <//>`)}
        </ul>`
      : html`<p class="empty">${otherwise}</p>`;
  const past = boot.me && html`<a class="small" href=${playerAddress(boot.me)}>${t("lobby.finished")}</a>`;
  return html`
    <${Loaded} from=${lists}>
      ${(/** @type {Lists} */ { own, invited, others, running }) => html`
        <div class="columns">
          ${boot.me && html`
            <div class="lists">
              <${Section} title=${t("lobby.mine")} aside=${past}>
                <${LostSeats} own=${own} games=${games} />
                ${own.some((match) => (match.clock_seconds ?? 0) >= 3600) && html`<${PushOffer} /><${QuietOffer} />`}
                ${slips(own, t("lobby.none_mine"))}
              <//>
              ${invited.length > 0 && html`
                <${Section} title=${t("lobby.invitations")}>${slips(invited)}<${Problem} error=${decline.error} /><//>`}
            </div>`}
          <div class="lists">
            <${Section} title=${t("lobby.open")}>${slips(others, t("lobby.none_open"))}<//>
            ${running.length > 0 && html`
              <${Section} title=${t("lobby.watch")}>
                ${slips(watchesAll ? running : running.slice(0, WATCHED_AT_FIRST))}
                ${!watchesAll && running.length > WATCHED_AT_FIRST && html`
                  <button type="button" class="button quiet" onClick=${() => setWatchesAll(true)}>${t("lobby.watch_all", { n: running.length })}</button>`}
              <//>`}
          </div>
        </div>`}
    <//>`;
}

/** @type {(match: Listed) => [glyph: string, tone: string, words: string]} */
function standing(match) {
  if (match.waiting) return ["决", "seal", t("lobby.your_move")];
  if (match.missing_pack) return ["停", "ink-soft", t("lobby.missing_pack", { pack: match.missing_pack.id })];
  if (match.paused) return ["停", "ink-soft", t("lobby.paused")];
  if (match.status === "playing") return ["战", "indigo", t(match.you ? "lobby.playing" : "lobby.under_way")];
  const free = match.size - match.members.length;
  if (!free) return ["候", "gold", t("lobby.full")];
  const isOwn = match.you || match.organising;
  return [isOwn ? "候" : "入", isOwn ? "gold" : "jade", t("lobby.free", { n: free })];
}

/** @param {{match: Listed, games: Game[], stale?: boolean, children?: import("../../lib/view.js").Children}} props */
export function TableSlip({ match, games, stale, children }) {
  const [glyph, tone, words] = standing(match);
  const people = match.members.filter(({ bot }) => !bot).map(({ name }) => name);
  const bots = match.members.length - people.length;
  const company = listOf([...people, ...(bots ? [t("lobby.bots", { n: bots })] : [])]);
  // If the server is down, its deadlines are moving.
  const left = useSecondsLeft(!stale && match.waiting ? match.deadline : null);
  const clock = match.clock_seconds ? duration(match.clock_seconds) : t("clock.none");
  const game = titleOf(games, match.game);
  const about = [match.name && game, t("site.seats", { n: match.size }), company].filter(Boolean);
  const tags = [
    match.status === "open" && match.starts_at && t("lobby.starts_at", { at: dateTime(match.starts_at) }),
    match.fork && t("fork.name"),
    match.club?.name,
    match.organising && t("lobby.organising"),
    match.watchers === "players" && t("lobby.no_spectators"),
    !match.rated && !bots && t("lobby.unrated"),
  ].filter(Boolean);
  return html`
    <li>
      <a class=${classes("slip", match.waiting && "urgent", tags.length && "tagged")} href="/matches/${match.id}">
        <${Stamp} small glyph=${glyph} tone=${tone} hollow=${!match.waiting} />
        <span class="slip-words">
          <strong><bdi>${match.name ?? game}</bdi></strong>
          <span class="muted small clip">${about.join(" · ")}</span>
        </span>
        <span class="slip-end small">
          <b>${words}</b>
          <span class="muted"><${Icon} name="clock" /> ${left !== null ? t("lobby.left", { time: roughly(left) }) : clock}</span>
        </span>
        ${tags.length > 0 && html`<span class="slip-tags">${tags.map((tag) => html`<span class="tag">${tag}</span>`)}</span>`}
      </a>
      <${ParentLink} fork=${match.fork} />
      ${children}
    </li>`;
}
