// What the viewer's charts share. Each is an SVG 100 high, in which time runs to the right.
import { html } from "../lib/view.js";

/** @param {string} role */
export const colourOf = (role) => ({ "--tone": `var(--${role}, var(--teal))` });

/**
 * A line at the present, and a veil over what is still to come.
 * @param {{x: number, width: number}} props
 */
export function Cursor({ x, width }) {
  return html`
    <g class="replay-cursor">
      <rect x=${x} width=${width - x} height="100" />
      <line x1=${x} x2=${x} y2="100" />
    </g>`;
}
