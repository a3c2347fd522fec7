// Finds a toast the shape and the place in which it hides no seat and no control.
import { NEVER, RATHER_NOT, avoiding, boxesOf, follow, placeNear } from "./placing.js";

const CONTROLS = "a[href], button, input, select, textarea, summary, [data-seat], [role='timer']";
/** Covered only when there is no other room. */
const WORDS = ".prompt .question, .banner";
/** Width in pixels and most lines, best first. */
const SHAPES = [[520, 3], [300, 4], [190, 5], [140, 6], [104, 8], [300, 2], [190, 2], [104, 4], [190, 1], [104, 2]];

/** @type {(selector: string) => string} Behind a dialog, nothing is of use. */
const inReach = (selector) => (document.querySelector(".dialog") ? `.dialog :is(${selector})` : selector);

/** @type {(toast: HTMLElement, selector: string) => boolean} */
function hides(toast, selector) {
  const { left, top, right, bottom } = toast.getBoundingClientRect();
  const isOffScreen = right > innerWidth || bottom > innerHeight;
  return isOffScreen || boxesOf(selector).some((box) => box.left < right && left < box.right && box.top < bottom && top < box.bottom);
}

/** @param {HTMLElement} toast */
function place(toast) {
  for (const spared of [`${CONTROLS}, ${WORDS}`, CONTROLS].map(inReach)) {
    const obstacles = [...avoiding(spared, NEVER), ...avoiding(".laid figure, .clash > *, .dialog", RATHER_NOT)];
    const onScreen = obstacles.filter(([box]) => box.bottom > 0 && box.top < innerHeight);
    for (const [width, lines] of SHAPES) {
      toast.style.setProperty("--width", `${width}px`);
      toast.style.setProperty("--lines", String(lines));
      placeNear(toast, [innerWidth / 2, 0], onScreen);
      if (!hides(toast, spared)) return;
    }
  }
}

/**
 * Once placed, it moves only if something comes under it.
 * @param {HTMLElement} toast
 * @returns {() => void} Stops watching.
 */
export function keepOutOfTheWay(toast) {
  place(toast);
  return follow(CONTROLS, () => hides(toast, inReach(CONTROLS)) && place(toast));
}
