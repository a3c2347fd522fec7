import { get } from "../lib/api.js";
import { boot } from "../lib/boot.js";
import { useFinder } from "../lib/finder.js";
import { Chips, SelectField } from "../lib/forms.js";
import { t } from "../lib/i18n.js";
import { useLoad } from "../lib/tasks.js";
import { html, useState } from "../lib/view.js";
import { Heading, Ledger, Loaded, Section, startPage, toned, useQuery } from "./parts/frame.js";
import { GamePicker, characterName, gameOf, loadCatalog, loadGames, nameOf } from "./parts/games.js";
import { CsvLink, Figures, RecordTabs, percent } from "./records/parts.js";

/** @typedef {import("./parts/games.js").Game} Game */
/** @typedef {import("./parts/games.js").Catalog} Catalog */
/**
 * `played` counts seats, and one match has several.
 * @typedef {{id: string, matches: number, played: number, wins: number, win_rate: number, damage_dealt: number,
 *   healing: number, kills: number}} Tally
 * @typedef {{game: string, player: string | null, overall: Tally, roles: Tally[], characters: Tally[], catalog: Catalog,
 *   former_names: Catalog["texts"]}} Statistics
 */

/** @type {Record<string, (tally: Tally) => number>} */
const COLUMNS = {
  win_rate: (tally) => tally.win_rate,
  played: (tally) => tally.matches,
  damage: (tally) => tally.damage_dealt / tally.played,
  healing: (tally) => tally.healing / tally.played,
  kills: (tally) => tally.kills / tally.played,
};

/**
 * One player has one seat in a match, so their average is by the match. Everyone's is by the seat.
 * @type {(column: string, player: string | null) => string}
 */
const labelOf = (column, player) =>
  player || ["played", "win_rate"].includes(column) ? t(`stats.column.${column}`) : t(`stats.per_seat.${column}`);

/**
 * @param {{title: string, tallies: Tally[], player: string | null, name: (id: string) => string,
 *   tone: (id: string) => string, controls?: unknown}} props
 */
function Tallies({ title, tallies, player, name, tone, controls }) {
  const [order, setOrder] = useState("played");
  const sorted = [...tallies].sort((a, b) => COLUMNS[order](b) - COLUMNS[order](a));
  /** @type {(column: string, kind?: string) => unknown} */
  const head = (column, kind) => html`
    <th scope="col" class=${kind} aria-sort=${column === order ? "descending" : undefined}>
      <button class="sorter" onClick=${() => setOrder(column)}>${labelOf(column, player)}</button>
    </th>`;
  return (tallies.length > 0 || controls) && html`
    <${Section} title=${title}>
      ${controls}
      <${Ledger} label=${title} kind="tallies">
        <thead><tr>
          <td />${head("win_rate", "words")}${head("played")}${head("damage")}
          ${head("healing", "wide-only")}${head("kills", "wide-only")}
        </tr></thead>
        <tbody>
          ${sorted.map((tally) => html`
            <tr key=${tally.id} style=${toned(tone(tally.id))}>
              <th scope="row" class="words">${name(tally.id)}</th>
              <td class="words share">
                <div><span class="stroke"><i style=${{ width: percent(tally.win_rate) }} /></span>${percent(tally.win_rate)}</div>
              </td>
              <td>${tally.matches}</td>
              <td>${COLUMNS.damage(tally).toFixed(1)}</td>
              <td class="wide-only">${COLUMNS.healing(tally).toFixed(1)}</td>
              <td class="wide-only">${COLUMNS.kills(tally).toFixed(1)}</td>
            </tr>`)}
        </tbody>
      <//>
    <//>`;
}

/** @param {Statistics} statistics */
function ByCharacter({ game, player, characters, catalog, former_names: formerNames }) {
  const played = catalog.characters.filter(({ id }) => characters.some((tally) => tally.id === id));
  const { controls, found, narrowed } = useFinder(game, catalog, played);
  const tallies = narrowed ? characters.filter((tally) => found.some(({ id }) => id === tally.id)) : characters;
  /** @type {(id: string) => string} */
  const factionOf = (id) => played.find((each) => each.id === id)?.faction ?? "teal";
  return html`
    <${Tallies} title=${t("stats.by_character")} tallies=${tallies} player=${player} tone=${factionOf} controls=${controls}
      name=${(/** @type {string} */ id) => characterName(catalog, id, formerNames)} />`;
}

/** @param {Statistics} statistics */
function drawStatistics(statistics) {
  const { player, overall, roles, characters, catalog } = statistics;
  if (!overall.played) return html`<p class="empty">${t("stats.none")}</p>`;
  const figures = [
    [t("stats.column.played"), overall.matches],
    // Every match has its winners, so everyone's win rate would say nothing.
    player ? [t("stats.column.win_rate"), percent(overall.win_rate)] : [t("stats.seats"), overall.played],
    [labelOf("damage", player), COLUMNS.damage(overall).toFixed(1)],
    [labelOf("kills", player), COLUMNS.kills(overall).toFixed(1)],
  ];
  return html`
    <${Figures} figures=${figures} />
    ${!player && html`<p class="muted small">${t("stats.counting")}</p>`}
    <${Tallies} title=${t("stats.by_role")} tallies=${roles} player=${player} tone=${String}
      name=${(/** @type {string} */ id) => nameOf(catalog, id)} />
    <${ByCharacter} ...${statistics} />
    ${characters.reduce((sum, { played }) => sum + played, 0) > overall.played && html`<p class="muted small">${t("stats.several")}</p>`}`;
}

/** @param {{games: Game[]}} props */
function StatisticsOf({ games }) {
  const [query, setQuery] = useQuery();
  const [players] = useState([...new Set([query.player, boot.me?.name].filter(Boolean))]);
  const game = gameOf(games, query.game);
  const filters = { game: game.id, player: query.player, seats: query.seats, bots: query.bots };
  const statistics = useLoad(async () => {
    const [tallies, catalog] = await Promise.all([get("/api/stats", filters), loadCatalog(game.id)]);
    return { ...tallies, catalog };
  }, Object.values(filters));
  const sizes = Array.from({ length: game.max_seats - game.min_seats + 1 }, (_, index) => game.min_seats + index);
  const whose = [["", t("stats.everyone")], ["people", t("stats.people")], ...players.map((name) => [`=${name}`, name])];
  /** @param {string} choice */
  const pickWhose = (choice) =>
    setQuery({ player: choice.startsWith("=") ? choice.slice(1) : "", bots: choice === "people" ? "false" : "" });
  return html`
    <div class="row apart toolbar">
      <${GamePicker} games=${games} value=${game.id} onChange=${(/** @type {string} */ id) => setQuery({ game: id, seats: "" })} />
      <${CsvLink} path="/api/stats.csv" query=${filters} />
    </div>
    <div class="row apart toolbar">
      <${Chips} label=${t("stats.whose")} choices=${whose} onChange=${pickWhose}
        value=${query.player ? `=${query.player}` : query.bots === "false" ? "people" : ""} />
      ${sizes.length > 1 && html`
        <${SelectField} label=${t("stats.size")} value=${query.seats ?? ""}
          choices=${[["", t("history.any")], ...sizes.map((n) => [String(n), t("site.seats", { n })])]}
          onChange=${(/** @type {string} */ seats) => setQuery({ seats })} />`}
    </div>
    <${Loaded} from=${statistics}>${drawStatistics}<//>`;
}

startPage(() => html`
  <${Heading} glyph="录" title=${t("title.stats")} lead=${t("stats.lead")} />
  <${RecordTabs} />
  <${Loaded} from=${useLoad(loadGames)}>${(/** @type {Game[]} */ games) => html`<${StatisticsOf} games=${games} />`}<//>`);
