import { ApiError, get } from "../lib/api.js";
import { boot } from "../lib/boot.js";
import { causeText } from "../lib/causes.js";
import { listOf, t } from "../lib/i18n.js";
import { useLoad } from "../lib/tasks.js";
import { classes, html } from "../lib/view.js";
import { PlayerName } from "../lib/widgets.js";
import { MembersOnly, REFRESH_MS, progressOf, useTitle } from "./clubs/parts.js";
import { Entry, Terms, Worth } from "./clubs/season-terms.js";
import { Heading, Ledger, Loaded, Section, Stamp, playerAddress, startPage } from "./parts/frame.js";
import { gameOf, loadGames, titleOf } from "./parts/games.js";
import { CsvLink, Rank, RoleTag } from "./records/parts.js";

/** @typedef {import("./parts/games.js").Game} Game */
/** @typedef {import("./clubs/season-terms.js").Season} Season */

const path = `/api/seasons/${encodeURIComponent(boot.params.season)}`;

/** @returns {Promise<[Season, Game[]] | null>} Null for a stranger. */
async function loadSeason() {
  try {
    return boot.me && (await Promise.all([get(path), loadGames()]));
  } catch (error) {
    if (error instanceof ApiError && error.code === "unknown_season") return null;
    throw error;
  }
}

/** @param {{season: Season, games: Game[], reload: () => void}} props */
function SeasonPage({ season, games, reload }) {
  useTitle(season.name);
  const game = gameOf(games, season.game);
  const lead = html`<a href="/clubs/${season.club.id}">${season.club.name}</a> · ${titleOf(games, game.id)} · ${progressOf(season)}`;
  const rounds = Array.from({ length: season.round }, (_, index) => season.round - index);
  const hasBegun = season.round > 0;
  return html`
    <${Heading} glyph="争" title=${season.name} lead=${lead} />
    ${season.problem && html`
      <p class="note bad" role="status">${t("season.problem", { why: causeText(season.problem_cause, season.problem) })}</p>`}
    <${News} season=${season} />
    <div class="columns level">
      <${Section} title=${hasBegun ? t("season.standings") : t("season.entrants")}
        aside=${hasBegun && html`<${CsvLink} path="${path}/standings.csv" query=${{}} />`}>
        <${Standings} season=${season} />
        <${Entry} season=${season} reload=${reload} />
      <//>
      ${hasBegun && html`
        <${Section} title=${t("season.tables")}>
          ${rounds.map((round) => html`<${Round} key=${round} season=${season} round=${round} game=${game} />`)}
        <//>`}
    </div>
    <div class="columns">
      <${Section} title=${t("season.worth")}><${Worth} season=${season} game=${game} /><//>
      <${Section} title=${t("season.format")}><${Terms} season=${season} game=${game} reload=${reload} /><//>
    </div>`;
}

/** What the visitor most wants to know: who won, or where their own table is. @param {{season: Season}} props */
function News({ season }) {
  const { status, ending, standings, matches } = season;
  if (status === "finished") {
    const first = standings.filter(({ rank, played }) => rank === 1 && played > 0).map(({ name }) => name);
    const early = ending !== "played" && html`<p class="note">${t(`season.ending.${ending}`)}</p>`;
    return [early, first.length > 0 && html`
      <p class="slip champion"><${Stamp} glyph="甲" /><span class="slip-words"><strong>${t("season.champion", { names: listOf(first) })}</strong></span></p>`];
  }
  const mine = matches.find((match) => match.status === "playing" && match.players.some((seat) => seat.player_id === boot.me?.id));
  const me = standings.find((entrant) => entrant.player_id === boot.me?.id);
  if (!mine) return me?.sat_out.includes(season.round) && html`<p class="note">${t("season.my_bye")}</p>`;
  return html`
    <a class="slip urgent" href="/matches/${mine.id}">
      <${Stamp} small glyph="战" />
      <span class="slip-words"><strong>${t("season.my_table")}</strong><span class="muted small">${t("season.round", { n: mine.round })} · ${t("season.table", { n: mine.table })}</span></span>
    </a>`;
}

/** @param {{season: Season}} props */
function Standings({ season: { standings } }) {
  const hasScores = standings.some(({ played }) => played > 0);
  return html`
    <${Ledger} label=${t("season.standings")} kind="standings tight">
      <thead><tr>
        ${hasScores && html`<th scope="col" class="rank">${t("leaderboard.rank")}</th>`}
        <th scope="col" class="words">${t("records.player")}</th>
        <th scope="col">${t("stats.column.played")}</th>
        <th scope="col" class="wide-only">${t("season.wins")}</th>
        <th scope="col">${t("season.points")}</th>
      </tr></thead>
      <tbody>
        ${standings.map(({ rank, player_id: id, name, played, wins, byes, points, gone }) => html`
          <tr key=${id} class=${classes(id === boot.me?.id && "mine")}>
            ${hasScores && html`<td class="rank">${points > 0 ? html`<${Rank} rank=${rank} />` : rank}</td>`}
            <th scope="row" class="words">
              <a href=${playerAddress({ id, name })}><${PlayerName} name=${name} /></a>
              ${byes > 0 && html`${" "}<span class="tag">${t("season.byes", { n: byes })}</span>`}
              ${gone && html`${" "}<span class="tag">${t(`season.gone.${gone}`)}</span>`}
            </th>
            <td>${played}</td>
            <td class="wide-only">${wins}</td>
            <td><b>${points}</b></td>
          </tr>`)}
      </tbody>
    <//>`;
}

/** @param {{season: Season, round: number, game: Game}} props */
function Round({ season, round, game }) {
  const resting = season.standings.filter((entrant) => entrant.sat_out.includes(round)).map(({ name }) => name);
  return html`
    <details class="round" open=${round === season.round}>
      <summary>${t("season.round", { n: round })}</summary>
      <ul class="plain slips">
        ${season.matches.filter((match) => match.round === round).map((match) => html`
          <li key=${match.id}><${TableResult} match=${match} game=${game} seats=${season.seats} /></li>`)}
      </ul>
      ${resting.length > 0 && html`<p class="muted small hint-below">${t("season.resting", { names: listOf(resting) })}</p>`}
    </details>`;
}

/** @param {{match: Season["matches"][number], game: Game, seats: number}} props */
function TableResult({ match: { id, table, status, counts, players }, game, seats }) {
  const isOver = status === "finished";
  const state = !counts ? t("season.uncounted") : players[0]?.result === "aborted" ? t("result.aborted") : t(`season.match.${status}`);
  const bots = seats - players.length;
  const company = listOf([...players.map(({ name }) => name), ...(bots ? [t("lobby.bots", { n: bots })] : [])]);
  return html`
    <a class="slip" href="/matches/${id}${isOver ? "/summary" : ""}">
      <span class="slip-words">
        <span class="row apart"><strong>${t("season.table", { n: table })}</strong><span class="muted small">${state}</span></span>
        ${!isOver ? html`<span class="small company">${company}</span>` : players.map(({ name, role, result, points }) => html`
          <span class=${classes("scored small", result === "win" && "won")}>
            <span class="clip">${name}</span><${RoleTag} role=${role} game=${game} /><b>${points === null ? "–" : points && `+${points}`}</b>
          </span>`)}
      </span>
    </a>`;
}

startPage(() => {
  const loading = useLoad(loadSeason, [boot.me?.id], REFRESH_MS);
  /** @param {[Season, Game[]] | null} loaded */
  const draw = (loaded) =>
    loaded ? html`<${SeasonPage} season=${loaded[0]} games=${loaded[1]} reload=${loading.reload} />` : html`<${MembersOnly} />`;
  return html`<${Loaded} from=${loading}>${draw}<//>`;
});
