import { language, t } from "../../lib/i18n.js";
import { classes, html } from "../../lib/view.js";
import { Pickable } from "../../table/pickable.js";
import { Pips } from "../../table/sentence.js";
import { tip } from "../../table/tips.js";
import { cardEntry, cardTitle, kindOf, kindWords, nameOf } from "./words.js";

/** @typedef {import("../../table/seam.js").Spot} Spot */

/** One breath of the brush, left open. */
const RING =
  "M58 7C33 2 8 21 6 48c-2 28 20 47 45 47 26 0 45-21 44-45 0-12-5-23-13-30 5 9 8 19 7 30-2 21-18 37-38 37" +
  "C29 87 14 70 15 49c2-20 19-35 40-33 7 0 9-7 3-9z";

export function Ring() {
  return html`<svg class="ring" viewBox="0 0 100 100" aria-hidden="true"><path d=${RING} /></svg>`;
}

/**
 * A name in calligraphy. Its class says how many characters the sheet must make room for.
 * @param {{text: string}} props
 */
export function Brush({ text }) {
  // The long names all break after their second character: 青龙, 偃月刀.
  const lines = text.length > 4 ? `${text.slice(0, 2)}\n${text.slice(2)}` : text;
  return html`<span class="brush n${Math.min(text.length, 5)}" lang="zh" aria-hidden="true">${lines}</span>`;
}

/** @param {import("../../table/seam.js").CardProps & {card: import("./shapes.js").Card | null}} props */
export function Card({ card, catalog, spot }) {
  if (!card) {
    return html`
      <${Pickable} look="sanguosha-card back" label=${t("sanguosha.unseen")} spot=${spot}>
        <span class="seal" lang="zh" aria-hidden="true">史</span>
      <//>`;
  }
  const look = classes("sanguosha-card", `kind-${kindOf(catalog, card.name).kind}`, `name-${card.name}`);
  return html`
    <${Pickable} look=${look} label=${cardTitle(catalog, card)} tipText=${tip(cardEntry(catalog, card))} spot=${spot}>
      <${Ring} />
      <${Pips} card=${card} />
      ${card.face && html`
        <s class="printed">${card.face.name === card.name ? html`<${Pips} card=${{ ...card.face, rank: null }} />` : nameOf(catalog, card.face.name)}</s>`}
      <${Brush} text=${catalog.texts[`name.${card.name}`].zh} />
      <span class="caption">${language === "zh" ? kindWords(catalog, card.name) : nameOf(catalog, card.name)}</span>
    <//>`;
}

/** @type {Record<string, string>} */
const GEAR_SIGNS = { offensive_horse: "−1", defensive_horse: "+1" };
/** @type {Record<string, string>} */
const GEAR_ICONS = {
  weapon: "M20 4l-1 5-9 9-4-4 9-9zM4 12l8 8M7.5 16.5L4 20",
  armor: "M12 3l8 3v6c0 4-3 7.5-8 9-5-1.5-8-5-8-9V6z",
  treasure: "M4 11a8 7 0 0116 0zM5 11v8M9.5 11v8M14.5 11v8M19 11v8",
};

/**
 * An equipment card as a slip of paper.
 * @param {{card: import("./shapes.js").Card, catalog: import("./shapes.js").Catalog, spot?: Spot}} props
 */
export function Gear({ card, catalog, spot }) {
  const { kind, reach } = kindOf(catalog, card.name);
  return html`
    <${Pickable} look=${classes("gear", `kind-${kind}`, card.face && "altered")} label=${cardTitle(catalog, card)} tipText=${tip(cardEntry(catalog, card))} spot=${spot}>
      <b>
        ${kind in GEAR_ICONS && html`<svg class="icon" viewBox="0 0 24 24"><path d=${GEAR_ICONS[kind]} /></svg>`}
        ${GEAR_SIGNS[kind] ?? (reach || "")}
      </b>
      <span class="gear-name">${nameOf(catalog, card.name)}</span>
      <${Pips} card=${card} />
    <//>`;
}
