// Each side's chance of winning through the match, and the decisions that moved it most.
import { Problem } from "../lib/forms.js";
import { hasText, t } from "../lib/i18n.js";
import { word } from "../lib/phrases.js";
import { useLoad } from "../lib/tasks.js";
import { html, useMemo } from "../lib/view.js";
import { Cursor, colourOf } from "./charts.js";
import { Caption } from "./chronicle.js";
import { frameAfter, frameAt, turnBeside } from "./film.js";

/** @typedef {import("./film.js").Odds} Odds */
/** @typedef {import("./film.js").Reel} Reel */
/** @typedef {{reel: Reel, index: number, onJump: (index: number) => void}} Props */

/** They tell the sides apart without colour. */
const DASHES = ["none", "6 3", "2 2", "8 2 2 2"];
const LEVELS = [0, 50, 100];
const MOST_ROUND_LABELS = 4;

/**
 * Where everything lies along the viewer's frames, from the first turn on, in per cent of the width.
 * @param {Odds} odds
 * @param {Reel} reel
 */
function layOut({ seqs, sides, swings }, { frames }) {
  const last = frames.length - 1;
  const first = Math.min(turnBeside(frames, -1, 1), frameAt(frames, seqs[0]));
  /** @param {number} index */
  const xOf = (index) => (100 * Math.max(0, index - first)) / Math.max(1, last - first);
  let reached = 0;
  const shownAt = seqs.map((seq) => {
    while (reached < last && frames[reached + 1].seq <= seq) reached++;
    return reached;
  });
  /** @type {(x: number, chance: number) => string} */
  const point = (x, chance) => `${x.toFixed(2)},${100 - chance}`;
  // A chance holds until the step before the next one, so that a swing is drawn where it happened.
  const lines = sides.map(({ chances }) => {
    const rises = chances.slice(1).map((chance, at) => `H${xOf(Math.max(shownAt[at], shownAt[at + 1] - 3)).toFixed(2)}L${point(xOf(shownAt[at + 1]), chance)}`);
    return `M${point(0, chances[0])}${rises.join("")}H100`;
  });
  const marks = swings.map((swing) => {
    const [from, to] = [frameAfter(frames, swing.seq, swing.seat), frameAt(frames, swing.until)];
    const deaths = frames.slice(from + 1, to + 1).filter(({ landmark }) => landmark === "death");
    return { ...swing, from, to, deaths, x: xOf(to) };
  });
  const starts = frames.flatMap(({ turn: { round } }, at) => (round > (frames[at - 1]?.turn.round ?? 0) ? [{ round, x: xOf(at) }] : []));
  let free = 0;
  const rounds = starts.filter(({ x }) => x >= free && x < 92 && (free = x + 100 / MOST_ROUND_LABELS));
  return { xOf, shownAt, lines, marks, rounds, indexAt: (/** @type {number} */ share) => Math.round(first + share * (last - first)) };
}

/** @param {Props & {source: import("./film.js").Source}} props */
export function OddsChart({ source, ...props }) {
  const { data, error, reload } = useLoad(source.odds);
  if (error) return html`<${Problem} error=${error} onRetry=${reload} />`;
  if (!data) return html`<p class="muted" role="status">${t("common.loading")}</p>`;
  if (!data.seqs.length) return html`<p class="muted">${t("replay.odds.none")}</p>`;
  return html`<${Chances} odds=${data} ...${props} />`;
}

/** @param {Props & {odds: Odds}} props */
function Chances({ odds, reel, index, onJump }) {
  const { xOf, shownAt, lines, marks, rounds, indexAt } = useMemo(() => layOut(odds, reel), [odds, reel]);
  const { film, frames } = reel;
  const { sides } = odds;
  const now = Math.max(0, shownAt.filter((at) => at <= index).length - 1);
  const names = sides.map(({ role, seats }) => {
    const key = `replay.odds.side.${role}`;
    const name = seats.length > 1 && hasText(key) ? t(key) : word(film.catalog.texts, `name.${role}`);
    const alike = sides.filter((side) => side.role === role);
    if (alike.length === 1) return name;
    // A seat's number would tell a role that this viewer does not know.
    const known = alike.every((side) => frames[index].view.seats[side.seats[0] - 1].role);
    return known ? t("replay.as_seat", { seat: seats[0], name }) : `${name} ${"AB"[alike.findIndex((side) => side.seats === seats)]}`;
  });
  /** @type {(side: number, path: string) => unknown} */
  const line = (side, path) => html`<path d=${path} style=${colourOf(sides[side].role)} stroke-dasharray=${DASHES[side]} />`;
  /** @param {MouseEvent & {currentTarget: Element}} event */
  const tap = ({ clientX, currentTarget }) => {
    const { left, width } = currentTarget.getBoundingClientRect();
    onJump(indexAt((clientX - left) / width));
  };
  return html`
    <div class="stack tight replay-odds">
      <ul class="row small">
        ${sides.map(({ chances }, side) => html`
          <li><svg aria-hidden="true">${line(side, "M0,5H26")}</svg>${names[side]} <b>${chances[now]}%</b></li>`)}
      </ul>
      <div class="replay-plot" role="img" aria-label=${t("replay.odds.chart")}>
        <svg viewBox="0 0 100 100" preserveAspectRatio="none" onClick=${tap}>
          <path class="is-grid" d=${LEVELS.map((y) => `M0,${y}H100`).join("") + rounds.map(({ x }) => `M${x},0V100`).join("")} />
          ${lines.map((path, side) => line(side, path))}
          <${Cursor} x=${xOf(index)} width=${100} />
        </svg>
        ${LEVELS.map((level) => html`<span class="is-level" style=${{ top: `${100 - level}%` }}>${level}%</span>`)}
        ${rounds.map(({ round, x }) => html`<span class="is-round" style=${{ left: `${x}%` }}>${t("replay.round", { n: round })}</span>`)}
        ${marks.map(({ side, x, after, from }, at) => html`
          <span class="replay-pin" style=${{ ...colourOf(sides[side].role), left: `${x}%`, top: `${100 - after}%` }}
            onClick=${() => onJump(from)}>${at + 1}</span>`)}
      </div>
      <p class="muted small">${t("replay.odds.lead")} ${film.seats.some(({ conceded }) => conceded) && t("replay.odds.conceded")}</p>
      <h2>${t("replay.odds.swings")}</h2>
      ${!marks.length && html`<p class="muted">${t("replay.odds.no_swings")}</p>`}
      <ol>
        ${marks.map(({ side, from, to, deaths, before, after }, at) => html`
          <li>
            <button aria-current=${from <= index && index <= to ? "step" : undefined} onClick=${() => onJump(from)}>
              <span class="replay-pin" style=${colourOf(sides[side].role)}>${at + 1}</span>
              <span>
                ${[frames[from], ...deaths].map((frame) => html`<${Caption} reel=${reel} frame=${frame} />${" "}`)}
                <small>${t("replay.odds.swing", { round: frames[from].turn.round, side: names[side], before, after })}</small>
              </span>
            </button>
          </li>`)}
      </ol>
    </div>`;
}
