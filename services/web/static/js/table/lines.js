// Brush strokes from one seat to others. Any board can use it: seats carry `data-seat`.
import { watchSizes } from "../lib/resizes.js";
import { html, useLayoutEffect, useRef, useState } from "../lib/view.js";

/** @typedef {[x: number, y: number]} Point */

/** How far from a seat's middle a stroke ends, as a share of the seat's size. */
const REACH = 0.28;
const GAP = 3;

/** @type {(box: DOMRect) => Point} */
const middleOf = ({ left, top, width, height }) => [left + width / 2, top + height / 2];

/** @type {(from: Point, to: Point) => string} A stroke that swells toward its arrowhead. */
function stroke([x1, y1], [x2, y2]) {
  const length = Math.hypot(x2 - x1, y2 - y1);
  const [along, across] = [(x2 - x1) / length, (y2 - y1) / length];
  /** @type {(forward: number, aside: number) => string} */
  const at = (forward, aside) =>
    `${x1 + along * forward - across * aside} ${y1 + across * forward + along * aside}`;
  const [middle, neck, bow] = [length / 2, length - 20, length / 14];
  return (
    `M${at(0, 0)}Q${at(middle, bow + 2)} ${at(neck, 6)}L${at(neck - 3, 13)}L${at(length, 0)}` +
    `L${at(neck - 5, -7)}L${at(neck, -1)}Q${at(middle, bow - 3)} ${at(0, 0)}z`
  );
}

/** @type {(board: HTMLElement, from: number, to: number[]) => string[]} */
function strokesOn(board, from, to) {
  const origin = board.getBoundingClientRect();
  /** @param {number} seat */
  const boxOf = (seat) => {
    const element = board.querySelector(`[data-seat="${seat}"]`) ?? board;
    const box = element.getBoundingClientRect();
    if (!element.classList.contains("near")) return box;
    // A stroke stops above the near seat and the prompt bar, which would hide a part of it,
    // and clear of the left flank, whose lowest seat would seem to be meant.
    const bar = board.querySelector(".prompt")?.getBoundingClientRect() ?? box;
    // On a phone that is held sideways, both lie beside the other seats.
    if (bar.left > origin.left + origin.width / 3) return new DOMRect(bar.left - GAP, middleOf(box)[1], 1, 1);
    return new DOMRect(origin.left + origin.width / 3, Math.min(box.top, bar.top) - GAP, 1, 1);
  };
  /** @type {(box: DOMRect, toward: DOMRect) => Point} Near its edge, to leave the seat readable. */
  const endIn = (box, toward) => {
    const [[x, y], [farX, farY]] = [middleOf(box), middleOf(toward)];
    const share = REACH * Math.min(box.width / Math.abs(farX - x), box.height / Math.abs(farY - y));
    return [x + (farX - x) * share - origin.left, y + (farY - y) * share - origin.top];
  };
  const user = boxOf(from);
  const targets = to.filter((seat) => seat !== from).map(boxOf);
  return targets.map((target) => stroke(endIn(user, target), endIn(target, user)));
}

/**
 * It covers its parent, which must be positioned. Give it a `key` to draw it afresh.
 * @param {{from: number, to: number[], tone?: string}} props
 */
export function Lines({ from, to, tone = "" }) {
  const sheet = useRef(/** @type {SVGElement | null} */ (null));
  const [paths, setPaths] = useState(/** @type {string[]} */ ([]));
  // After every render and resize: a banner, a longer prompt or a turned phone moves the seats.
  useLayoutEffect(() => {
    const board = /** @type {HTMLElement} */ (sheet.current?.parentElement);
    return watchSizes([board, ...board.querySelectorAll("[data-seat]")], () => {
      const measured = strokesOn(board, from, to);
      if (measured.join() !== paths.join()) setPaths(measured);
    });
  });
  return html`
    <svg class="lines ${tone}" ref=${sheet} aria-hidden="true">
      ${paths.map((path) => html`<path d=${path} />`)}
    </svg>`;
}
