import { get } from "../lib/api.js";
import { boot } from "../lib/boot.js";
import { t } from "../lib/i18n.js";
import { useLoad } from "../lib/tasks.js";
import { classes, html } from "../lib/view.js";
import { Heading, Ledger, Loaded, playerAddress, startPage, useQuery } from "./parts/frame.js";
import { GamePicker, gameOf, loadGames } from "./parts/games.js";
import { CsvLink, Rank, RecordTabs, percent } from "./records/parts.js";

/** @typedef {import("./parts/games.js").Game} Game */
/** @typedef {{rank: number, name: string, player_id: string, rating: number, played: number, wins: number}} Standing */

/** @param {{players: Standing[]}} leaderboard */
function drawStandings({ players }) {
  if (!players.length) return html`<p class="empty">${t("leaderboard.none")}</p>`;
  return html`
    <${Ledger} label=${t("title.leaderboard")} kind="standings">
      <thead><tr>
        <th scope="col" class="rank">${t("leaderboard.rank")}</th>
        <th scope="col" class="words">${t("records.player")}</th>
        <th scope="col">${t("leaderboard.rating")}</th>
        <th scope="col" class="wide-only">${t("stats.column.played")}</th>
        <th scope="col">${t("stats.column.win_rate")}</th>
      </tr></thead>
      <tbody>
        ${players.map(({ rank, name, player_id: id, rating, played, wins }) => html`
          <tr class=${classes(id === boot.me?.id && "mine")}>
            <td class="rank"><${Rank} rank=${rank} /></td>
            <th scope="row" class="words"><a href=${playerAddress({ id, name })}>${name}</a></th>
            <td><b>${rating.toFixed(1)}</b></td>
            <td class="wide-only">${played}</td>
            <td>${percent(wins / played)}</td>
          </tr>`)}
      </tbody>
    <//>
    <p class="muted small">${t("leaderboard.method")}</p>`;
}

/** @param {{games: Game[]}} props */
function Standings({ games }) {
  const [query, setQuery] = useQuery();
  const game = gameOf(games, query.game).id;
  const standings = useLoad(() => get("/api/leaderboard", { game }), [game]);
  return html`
    <div class="row apart toolbar">
      <${GamePicker} games=${games} value=${game} onChange=${(/** @type {string} */ id) => setQuery({ game: id })} />
      <${CsvLink} path="/api/leaderboard.csv" query=${{ game }} />
    </div>
    <${Loaded} from=${standings}>${drawStandings}<//>`;
}

startPage(() => html`
  <${Heading} glyph="榜" title=${t("title.leaderboard")} lead=${t("leaderboard.lead")} />
  <${RecordTabs} />
  <${Loaded} from=${useLoad(loadGames)}>${(/** @type {Game[]} */ games) => html`<${Standings} games=${games} />`}<//>`);
