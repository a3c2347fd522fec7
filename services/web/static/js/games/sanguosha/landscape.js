// Each general's own ink-wash landscape, drawn from nothing but their id.
import { html, useMemo } from "../../lib/view.js";

const WIDTH = 120;
const HORIZON_WIDTH = 560;
const HEIGHT = 150;
/** From far to near: where a ridge's foot lies, and how high its peaks may rise. */
const RIDGES = [
  [96, 50],
  [118, 44],
  [142, 34],
];

/**
 * Numbers from 0 to 1 that depend only on `text`.
 * @param {string} text
 */
function seeded(text) {
  let state = [...text].reduce((sum, letter) => Math.imul(sum, 31) + letter.charCodeAt(0), 7);
  return () => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return state / 2 ** 32;
  };
}

/** @type {(next: () => number, foot: number, rise: number, width: number) => string} */
function ridge(next, foot, rise, width) {
  let x = -30 * next() - 5;
  let path = `M${x} ${HEIGHT}V${foot}`;
  while (x < width) {
    const span = 26 + 34 * next();
    const peak = foot - rise * (0.35 + 0.65 * next());
    const [summit, valley] = [x + span * (0.35 + 0.3 * next()), foot - rise * 0.25 * next()];
    path += `C${x + span * 0.2} ${foot - rise * 0.3} ${summit - span * 0.16} ${peak} ${summit} ${peak}`;
    x += span;
    path += `S${x - span * 0.2} ${valley} ${x} ${valley}`;
  }
  return `${path}V${HEIGHT}z`;
}

/** @param {{of: string}} props */
export function Landscape({ of }) {
  return useMemo(() => {
    const next = seeded(of);
    const ridges = RIDGES.map(([foot, rise]) => ridge(next, foot, rise, WIDTH));
    const [x, y] = [56 + 30 * next(), 30 + 16 * next()];
    return html`
      <svg class="landscape" viewBox="0 0 ${WIDTH} ${HEIGHT}" preserveAspectRatio="xMidYMid slice" aria-hidden="true">
        <circle cx=${74 + 24 * next()} cy=${52 + 16 * next()} r=${12 + 9 * next()} />
        <path class="geese" d="M${x} ${y}q3-2 5 1q2-3 5-2m3 7q2-1.5 4 .8q1.5-2.3 4-1.6" />
        ${ridges.map((path, depth) => html`<path class="mist" d=${path} /><path class="ridge-${depth}" d=${path} />`)}
      </svg>`;
  }, [of]);
}

/** The far hills behind the whole table. */
export function Horizon() {
  return useMemo(() => {
    const next = seeded("horizon");
    return html`
      <svg class="horizon" viewBox="0 0 ${HORIZON_WIDTH} ${HEIGHT}" preserveAspectRatio="xMidYMax slice" aria-hidden="true">
        ${RIDGES.map(([foot, rise]) => html`<path d=${ridge(next, foot, rise, HORIZON_WIDTH)} />`)}
      </svg>`;
  }, []);
}
