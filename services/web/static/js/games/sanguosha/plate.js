// A general as a picture: the painted card, and the small portrait of a list.
import { language } from "../../lib/i18n.js";
import { Likeness } from "../../lib/media.js";
import { html } from "../../lib/view.js";
import { Brush } from "./card.js";
import { Landscape } from "./landscape.js";
import { generalName, nameOf } from "./words.js";

/** @typedef {import("./shapes.js").Catalog} Catalog */
/** @typedef {import("../../table/seam.js").Children} Children */

/** @param {{general: string | null}} props */
function Picture({ general }) {
  return html`<span class="vignette"><${Likeness} of=${general}><${Landscape} of=${general ?? ""} /><//></span>`;
}

/**
 * A general's painted card, as far as it is the same wherever it is shown.
 * @param {{general: string | null, form?: string | null, kingdom: string | null | undefined, catalog: Catalog, children?: Children}} props
 *   One who shows a `form` keeps their name, and has its picture.
 */
export function Plate({ general, form, kingdom, catalog, children }) {
  return html`
    <span class="plate kingdom-${kingdom ?? "none"}" aria-hidden="true">
      <span class="face">
        ${general && html`<${Brush} text=${catalog.texts[`character.${general}`].zh} />`}
        <${Picture} general=${form ?? general} />
        ${general && language !== "zh" && html`<span class="latin">${generalName(catalog, general)}</span>`}
      </span>
      ${children}
    </span>`;
}

/** @param {{general: string | null, kingdom?: string | null, catalog: Catalog}} props */
export function Nameplate({ general, kingdom, catalog }) {
  return html`
    <span class="nameplate kingdom-${kingdom ?? "none"}">
      <${Picture} general=${general} />
      <span class="called">${general && generalName(catalog, general)}</span>
    </span>`;
}

/** @param {{view: import("./shapes.js").View, seat: number, catalog: Catalog}} props */
export function Portrait({ view, seat, catalog }) {
  const { general, kingdom, role } = view.seats[seat - 1];
  return html`
    <span class="sanguosha portrait">
      <${Nameplate} general=${general} kingdom=${kingdom} catalog=${catalog} />
      ${role && html`<span class="role role-${role}">${nameOf(catalog, role)}</span>`}
    </span>`;
}
