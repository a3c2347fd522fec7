import { get } from "../lib/api.js";
import { boot } from "../lib/boot.js";
import { ForkNote, secondChance } from "../lib/forks.js";
import { language, listOf, t } from "../lib/i18n.js";
import { showPictures } from "../lib/media.js";
import { useLoad } from "../lib/tasks.js";
import { dateTime } from "../lib/time.js";
import { classes, html } from "../lib/view.js";
import { BotMark, Icon } from "../lib/widgets.js";
import { Heading, Ledger, Loaded, Section, playerAddress, startPage } from "./parts/frame.js";
import { Cameo, characterName, gameOf, loadCatalog, loadGames } from "./parts/games.js";
import { HpChart, HurtMatrix, SeatLabel } from "./records/charts.js";
import { Download, MatchTabs, RESULTS, Rating, RoleTag, Score, matchPath } from "./records/parts.js";

/** @typedef {import("./records/charts.js").Summary} Summary */
/** @typedef {import("./parts/games.js").Catalog} Catalog */
/** @typedef {import("./parts/games.js").Game} Game */

/** @type {("damage_dealt" | "damage_taken" | "healing" | "kills")[]} */
const FIGURES = ["damage_dealt", "damage_taken", "healing", "kills"];

async function load() {
  /** @type {[Summary, Game[]]} */
  const [match, games] = await Promise.all([get(`/api${matchPath}/summary`), loadGames()]);
  showPictures(match.game, match.id);
  return { match, game: gameOf(games, match.game), catalog: await loadCatalog(match.game, { match: match.id, lean: language }) };
}

/** @type {(match: Summary, game: Game) => string} */
function outcome(match, { roles, max_seats: most }) {
  if (match.ending === "aborted" && match.dissolved) return t(`summary.by_${match.dissolved}`);
  if (match.ending !== "victory") return t(`summary.${match.ending}`);
  const winners = match.seats.filter(({ seat }) => match.winners.includes(seat));
  if (!winners.length) return t("summary.all_conceded");
  // In a game for two, a role is only a seat.
  const sides = new Set(winners.map(({ role, name, substitutes }) =>
    (role && most > 2 ? roles[role][language] : substitutes[substitutes.length - 1]?.name ?? name)));
  return t("summary.victory", { names: listOf([...sides]) });
}

/** @param {{match: Summary, game: Game, catalog: Catalog}} props */
function Seats({ match, game, catalog }) {
  /** @typedef {import("./records/charts.js").SeatRecord["substitutes"][number]} Holder */
  /** @param {Holder} holder */
  const named = ({ player_id: id, name }) => (id ? html`<a href=${playerAddress({ id, name })}>${name}</a>` : name);
  /** @param {Holder} holder */
  const verdict = ({ conceded, result }) =>
    html`<b class="verdict">${conceded ? t("result.conceded") : t(`result.${result}`)}</b>`;
  /** @param {import("./records/charts.js").SeatRecord} seat */
  const lineUp = ({ characters }) => characters.length > 0 && html`
    <span class="line-up">
      ${characters.map((id) => html`
        <span><${Cameo} catalog=${catalog} id=${id} /><span class="clip">${characterName(catalog, id)}</span></span>`)}
    </span>`;
  return html`
    <${Ledger} label=${t("summary.seats")} kind="roster">
      <thead><tr>
        <th scope="col" class="words">${t("records.player")}</th>
        <th scope="col" class="words wide-only">${t("history.filter.result")}</th>
        ${FIGURES.map((figure) => html`<th scope="col">${t(`summary.column.${figure}`)}</th>`)}
      </tr></thead>
      <tbody>
        ${match.seats.map((seat) => html`
          <tr class=${classes(match.winners.includes(seat.seat) && "won")}>
            <th scope="row" class="words">
              <div class="seat-lines">
                <${SeatLabel} seat=${seat} catalog=${catalog}>${lineUp(seat)}<//>
                <div class="row small">
                  <${RoleTag} role=${seat.role} game=${game} /><span class="narrow-only">${verdict(seat)}</span>
                </div>
                ${match.stake > 0 && html`<div><${Score} score=${seat.score} /></div>`}
                <div class="muted small">
                  ${named(seat)}
                  ${" "}${seat.bot && html`<${BotMark} />`}<${Rating} rating=${seat.rating} change=${seat.rating_change} />
                </div>
                ${seat.substitutes.map((holder) => html`
                  <div class="muted small substitute">${named(holder)} <span class="tag">${t("records.substitute")}</span> ${verdict(holder)}</div>`)}
              </div>
            </th>
            <td class="words wide-only">
              ${verdict(seat)} <span class="muted small">· ${seat.alive ? t("summary.alive") : t("summary.dead")}</span>
            </td>
            ${FIGURES.map((figure) => html`<td>${seat[figure]}</td>`)}
          </tr>`)}
      </tbody>
    <//>`;
}

/** @param {{match: Summary}} props */
function SecondChance({ match }) {
  const lost = match.seats.find((seat) =>
    [seat, ...seat.substitutes].some(({ player_id: id, result }) => id === boot.me?.id && result === "loss"));
  return lost && html`
    <p class="note row apart">
      <span>${t("fork.summary.lost")}</span>
      <a class="button small" href=${secondChance(match.id, lost.seat)}><${Icon} name="fork" />${t("fork.second_chance")}</a>
    </p>`;
}

function Downloads() {
  const files = [["html", "replay.html"], ["jsonl", "replay.jsonl"], ["transcript", `transcript.txt?lang=${language}`]];
  return html`
    <ul class="plain downloads">
      ${files.map(([kind, file]) => html`
        <li>
          <${Download} kind="slip" href="/api${matchPath}/${file}">
            <span class="slip-words">
              <strong>${t(`summary.file.${kind}`)}</strong>
              <span class="muted small">${t(`summary.file.${kind}.use`)}</span>
            </span>
          <//>
        </li>`)}
    </ul>`;
}

function SummaryPage() {
  const loading = useLoad(load);
  if (!loading.data) {
    return html`<${Heading} glyph="录" title=${t("title.summary")} /><${Loaded} from=${loading} />`;
  }
  const { match, game, catalog } = loading.data;
  const decided = match.winners.length ? "win" : "loss";
  const [glyph, tone] = RESULTS[match.ending === "victory" ? decided : match.ending];
  const standing = match.imported ? t("summary.imported") : match.rated ? t("site.rated") : t(`summary.unrated.${match.unrated_because}`);
  const stake = match.stake ? [t("summary.stake", { n: match.stake })] : [];
  const facts = [...(match.name ? [match.name] : []), game.title[language], ...stake, t("records.rounds", { n: match.rounds }), standing, dateTime(match.finished_at)];
  return html`
    <${Heading} glyph=${glyph} tone=${tone} title=${outcome(match, game)} lead=${facts.join(" · ")}>
      <a class="button primary wide-only" href="${matchPath}/replay"><${Icon} name="play" />${t("records.watch")}</a>
    <//>
    <${MatchTabs} />
    <${ForkNote} fork=${match.fork} more=${t("fork.summary.figures")} />
    <${Seats} match=${match} game=${game} catalog=${catalog} />
    <${SecondChance} match=${match} />
    ${match.rated && match.seats.some(({ substitutes }) => substitutes.length) && html`<p class="note small">${t("summary.substitutes")}</p>`}
    <div class="columns">
      <${Section} title=${t("summary.hurts")}><${HurtMatrix} match=${match} catalog=${catalog} /><//>
      <${Section} title=${t("summary.hp")}><${HpChart} match=${match} catalog=${catalog} /><//>
    </div>
    <${Section} title=${t("summary.keep")}><${Downloads} /><//>`;
}

startPage(SummaryPage);
