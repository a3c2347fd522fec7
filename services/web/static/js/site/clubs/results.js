// A club's standings over all its tables, and its finished matches.
import { get } from "../../lib/api.js";
import { boot } from "../../lib/boot.js";
import { Chips } from "../../lib/forms.js";
import { listOf, t } from "../../lib/i18n.js";
import { useLoad } from "../../lib/tasks.js";
import { dateTime } from "../../lib/time.js";
import { classes, html, useState } from "../../lib/view.js";
import { PlayerName } from "../../lib/widgets.js";
import { Ledger, Loaded, Section, playerAddress } from "../parts/frame.js";
import { titleOf } from "../parts/games.js";
import { Change, CsvLink, PagedSlips, Rank, percent } from "../records/parts.js";

/** @typedef {import("../parts/games.js").Game} Game */
/** @typedef {{rank: number, player_id: string, name: string, played: number, wins: number, score: number}} Standing */
/** @typedef {{game: string, scored: boolean, players: Standing[]}} GameStandings */
/** @typedef {{name: string, bot: boolean, result: import("../records/parts.js").Result}} Seat */
/** @typedef {{id: string, name: string | null, game: string, finished_at: string, seats: Seat[]}} Finished */

/** @param {{club: import("./parts.js").Club, games: Game[]}} props */
export function Results({ club, games }) {
  const path = `/api/clubs/${club.id}`;
  const standings = useLoad(() => get(`${path}/standings`));
  /** @param {{games: GameStandings[]}} loaded */
  const draw = ({ games: played }) =>
    played.length ? html`<${Standings} played=${played} games=${games} />` : html`<p class="empty">${t("club.no_standings")}</p>`;
  /** @param {{matches: Finished[]}} page */
  const slips = ({ matches }) => matches.map((match) => html`<${ResultSlip} key=${match.id} match=${match} games=${games} />`);
  return html`
    <div class="columns level">
      <${Section} title=${t("club.standings")} aside=${html`<${CsvLink} path="${path}/standings.csv" query=${{}} />`}>
        <${Loaded} from=${standings}>${draw}<//>
      <//>
      <${Section} title=${t("club.results")}>
        <${PagedSlips} load=${(/** @type {string} */ cursor) => get(`${path}/results`, { cursor })} slips=${slips} none=${t("club.no_results")} />
      <//>
    </div>`;
}

/** @param {{played: GameStandings[], games: Game[]}} props */
function Standings({ played, games }) {
  const [index, setIndex] = useState(0);
  const { scored, players } = played[index];
  return html`
    <${Chips} unlabelled label=${t("site.game")} value=${index} onChange=${setIndex}
      choices=${played.map(({ game }, each) => [each, titleOf(games, game)])} />
    <${Ledger} label=${t("club.standings")} kind="standings tight">
      <thead><tr>
        <th scope="col" class="rank">${t("leaderboard.rank")}</th>
        <th scope="col" class="words">${t("records.player")}</th>
        <th scope="col">${t("stats.column.played")}</th>
        <th scope="col" class=${classes(scored && "wide-only")}>${t("season.wins")}</th>
        <th scope="col" class=${classes(!scored && "wide-only")}>${scored ? t("records.score") : t("stats.column.win_rate")}</th>
      </tr></thead>
      <tbody>
        ${players.map(({ rank, player_id: id, name, played, wins, score }) => html`
          <tr key=${id} class=${classes(id === boot.me?.id && "mine")}>
            <td class="rank"><${Rank} rank=${rank} /></td>
            <th scope="row" class="words"><a href=${playerAddress({ id, name })}><${PlayerName} name=${name} /></a></th>
            <td>${played}</td>
            <td class=${classes(scored && "wide-only")}>${wins}</td>
            <td class=${classes(!scored && "wide-only")}>${scored ? html`<${Change} by=${score} />` : percent(wins / played)}</td>
          </tr>`)}
      </tbody>
    <//>
    <p class="muted small">${scored ? t("club.standings.by_score") : t("club.standings.by_wins")}</p>`;
}

/** @param {{match: Finished, games: Game[]}} props */
function ResultSlip({ match: { id, name, game, finished_at: at, seats }, games }) {
  const winners = seats.filter(({ result }) => result === "win").map((seat) => seat.name);
  const undecided = seats.find(({ result }) => result !== "loss")?.result ?? "loss";
  const outcome = winners.length ? t("club.won_by", { names: listOf(winners) }) : t(`club.outcome.${undecided}`);
  return html`
    <li>
      <a class="slip" href="/matches/${id}/summary">
        <span class="slip-words">
          <strong class="clip">${name ?? titleOf(games, game)}</strong>
          <span class="small">${outcome}</span>
          <span class="muted small">${name && `${titleOf(games, game)} · `}${dateTime(at)}</span>
        </span>
      </a>
    </li>`;
}
