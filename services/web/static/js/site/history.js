import { get, withQuery } from "../lib/api.js";
import { boot } from "../lib/boot.js";
import { ParentLink } from "../lib/forks.js";
import { SelectField, TextField } from "../lib/forms.js";
import { language, listOf, t } from "../lib/i18n.js";
import { ReportDialog } from "../lib/report.js";
import { useLoad } from "../lib/tasks.js";
import { dateTime } from "../lib/time.js";
import { html, useState } from "../lib/view.js";
import { Heading, Loaded, startPage, useQuery } from "./parts/frame.js";
import { characterName, familiesIn, gameOf, loadCatalog, loadGames } from "./parts/games.js";
import { CsvLink, PagedSlips, RESULTS, Rating, RecordTabs, ResultStamp, RoleTag, Score } from "./records/parts.js";

/** @typedef {import("./parts/games.js").Catalog} Catalog */
/** @typedef {{games: import("./parts/games.js").Game[], catalogs: Record<string, Catalog>}} Words One catalog for each family. */
/** @typedef {Record<string, string>} Query */
/**
 * @typedef {object} Entry
 * @property {string} id
 * @property {string} game
 * @property {string} finished_at
 * @property {number} rounds
 * @property {number} seat
 * @property {string | null} role
 * @property {string[]} characters
 * @property {import("./records/parts.js").Result} result
 * @property {boolean} conceded
 * @property {number} damage_dealt
 * @property {number} kills
 * @property {number} score
 * @property {number | null} rating
 * @property {number | null} rating_change
 * @property {string[]} players
 * @property {{seat: number, name: string}[]} substitutes
 * @property {boolean} substitute
 * @property {boolean} handed_over
 * @property {import("../lib/forks.js").Fork | null} fork
 */

const FILTERS = ["game", "role", "general", "result", "with", "since", "until"];
const { name } = boot.params;
const PATH = `/api/players/${encodeURIComponent(name)}/matches`;

/** @returns {Promise<Words>} */
async function loadWords() {
  const games = await loadGames();
  const pairs = await Promise.all(familiesIn(games).map(async ([{ id, family }]) => [family, await loadCatalog(id)]));
  return { games, catalogs: Object.fromEntries(pairs) };
}

/**
 * The filters as the API takes them. A day is the visitor's own, not UTC's.
 * @param {Query} query
 */
function apiFilters(query) {
  /** @type {(day: string | undefined, time: string) => string | undefined} */
  const moment = (day, time) => (day && new Date(`${day}T${time}`).toJSON()) || undefined;
  const given = Object.fromEntries(FILTERS.map((filter) => [filter, query[filter]]));
  return { ...given, since: moment(query.since, "00:00"), until: moment(query.until, "23:59:59.999") };
}

/** @param {{words: Words, query: Query, onChange: (changes: Query) => void}} props */
function Filters({ words: { games, catalogs }, query, onChange }) {
  const [other, setOther] = useState(query.with ?? "");
  const [open] = useState(innerWidth > 720 || FILTERS.some((filter) => query[filter]));
  const chosen = games.filter(({ id }) => id === query.game);
  const shown = chosen.length ? chosen : games;
  /** @type {(filter: string, choices: string[][], reset?: Query) => unknown} */
  const select = (filter, choices, reset) => choices.length > 0 && html`
    <${SelectField} label=${t(`history.filter.${filter}`)} value=${query[filter] ?? ""}
      choices=${[["", t("history.any")], ...choices]}
      onChange=${(/** @type {string} */ value) => onChange({ ...reset, [filter]: value })} />`;
  /** @param {string} filter */
  const day = (filter) => html`
    <${TextField} type="date" label=${t(`history.filter.${filter}`)} value=${query[filter] ?? ""}
      max="9999-12-31" onChange=${(/** @type {string} */ value) => onChange({ [filter]: value })} />`;
  /** @param {Event} event */
  const applyOther = (event) => {
    event.preventDefault();
    onChange({ with: other.trim() });
  };
  const clear = () => {
    setOther("");
    onChange(Object.fromEntries(FILTERS.map((filter) => [filter, ""])));
  };
  return html`
    <details class="panel filters" open=${open}>
      <summary>${t("history.filters")}</summary>
      <div class="filter-fields">
        ${select("game", games.map(({ id, title }) => [id, title[language]]), { role: "", general: "" })}
        ${select("result", Object.keys(RESULTS).map((result) => [result, t(`result.${result}`)]))}
        ${select("role", shown.flatMap(({ roles }) => Object.entries(roles).map(([id, name]) => [id, name[language]])))}
        ${select("general", familiesIn(shown).flatMap(([{ family, left_out: leftOut }]) =>
          catalogs[family].characters
            .filter(({ id, form_of: base }) => !base && !leftOut.includes(id))
            .map(({ id }) => [id, characterName(catalogs[family], id)])))}
        ${day("since")}${day("until")}
        <form onSubmit=${applyOther}>
          <${TextField} label=${t("history.filter.with")} value=${other} onChange=${setOther}
            onBlur=${applyOther} enterkeyhint="search" autocapitalize="off" />
        </form>
        <button type="button" class="button quiet" onClick=${clear}>${t("history.clear")}</button>
      </div>
    </details>`;
}

/** @param {{entry: Entry, words: Words, formerNames: Catalog["texts"]}} props */
function EntrySlip({ entry, words: { games, catalogs }, formerNames }) {
  const game = gameOf(games, entry.game);
  const characters = entry.characters.map((id) => characterName(catalogs[game.family], id, formerNames));
  const holders = entry.players.map((first, index) =>
    [first, ...entry.substitutes.filter(({ seat }) => seat === index + 1).map(({ name }) => name)].join(" → "));
  const others = holders.filter((_, index) => index + 1 !== entry.seat);
  const marks = /** @type {const} */ (["substitute", "handed_over"]).filter((mark) => entry[mark]);
  return html`
    <li>
      <a class="slip" href="/matches/${entry.id}/summary">
        <${ResultStamp} result=${entry.result} />
        <span class="slip-words">
          <span class="row">
            <strong>
              ${entry.conceded ? t("result.conceded") : t(`result.${entry.result}`)}
              ${characters.length > 0 && ` · ${listOf(characters)}`}
            </strong>
            <${RoleTag} role=${entry.role} game=${game} />
            ${entry.fork && html`<span class="tag">${t("fork.name")}</span>`}
            ${entry.score !== 0 && html`<${Score} score=${entry.score} />`}
            <${Rating} rating=${entry.rating} change=${entry.rating_change} />
          </span>
          ${marks.length > 0 && html`
            <span class="small clip">${marks.map((mark) => html`<span class="tag">${t(`records.${mark}`)}</span> `)}${holders[entry.seat - 1]}</span>`}
          <span class="muted small clip">${t("history.with", { names: listOf(others) })}</span>
          <span class="muted small clip">${t(`game.${game.id}`)} · ${dateTime(entry.finished_at)}</span>
        </span>
        <span class="slip-end muted small">
          <span>${t("records.rounds", { n: entry.rounds })}</span>
          <span>${t("history.damage", { n: entry.damage_dealt })}</span>
          <span>${t("history.kills", { n: entry.kills })}</span>
        </span>
      </a>
      <${ParentLink} fork=${entry.fork} />
    </li>`;
}

/** @param {{words: Words, filters: Record<string, string | undefined>}} props */
function Matches({ words, filters }) {
  /** @param {{matches: Entry[], former_names: Catalog["texts"]}} page */
  const slips = ({ matches, former_names: formerNames }) =>
    matches.map((entry) => html`<${EntrySlip} key=${entry.id} entry=${entry} words=${words} formerNames=${formerNames} />`);
  return html`
    <${PagedSlips} load=${(/** @type {string} */ cursor) => get(PATH, { ...filters, cursor })} slips=${slips}
      none=${Object.values(filters).some(Boolean) ? t("history.none_match") : t("history.none")} />`;
}

function History() {
  const words = useLoad(loadWords);
  const [query, setQuery] = useQuery();
  const [reporting, setReporting] = useState(false);
  const filters = apiFilters(query);
  const lead = name === boot.me?.name ? t("history.lead_mine") : t("history.lead");
  return html`
    <${Heading} glyph="录" title=${name} lead=${lead}>
      <div class="row">
        <a class="button small" href=${withQuery("/stats", { player: name, game: query.game })}>${t("history.stats")}</a>
        <${CsvLink} path="${PATH}.csv" query=${filters} />
        ${boot.me && name !== boot.me.name && html`
          <button type="button" class="button small quiet" onClick=${() => setReporting(true)}>${t("report.send")}</button>`}
      </div>
    <//>
    ${reporting && html`<${ReportDialog} player=${name} onClose=${() => setReporting(false)} />`}
    <${RecordTabs} />
    <${Loaded} from=${words}>
      ${(/** @type {Words} */ loaded) => html`
        <div class="history">
          <${Filters} words=${loaded} query=${query} onChange=${setQuery} />
          <${Matches} key=${JSON.stringify(filters)} words=${loaded} filters=${filters} />
        </div>`}
    <//>`;
}

startPage(History);
