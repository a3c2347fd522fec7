// Fits a board to the height that a browser's bars, the banners, the prompt and a tray leave it.
// It takes one step of thrift after another until all is in sight, and lists those taken in
// `data-fit`. The game's sheets say what each step gives up.
import { watchSizes } from "../lib/resizes.js";
import { useLayoutEffect, useRef } from "../lib/view.js";

/**
 * Ever more of the steps, and then all that again with one's own part of the table `bare`.
 * @type {(steps: string[]) => string[]}
 */
function layoutsBy(steps) {
  const layouts = ["", ...steps.map((_, index) => steps.slice(0, index + 1).join(" "))];
  return [...layouts, ...layouts.map((layout) => `${layout} bare`)];
}

/**
 * `low`: smaller pictures. `brief`: signs for words. `plain`: no skills. `tight`: only what a
 * choice turns on. `rows`: the seats leave their ring and line up.
 */
const LAYOUTS = layoutsBy(["low", "brief", "plain", "tight", "rows"]);
/** A spread of cards needs the table's whole width, which only rows leave free. */
const LAYOUTS_AROUND_SPREAD = layoutsBy(["low", "brief", "rows", "plain", "tight"]);
/** Enough of a tray to scroll through, in pixels. */
const LEAST_TRAY = 64;

/** @type {(board: HTMLElement) => number} In pixels, and blind to what is only in flight. */
function excessOf(board) {
  const { bottom } = board.getBoundingClientRect();
  return Math.max(...[...board.children].flatMap((part) => {
    if (!(part instanceof HTMLElement)) return [];
    const excess = part.offsetTop + part.offsetHeight - board.clientHeight;
    // Both offsets are rounded, so together they can claim a pixel that no step would win back.
    return excess === 1 && part.getBoundingClientRect().bottom - bottom < 0.5 ? 0 : excess;
  }));
}

/**
 * Steps are taken back only when the room itself changes, so seats keep still from prompt to prompt.
 * @param {HTMLElement} board
 * @returns {() => void} Stops watching.
 */
function keepFitted(board) {
  /** @type {unknown[]} */
  let room = [];
  let taken = 0;
  const fit = () => {
    const spread = board.querySelector("[data-spread]");
    const tray = /** @type {HTMLElement | null} */ (board.querySelector("[data-spread] .tray-body"));
    const now = [board.clientWidth, board.clientHeight, spread];
    if (now.some((each, index) => each !== room[index])) {
      [room, taken, board.dataset.fit] = [now, 0, ""];
      tray?.style.removeProperty("max-height");
    }
    const layouts = spread ? LAYOUTS_AROUND_SPREAD : LAYOUTS;
    while (excessOf(board) > 0 && taken < layouts.length - 1) board.dataset.fit = layouts[++taken];
    const excess = excessOf(board);
    if (tray && excess > 0) tray.style.maxHeight = `${Math.max(LEAST_TRAY, tray.offsetHeight - excess)}px`;
  };
  const [stopWatching, changes] = [watchSizes([board], fit), new MutationObserver(fit)];
  // The whole page: a banner takes room from outside, and the resize would tell of it a frame late.
  changes.observe(document.body, { subtree: true, childList: true, characterData: true, attributeFilter: ["class"] });
  fit();
  return () => {
    stopWatching();
    changes.disconnect();
  };
}

/**
 * The `ref` for a board, which must be positioned and as high as its parent.
 * @param {unknown} occasion When it changes, the board tries its roomiest layout again.
 */
export function useFitting(occasion) {
  const board = useRef(/** @type {HTMLElement | null} */ (null));
  useLayoutEffect(() => keepFitted(/** @type {HTMLElement} */ (board.current)), [occasion]);
  return board;
}

/** @type {(seats: unknown[]) => object} A board's style: how many opponents make a row, if they line up. */
export function rowsOf(seats) {
  const others = seats.length - 1;
  return { "--others": others, "--columns": others > 5 ? Math.ceil(others / 2) : others };
}
