// The visitor's matches and the tables that anyone may join, kept fresh.
import { get } from "../../lib/api.js";
import { boot } from "../../lib/boot.js";
import { listOf, t } from "../../lib/i18n.js";
import { useSecondsLeft } from "../../lib/server-time.js";
import { refreshPending } from "../../lib/pending.js";
import { useLoad } from "../../lib/tasks.js";
import { duration, roughly } from "../../lib/time.js";
import { classes, html, useEffect } from "../../lib/view.js";
import { Icon } from "../../lib/widgets.js";
import { Loaded, Section, Stamp, playerAddress } from "../parts/frame.js";
import { titleOf } from "../parts/games.js";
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
 */

const REFRESH_MS = 8000;

async function loadLists() {
  const [mine, open] = await Promise.all([boot.me && get("/api/me/matches"), get("/api/matches")]);
  /** @type {Listed[]} */
  const own = (mine?.matches ?? []).filter((/** @type {Listed} */ match) => match.status !== "finished");
  /** @type {Listed[]} */
  const others = open.matches.filter((/** @type {Listed} */ { id }) => !own.some((match) => match.id === id));
  return { own, others };
}

/** @param {{games: Game[]}} props */
export function Tables({ games }) {
  const lists = useLoad(loadLists, [boot.me?.id], REFRESH_MS);
  const waiting = lists.data?.own.filter((match) => match.waiting).length;
  useEffect(() => void (waiting !== undefined && refreshPending()), [waiting]);

  /** @type {(matches: Listed[], mine: boolean, otherwise: string) => unknown} */
  const slips = (matches, mine, otherwise) =>
    matches.length
      ? html`<ul class="plain slips">
          ${matches.map((match) => html`<${TableSlip} key=${match.id} match=${match} games=${games} mine=${mine} stale=${lists.stale} />`)}
        </ul>`
      : html`<p class="empty">${otherwise}</p>`;
  const past = boot.me && html`<a class="small" href=${playerAddress(boot.me)}>${t("lobby.finished")}</a>`;
  return html`
    <${Loaded} from=${lists}>
      ${(/** @type {{own: Listed[], others: Listed[]}} */ { own, others }) => html`
        <div class="columns">
          ${boot.me && html`
            <${Section} title=${t("lobby.mine")} aside=${past}>
              <${LostSeats} own=${own} games=${games} />
              ${slips(own, true, t("lobby.none_mine"))}
            <//>`}
          <${Section} title=${t("lobby.open")}>${slips(others, false, t("lobby.none_open"))}<//>
        </div>`}
    <//>`;
}

/** @type {(match: Listed, mine: boolean) => [glyph: string, tone: string, words: string]} */
function standing(match, mine) {
  if (match.waiting) return ["决", "seal", t("lobby.your_move")];
  if (match.missing_pack) return ["停", "ink-soft", t("lobby.missing_pack", { pack: match.missing_pack.id })];
  if (match.paused) return ["停", "ink-soft", t("lobby.paused")];
  if (match.status === "playing") return ["战", "indigo", t("lobby.playing")];
  const free = match.size - match.members.length;
  if (!free) return ["候", "gold", t("lobby.full")];
  return [mine ? "候" : "入", mine ? "gold" : "jade", t("lobby.free", { n: free })];
}

/** @param {{match: Listed, games: Game[], mine: boolean, stale: boolean}} props */
export function TableSlip({ match, games, mine, stale }) {
  const [glyph, tone, words] = standing(match, mine);
  const people = match.members.filter(({ bot }) => !bot).map(({ name }) => name);
  const bots = match.members.length - people.length;
  const company = listOf([...people, ...(bots ? [t("lobby.bots", { n: bots })] : [])]);
  // If the server is down, its deadlines are moving.
  const left = useSecondsLeft(!stale && match.waiting ? match.deadline : null);
  const clock = match.clock_seconds ? duration(match.clock_seconds) : t("clock.none");
  return html`
    <li>
      <a class=${classes("slip", match.waiting && "urgent")} href="/matches/${match.id}">
        <${Stamp} small glyph=${glyph} tone=${tone} hollow=${!match.waiting} />
        <span class="slip-words">
          <strong>${titleOf(games, match.game)}</strong>
          <span class="muted small clip">${t("site.seats", { n: match.size })} · ${company}</span>
        </span>
        <span class="slip-end small">
          <b>${words}</b>
          <span class="muted"><${Icon} name="clock" /> ${left !== null ? t("lobby.left", { time: roughly(left) }) : clock}</span>
        </span>
      </a>
    </li>`;
}
