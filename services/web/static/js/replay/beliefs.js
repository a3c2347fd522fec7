// What one bot made of everyone else's role, turn by turn.
import { Problem, SelectField } from "../lib/forms.js";
import { listOf, t } from "../lib/i18n.js";
import { word } from "../lib/phrases.js";
import { useLoad } from "../lib/tasks.js";
import { html, useState } from "../lib/view.js";
import { Cursor, colourOf } from "./charts.js";
import { OMNISCIENT } from "./film.js";

/** @typedef {import("./film.js").Reel} Reel */
/** @typedef {Record<string, number>} Chances Each role's, in per cent. */

/**
 * One band for each role, stacked to 100 %.
 * @param {{samples: Chances[], roles: string[], width: number, now: number}} props
 */
function Bands({ samples, roles, width, now }) {
  /** @param {number} count */
  const edge = (count) =>
    samples.flatMap((chances, at) => {
      const y = 100 - roles.slice(0, count).reduce((sum, role) => sum + (chances[role] ?? 0), 0);
      return [`${at + 0.15},${y}`, `${at + 0.85},${y}`];
    });
  return html`
    <svg class="replay-bands" viewBox="0 0 ${width} 100" preserveAspectRatio="none" aria-hidden="true">
      ${roles.map((role, below) => html`
        <polygon style=${colourOf(role)} points=${[...edge(below + 1), ...edge(below).reverse()].join(" ")} />`)}
      <${Cursor} x=${now + 0.5} width=${width} />
    </svg>`;
}

/** @param {{source: import("./film.js").Source, reel: Reel, frame: import("./film.js").Frame}} props */
export function BeliefChart({ source, reel: { film, page, viewer }, frame: { seq, view } }) {
  const { data, error, reload } = useLoad(source.beliefs);
  const [picked, setPicked] = useState(String(viewer));
  if (error) return html`<${Problem} error=${error} onRetry=${reload} />`;
  if (!data) return html`<p class="muted" role="status">${t("common.loading")}</p>`;
  if (!Object.keys(data.bots).length) return html`<p class="muted">${t("replay.beliefs.none")}</p>`;
  // A bot reckons from its own role, so its beliefs give that away.
  const bots = Object.keys(data.bots).filter((seat) => viewer === OMNISCIENT || viewer === Number(seat));
  if (!bots.length) return html`<p class="muted">${t("replay.beliefs.secret")}</p>`;

  const bot = bots.includes(picked) ? picked : bots[0];
  const samples = data.bots[bot];
  const turn = Math.max(0, data.seqs.filter((start) => start <= seq).length - 1);
  const now = Math.min(turn, samples.length - 1);
  const { roles, texts } = film.catalog;
  /** @param {number} seat */
  const called = (seat) => page.seatName(view, seat, film.catalog);
  /** @param {string} role */
  const roleName = (role) => word(texts, `name.${role}`);
  /** @param {import("../table/seam.js").SeatView} other */
  const row = ({ seat, role }) => {
    const history = samples.map((sample) => sample[seat] ?? {});
    const likeliest = Object.entries(history[now]).filter(([, chance]) => chance > 0).sort((a, b) => b[1] - a[1]);
    return html`
      <li>
        <div class="row apart small">
          <span><b>${called(seat)}</b> ${role && html`<span class="tag" style=${colourOf(role)}>${roleName(role)}</span>`}</span>
          <span class="muted">${listOf(likeliest.slice(0, 2).map(([each, chance]) => `${roleName(each)} ${chance}%`))}</span>
        </div>
        <${Bands} samples=${history} roles=${roles} width=${data.seqs.length} now=${now} />
      </li>`;
  };
  return html`
    <div class="stack tight replay-beliefs">
      <${SelectField} label=${t("replay.beliefs.whose")} value=${bot} onChange=${setPicked}
        choices=${bots.map((seat) => [seat, t("replay.as_seat", { seat, name: called(Number(seat)) })])} />
      <p class="muted small">${turn > now ? t("replay.beliefs.fallen") : t("replay.beliefs.lead")}</p>
      <div class="row small">${roles.map((role) => html`<span class="replay-key" style=${colourOf(role)}>${roleName(role)}</span>`)}</div>
      <ul>${view.seats.filter(({ seat }) => String(seat) !== bot).map(row)}</ul>
    </div>`;
}
