// A season's rules, and what entrants and organisers can still change.
import { del, get, post } from "../../lib/api.js";
import { boot } from "../../lib/boot.js";
import { Problem } from "../../lib/forms.js";
import { language, t } from "../../lib/i18n.js";
import { useAction, useLoad } from "../../lib/tasks.js";
import { duration } from "../../lib/time.js";
import { html, useState } from "../../lib/view.js";
import { Dialog, PlayerName } from "../../lib/widgets.js";
import { Ledger, Loaded } from "../parts/frame.js";
import { RoleTag, percent } from "../records/parts.js";
import { useQuestion } from "./parts.js";

/** @typedef {import("../parts/games.js").Game} Game */
/** @typedef {import("./parts.js").Member} Member */
/** @typedef {{player_id: string, name: string, role: string | null, result: string | null, points: number | null}} Seat */
/**
 * @typedef {object} Standing
 * @property {number} rank
 * @property {string} player_id
 * @property {string} name
 * @property {number} played
 * @property {number} wins
 * @property {number} byes
 * @property {number} points
 * @property {number[]} sat_out
 * @property {string | null} gone
 */
/**
 * @typedef {object} Details
 * @property {{id: string, name: string}} club
 * @property {boolean} organiser
 * @property {string | null} ending
 * @property {string | null} problem
 * @property {import("../../lib/causes.js").Cause | null} problem_cause
 * @property {{packs?: string[]}} options
 * @property {number | null} clock_seconds
 * @property {number | null} response_seconds
 * @property {string} remainder
 * @property {number} vacation_days
 * @property {boolean} rated
 * @property {string} watchers
 * @property {{par: number, wins: {role: string | null, points: number, win_rate: number, capped: boolean}[]}} scoring
 * @property {Standing[]} standings
 * @property {{id: string, round: number, table: number, status: string, counts: boolean, players: Seat[]}[]} matches
 */
/** @typedef {import("./parts.js").ListedSeason & Details} Season */

/** @param {{season: Season, game: Game}} props */
export function Worth({ season: { scoring: { par, wins } }, game }) {
  const capped = wins.find((win) => win.capped);
  return html`
    <${Ledger} label=${t("season.worth")}>
      <thead><tr>
        <th scope="col" class="words">${t("season.worth.role")}</th>
        <th scope="col">${t("stats.column.win_rate")}</th>
        <th scope="col">${t("season.worth.win")}</th>
      </tr></thead>
      <tbody>
        ${wins.map(({ role, points, win_rate: rate, capped }) => html`
          <tr>
            <th scope="row" class="words">${role ? html`<${RoleTag} role=${role} game=${game} />` : t("season.worth.anyone")}</th>
            <td>${percent(rate)}</td>
            <td>${capped && html`<span class="muted small">${t("season.worth.most")} </span>`}<b>${points}</b></td>
          </tr>`)}
      </tbody>
    <//>
    <ul class="muted small fine-print">
      <li>${wins[0].role ? t("season.worth.about", { par }) : t("season.worth.even", { par })}</li>
      ${capped && html`<li>${t("season.worth.capped", { n: capped.points })}</li>`}
      <li>${t("season.worth.others", { par })}</li>
      <li>${t("season.worth.byes", { par })}</li>
      <li>${t("season.worth.substitutes")}</li>
    </ul>`;
}

/** @param {{season: Season, game: Game, reload: () => void}} props */
export function Terms({ season, game, reload }) {
  const [ask, question] = useQuestion(reload);
  const path = `/api/seasons/${season.id}`;
  const pool = game.pools.find(({ packs }) => String([...packs].sort()) === String([...(season.options.packs ?? [])].sort()));
  const facts = [
    [t("season.seats"), season.seats],
    [t("season.rounds"), season.rounds],
    [t("create.pool"), pool?.title[language]],
    [t("create.clock"), season.clock_seconds ? duration(season.clock_seconds) : t("clock.none")],
    [t("create.response_clock"), season.response_seconds && duration(season.response_seconds)],
    [t("season.remainder"), t(`season.remainder.${season.remainder}`)],
    [t("season.vacation"), t("time.days", { n: season.vacation_days })],
    [t("season.watchers"), t(`season.watchers.${season.watchers}`)],
    [t("season.ratings"), season.rated ? t("season.ratings.on") : t("site.unrated")],
  ];
  const isOn = season.status !== "finished";
  const isScheduled = season.status === "scheduled";
  /** @type {(name: string, act: () => Promise<unknown>, kind?: string) => unknown} */
  const button = (name, act, kind = "") => html`
    <button class="button small ${kind}" onClick=${() => ask({ title: t(`season.${name}`), about: t(`season.${name}.about`), act })}>${t(`season.${name}`)}</button>`;
  return html`
    <dl class="panel facts">
      ${facts.map(([label, value]) => value && html`<div><dt class="muted">${label}</dt><dd>${value}</dd></div>`)}
    </dl>
    ${isOn && html`<p class="muted small">${t("season.notices")} <a href="/account">${t("season.notices.link")}</a></p>`}
    ${isOn && season.organiser && html`
      <div class="row">
        ${isScheduled && button("start_early", () => post(`${path}/start`))}
        ${!isScheduled && season.round < season.rounds && button("last_round", () => post(`${path}/end`, { after_round: true }))}
        ${button(isScheduled ? "call_off" : "end", () => post(`${path}/end`), "danger")}
      </div>`}
    ${question}`;
}

/** @param {{season: Season, reload: () => void}} props */
export function Entry({ season, reload }) {
  const [ask, question] = useQuestion(reload);
  const [managing, setManaging] = useState(false);
  if (season.status === "finished" || season.round >= season.rounds) return null;
  const staying = season.standings.filter(({ gone }) => !gone).map((entrant) => entrant.player_id);
  const me = boot.me?.id ?? "";
  const withdraw = () =>
    ask({ title: t("season.withdraw"), about: t("season.withdraw.about"), act: () => del(`/api/seasons/${season.id}/entrants/${me}`) });
  return html`
    <div class="row">
      ${season.organiser && html`<button class="button small" onClick=${() => setManaging(true)}>${t("season.manage")}</button>`}
      ${staying.includes(me) && html`<button class="button small" onClick=${withdraw}>${t("season.withdraw")}</button>`}
      ${!staying.includes(me) && !season.organiser && html`<p class="muted small">${t("season.not_entered")}</p>`}
    </div>
    ${managing && html`<${Entrants} season=${season} staying=${staying} reload=${reload} onClose=${() => setManaging(false)} />`}
    ${question}`;
}

/** @param {{season: Season, staying: string[], reload: () => void, onClose: () => void}} props */
function Entrants({ season, staying, reload, onClose }) {
  const path = `/api/seasons/${season.id}/entrants`;
  const club = useLoad(() => get(`/api/clubs/${season.club.id}`));
  const toggle = useAction((/** @type {Member} */ { id, name }) => (staying.includes(id) ? del(`${path}/${id}`) : post(path, { name })).then(reload));
  /** @param {{members: Member[]}} loaded */
  const draw = ({ members }) => html`
    <ul class="plain roll">
      ${members.map((member) => html`
        <li key=${member.id}>
          <${PlayerName} name=${member.name} />
          <button class="button small" aria-busy=${toggle.busy} onClick=${() => toggle.run(member)}>
            ${staying.includes(member.id) ? t("season.take_out") : t("season.enter")}<span class="sr-only"> ${member.name}</span>
          </button>
        </li>`)}
    </ul>`;
  return html`
    <${Dialog} title=${t("season.manage")} onClose=${onClose}>
      <div class="stack tight">
        <p class="muted small">${t("season.manage.about")}</p>
        <${Problem} error=${toggle.error} />
        <${Loaded} from=${club}>${draw}<//>
      </div>
    <//>`;
}
