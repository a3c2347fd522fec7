// A finished match in two pictures.
import { listOf, t } from "../../lib/i18n.js";
import { classes, html } from "../../lib/view.js";
import { Ledger, toned } from "../parts/frame.js";
import { characterName } from "../parts/games.js";

/** @typedef {import("../parts/games.js").Catalog} Catalog */
/**
 * @typedef {object} SeatRecord
 * @property {number} seat
 * @property {string} name
 * @property {string | null} player_id
 * @property {string | null} bot
 * @property {string | null} role
 * @property {string[]} characters
 * @property {import("./parts.js").Result} result
 * @property {boolean} conceded
 * @property {boolean} alive
 * @property {number} damage_dealt
 * @property {number} damage_taken
 * @property {number} healing
 * @property {number} kills
 * @property {number} score
 * @property {number | null} rating
 * @property {number | null} rating_change
 * @property {Pick<SeatRecord, "name" | "player_id" | "result" | "conceded">[]} substitutes
 */
/**
 * @typedef {object} Summary
 * @property {string} id
 * @property {string} game
 * @property {string | null} name
 * @property {boolean} rated
 * @property {string | null} unrated_because
 * @property {"vote" | "operator" | null} dissolved
 * @property {boolean} imported
 * @property {import("../../lib/forks.js").Fork | null} fork
 * @property {string} finished_at
 * @property {"victory" | "draw" | "aborted"} ending
 * @property {number[]} winners
 * @property {number} rounds
 * @property {number} stake
 * @property {SeatRecord[]} seats
 * @property {{source: number, victim: number, damage: number}[]} hurts
 * @property {number[][]} hp_by_round
 */

const MOST_LABELS = innerWidth > 720 ? 14 : 9;

/** @type {(seat: SeatRecord, catalog: Catalog) => string} */
const called = ({ characters, name }, catalog) => (characters.length === 1 ? characterName(catalog, characters[0]) : name);

/** @param {SeatRecord} seat */
const toneOf = (seat) => toned(seat.role ?? (seat.result === "win" ? "seal" : "teal"));

/** @param {{seat: SeatRecord, catalog: Catalog, children?: unknown}} props */
export function SeatLabel({ seat, catalog, children }) {
  return html`
    <span class="seat-label" style=${toneOf(seat)}>
      <span class="numeral">${seat.seat}</span>${children || html`<span class="clip">${called(seat, catalog)}</span>`}
    </span>`;
}

/** @param {{match: Summary, catalog: Catalog}} props */
export function HurtMatrix({ match: { seats, hurts }, catalog }) {
  const worst = Math.max(...hurts.map(({ damage }) => damage));
  /** @type {(source: number, victim: number) => unknown} */
  const cell = (source, victim) => {
    const damage = hurts.find((hurt) => hurt.source === source && hurt.victim === victim)?.damage;
    if (!damage) return html`<td class=${classes(source === victim && "self")} />`;
    return html`<td><span class="blot" style=${{ "--weight": damage / worst }}>${damage}</span></td>`;
  };
  return html`
    <${Ledger} label=${t("summary.hurts")} kind="matrix">
      <caption class="muted small">${t("summary.hurts_how")}</caption>
      <thead><tr>
        <td />
        ${seats.map((seat) => html`
          <th scope="col" style=${toneOf(seat)} title=${called(seat, catalog)}>
            <span class="numeral">${seat.seat}</span><span class="sr-only">${called(seat, catalog)}</span>
          </th>`)}
      </tr></thead>
      <tbody>
        ${seats.map((source) => html`
          <tr>
            <th scope="row" class="words"><${SeatLabel} seat=${source} catalog=${catalog} /></th>
            ${seats.map((victim) => cell(source.seat, victim.seat))}
          </tr>`)}
      </tbody>
    <//>`;
}

/**
 * A ridge for each seat: ten lines of small whole numbers on one grid would hide each other.
 * @param {{match: Summary, catalog: Catalog}} props
 */
export function HpChart({ match: { seats, hp_by_round: rounds }, catalog }) {
  const top = Math.max(1, ...rounds.flat());
  const last = Math.max(1, rounds.length - 1);
  const stride = Math.ceil(last / MOST_LABELS);
  /** @param {number} round */
  const left = (round) => `${(100 * round) / last}%`;
  /** @param {SeatRecord} seat */
  const ridge = (seat) => {
    const hps = rounds.map((round) => Math.max(0, round[seat.seat - 1]));
    const lived = hps.slice(0, hps.map(Boolean).lastIndexOf(true) + 2);
    const line = lived.map((hp, round) => `${round},${top - hp}`).join(" ");
    const label = t("summary.hp_of", { name: called(seat, catalog), values: listOf(lived.map(String)) });
    return html`
      <${SeatLabel} seat=${seat} catalog=${catalog} />
      <div class="ridge" style=${toneOf(seat)} role="img" aria-label=${label}>
        <svg viewBox="0 0 ${last} ${top}" preserveAspectRatio="none">
          <polygon points="0,${top} ${line} ${lived.length - 1},${top}" /><polyline points=${line} />
        </svg>
        ${lived.map((hp, round) => (round % stride === 0 || round === lived.length - 1) && html`
          <span style=${{ left: left(round), bottom: `${(100 * hp) / top}%` }}>${hp || "×"}</span>`)}
      </div>`;
  };
  return html`
    <div class="panel ridges">
      ${seats.map(ridge)}
      <span class="muted small">${t("summary.round")}</span>
      <div class="axis muted" aria-hidden="true">
        ${rounds.map((_, round) => round % stride === 0 && html`<span style=${{ left: left(round) }}>${round}</span>`)}
      </div>
    </div>`;
}
