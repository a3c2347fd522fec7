// A club's seasons, and its tables that are open or in play.
import { get, withQuery } from "../../lib/api.js";
import { boot } from "../../lib/boot.js";
import { t } from "../../lib/i18n.js";
import { useLoad } from "../../lib/tasks.js";
import { html, useState } from "../../lib/view.js";
import { TableSlip } from "../lobby/tables.js";
import { Loaded, Section, Stamp } from "../parts/frame.js";
import { titleOf } from "../parts/games.js";
import { QuietOffer } from "../parts/quiet-offer.js";
import { Invitation } from "./members.js";
import { NewSeason } from "./new-season.js";
import { REFRESH_MS, progressOf } from "./parts.js";

/** @typedef {import("./parts.js").Club} Club */
/** @typedef {import("../parts/games.js").Game} Game */

const STAMPS = { scheduled: ["候", "gold"], running: ["争", "seal"], finished: ["榜", "ink-soft"] };

/** @param {{club: Club, games: Game[]}} props */
export function Overview({ club, games }) {
  const isAlone = club.members.length === 1;
  const invitation = html`<${Section} title=${t("club.invite")}><${Invitation} club=${club} /><//>`;
  return html`
    ${isAlone && invitation}
    <${QuietOffer} />
    ${boot.me?.guest && html`<p class="note small">${t("club.guest")} <a href="/account">${t("club.guest.link")}</a></p>`}
    <div class="columns level">
      <${Seasons} club=${club} games=${games} />
      <${Tables} club=${club} games=${games} />
    </div>
    ${!isAlone && invitation}`;
}

/** @param {{club: Club, games: Game[]}} props */
function Seasons({ club, games }) {
  const [making, setMaking] = useState(false);
  const make = club.organiser && html`<button class="button small" onClick=${() => setMaking(true)}>${t("season.new")}</button>`;
  return html`
    <${Section} title=${t("club.seasons")} aside=${make}>
      ${club.seasons.length
        ? html`<ul class="plain slips">${club.seasons.map((season) => html`<${SeasonSlip} key=${season.id} season=${season} games=${games} />`)}</ul>`
        : html`<p class="empty">${t("club.no_seasons")}</p>`}
      ${making && html`<${NewSeason} club=${club} games=${games} onClose=${() => setMaking(false)} />`}
    <//>`;
}

/** @param {{season: import("./parts.js").ListedSeason, games: Game[]}} props */
function SeasonSlip({ season, games }) {
  const [glyph, tone] = STAMPS[season.status];
  return html`
    <li>
      <a class="slip" href="/seasons/${season.id}">
        <${Stamp} small glyph=${glyph} tone=${tone} hollow=${season.status !== "running"} />
        <span class="slip-words">
          <strong class="clip">${season.name}</strong>
          <span class="muted small">${titleOf(games, season.game)} · ${t("site.seats", { n: season.seats })} · ${progressOf(season)}</span>
        </span>
      </a>
    </li>`;
}

/** @param {{club: Club, games: Game[]}} props */
function Tables({ club, games }) {
  const tables = useLoad(() => get(`/api/clubs/${club.id}/tables`), [], REFRESH_MS);
  /** @param {{matches: {id: string}[]}} listed */
  const draw = ({ matches }) =>
    matches.length
      ? html`<ul class="plain slips">
          ${matches.map((match) => html`<${TableSlip} key=${match.id} match=${{ ...match, club: null }} games=${games} stale=${tables.stale} />`)}
        </ul>`
      : html`<p class="empty">${t("club.no_tables")}</p>`;
  const open = html`<a class="button small" href=${withQuery("/", { club: club.id })}>${t("club.new_table")}</a>`;
  return html`<${Section} title=${t("club.tables")} aside=${open}><${Loaded} from=${tables}>${draw}<//><//>`;
}
