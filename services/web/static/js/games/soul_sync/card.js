import { t } from "../../lib/i18n.js";
import { classes, html } from "../../lib/view.js";
import { Pickable } from "../../table/pickable.js";
import { tip } from "../../table/tips.js";
import { Glyph } from "./emblems.js";
import { cardEntry, kindOf } from "./words.js";

/** @typedef {import("../../table/seam.js").CardProps} CardProps */

/** @param {CardProps} props */
export function Card({ card, catalog, spot }) {
  if (!card) {
    return html`<${Pickable} look="soul-card back" label=${t("soul_sync.unseen")} spot=${spot}><${Glyph} of=${null} /><//>`;
  }
  const entry = cardEntry(catalog, card.name);
  const kind = kindOf(catalog, card.name);
  return html`
    <${Pickable} look=${classes("soul-card", `is-${kind}`, (entry.body?.length ?? 0) > 75 && "wordy")}
      label="${entry.note} ${entry.title} ${entry.body}" tipText=${tip(entry)} spot=${spot}>
      <span class="card-kind">${entry.note}</span>
      <${Glyph} of=${kind} />
      <b class="card-name">${entry.title}</b>
      <span class="card-text">${entry.body}</span>
    <//>`;
}

/**
 * A worn or set card, in one line.
 * @param {CardProps & {card: import("./shapes.js").Card}} props
 */
export function Slip({ card, catalog, spot }) {
  const entry = cardEntry(catalog, card.name);
  const kind = kindOf(catalog, card.name);
  return html`
    <${Pickable} look="soul-slip is-${kind}" label=${entry.title} tipText=${tip(entry)} spot=${spot}>
      <${Glyph} of=${kind} /><span>${entry.title}</span>
    <//>`;
}
