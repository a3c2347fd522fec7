// Finds room on a crowded table for something that floats over it.

/** @typedef {{left: number, top: number, right: number, bottom: number}} Box */
/** @typedef {[box: Box, harm: number]} Obstacle Covering a pixel of it is as bad as straying `harm` pixels. */

const GAP = 4;
export const NEVER = 100;
export const RATHER_NOT = 0.02;

/** @type {(selector: string) => DOMRect[]} Of the matching elements that are drawn. */
export const boxesOf = (selector) =>
  [...document.querySelectorAll(selector)].map((each) => each.getBoundingClientRect()).filter(({ width }) => width > 0);

/**
 * What a scrolled hand or tray leaves in sight of an element.
 * @param {Element} element
 * @returns {Box}
 */
export function visibleBoxOf(element) {
  let { left, top, right, bottom } = element.getBoundingClientRect();
  for (let outer = element.parentElement; outer; outer = outer.parentElement) {
    if (getComputedStyle(outer).overflowX === "visible") continue;
    const frame = outer.getBoundingClientRect();
    [left, top] = [Math.max(left, frame.left), Math.max(top, frame.top)];
    [right, bottom] = [Math.min(right, frame.right), Math.min(bottom, frame.bottom)];
  }
  return { left, top, right, bottom };
}

/** @type {(selector: string, harm: number) => Obstacle[]} */
export const avoiding = (selector, harm) => boxesOf(selector).map((box) => [box, harm]);

/** @type {(box: Box) => [x: number, y: number]} */
export const middleOf = ({ left, top, right, bottom }) => [(left + right) / 2, (top + bottom) / 2];

/**
 * Moves a fixed element as near to a point as it can be without covering too much.
 * @param {HTMLElement} element
 * @param {[x: number, y: number]} point
 * @param {Obstacle[]} obstacles
 */
export function placeNear(element, [x, y], obstacles) {
  const { offsetWidth: width, offsetHeight: height } = element;
  /** @type {(wish: number, size: number, room: number, edges: number[][]) => number[]} On the point, or just clear of an obstacle. */
  const stops = (wish, size, room, edges) => {
    const all = [wish - size / 2, ...edges.flatMap(([start, end]) => [start - size - GAP, end + GAP])];
    return [...new Set(all.map((stop) => Math.round(Math.max(GAP, Math.min(stop, room - size - GAP)))))];
  };
  const tops = stops(y, height, innerHeight, obstacles.map(([box]) => [box.top, box.bottom]));
  let best = { left: 0, top: 0, cost: Infinity };
  for (const left of stops(x, width, innerWidth, obstacles.map(([box]) => [box.left, box.right]))) {
    for (const top of tops) {
      let cost = Math.hypot(left + width / 2 - x, top + height / 2 - y);
      for (const [box, harm] of obstacles) {
        const across = Math.min(left + width, box.right) - Math.max(left, box.left);
        const down = Math.min(top + height, box.bottom) - Math.max(top, box.top);
        if (across > 0 && down > 0) cost += across * down * harm;
      }
      if (cost < best.cost) best = { left, top, cost };
    }
  }
  Object.assign(element.style, { left: `${best.left}px`, top: `${best.top}px` });
}

/**
 * Calls `place` now, and again whenever one of the boxes has moved: a banner, a longer prompt,
 * a scrolled hand or a turned phone moves them without telling anyone.
 * @param {string} selector
 * @param {() => void} place
 * @returns {() => void} Stops following.
 */
export function follow(selector, place) {
  let [seen, frame] = ["", 0];
  const look = () => {
    const layout = JSON.stringify([innerWidth, innerHeight, boxesOf(selector)]);
    if (layout !== seen) place();
    seen = layout;
    frame = requestAnimationFrame(look);
  };
  look();
  return () => cancelAnimationFrame(frame);
}
