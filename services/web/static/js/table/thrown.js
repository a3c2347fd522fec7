// What can be thrown at a seat, as it looks in the air and once it has landed.
import { html } from "../lib/view.js";

const PETAL = "M20 20c-7-4-9-13-3.5-16 1.5-.8 2.8-.3 3.5 1 .7-1.3 2-1.8 3.5-1C29 7 27 16 20 20z";
const STAMEN = "M20 20v-7";
const FIVE_WAYS = [0, 72, 144, 216, 288];

/** @type {(look: string, shapes: import("./seam.js").Children) => import("./seam.js").Children} */
const drawing = (look, shapes) => html`<svg class="drawing ${look}" viewBox="0 0 40 40" aria-hidden="true">${shapes}</svg>`;

const blossom = () => drawing("blossom", html`
  ${FIVE_WAYS.map((turn) => html`<path d=${PETAL} transform="rotate(${turn} 20 20)" />`)}
  ${FIVE_WAYS.map((turn) => html`<path class="stamen" d=${STAMEN} transform="rotate(${turn} 20 20)" />`)}
  <circle cx="20" cy="20" r="3" />`);

const egg = () => drawing("egg", html`<path d="M20 4c6.5 0 12 11 12 19.5a12 12 0 01-24 0C8 15 13.5 4 20 4z" />`);

const splat = () => drawing("egg", html`
  <path d="M18 5c5-4 7 4 11 3s8 3 5 7 5 6 1 10c-2 2-5 1-5 5 0 7-6 8-6 2 0-4-4-2-6 0-4 3-7 0-7-3s-9-1-8-6c1-4 5-3 3-8s3-7 7-6c2 .4 3-2.5 5-4z" />
  <circle cx="20" cy="18.5" r="6.5" />`);

/** @type {Record<string, Record<"flying" | "landed", () => import("./seam.js").Children>>} */
export const THROWN = { flower: { flying: blossom, landed: blossom }, egg: { flying: egg, landed: splat } };
