// Play, pause and step, by button, slider or key.
import { t } from "../lib/i18n.js";
import { classes, html, useLayoutEffect, useState } from "../lib/view.js";
import { Icon } from "../lib/widgets.js";
import { forkFrame, turnBeside } from "./film.js";

/** @typedef {import("./film.js").Reel} Reel */
/** @typedef {ReturnType<typeof usePlayer>} Player */

const SPEEDS = [1, 2, 4, 0.5];
const LEAST_DWELL_MS = 500;

/**
 * @param {Reel} reel
 * @param {number} index
 * @param {(index: number) => void} show
 */
export function usePlayer({ page, frames }, index, show) {
  const [wanted, setWanted] = useState(false);
  const [speed, setSpeed] = useState(SPEEDS[0]);
  const last = frames.length - 1;
  const playing = wanted && index < last;
  // A layout effect is undone with the render itself, so no step can slip in after a pause.
  useLayoutEffect(() => {
    if (!playing) return;
    const dwell = Math.max(LEAST_DWELL_MS, page.pace(frames[index].event));
    const timer = setTimeout(() => show(index + 1), dwell / speed);
    return () => clearTimeout(timer);
  }, [playing, index, speed, frames]);
  return {
    playing,
    speed,
    nextSpeed: () => setSpeed(SPEEDS[(SPEEDS.indexOf(speed) + 1) % SPEEDS.length]),
    pause: () => setWanted(false),
    toggle() {
      if (index === last) show(0);
      setWanted(!playing);
    },
    /** @param {number} to */
    seek(to) {
      setWanted(false);
      show(Math.max(0, Math.min(to, last)));
    },
  };
}

/** @param {{reel: Reel, index: number, player: Player}} props */
export function Transport({ reel, index, player }) {
  const { frames } = reel;
  const forked = forkFrame(reel);
  const last = frames.length - 1;
  const moves = {
    last_turn: () => player.seek(turnBeside(frames, index, -1)),
    step_back: () => player.seek(index - 1),
    play: player.toggle,
    pause: player.toggle,
    step_on: () => player.seek(index + 1),
    next_turn: () => player.seek(turnBeside(frames, index, 1)),
  };
  useLayoutEffect(() => {
    /** @param {KeyboardEvent} event */
    const onKey = (event) => {
      const target = /** @type {Element} */ (event.target);
      if (event.altKey || event.ctrlKey || event.metaKey || target.closest("input, select, [role=dialog]")) return;
      const move = {
        ArrowLeft: event.shiftKey ? moves.last_turn : moves.step_back,
        ArrowRight: event.shiftKey ? moves.next_turn : moves.step_on,
        " ": target.closest("button, a, summary") ? undefined : moves.play,
      }[event.key];
      if (!move) return;
      event.preventDefault();
      move();
    };
    addEventListener("keydown", onKey);
    return () => removeEventListener("keydown", onKey);
  });
  /** @param {keyof typeof moves} move */
  const button = (move) => html`
    <button class=${classes("button square", moves[move] === player.toggle ? "primary" : "quiet")}
      aria-label=${t(`replay.move.${move}`)} title=${t(`replay.move.${move}`)} onClick=${moves[move]}>
      <${Icon} name=${move} />
    </button>`;
  /** @param {{currentTarget: HTMLInputElement}} event */
  const scrub = (event) => player.seek(Number(event.currentTarget.value));
  const { round } = frames[index].turn;
  const where = round ? t("replay.round", { n: round }) : t("replay.setting_up");
  return html`
    <div class="replay-track">
      <div class="replay-marks" aria-hidden="true">
        ${frames.map(({ landmark }, at) => landmark && html`<i class="is-${landmark}" style=${{ left: `${(100 * at) / last}%` }} />`)}
        ${forked !== null && html`<i class="is-fork" style=${{ left: `${(100 * forked) / last}%` }} />`}
      </div>
      <input type="range" min="0" max=${last} value=${index} onInput=${scrub} aria-label=${t("replay.position")}
        aria-valuetext="${where}, ${index + 1} / ${last + 1}" style=${{ "--played": `${(100 * index) / last}%` }} />
    </div>
    <div class="replay-buttons">
      <span class="muted small">${where}</span>
      ${button("last_turn")}${button("step_back")}${button(player.playing ? "pause" : "play")}
      ${button("step_on")}${button("next_turn")}
      <button class="button quiet small" aria-label=${t("replay.speed", { n: player.speed })} onClick=${player.nextSpeed}>
        ${player.speed}×
      </button>
    </div>`;
}
