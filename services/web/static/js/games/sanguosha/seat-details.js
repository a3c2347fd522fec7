import { Chips } from "../../lib/forms.js";
import { t } from "../../lib/i18n.js";
import { html, useContext } from "../../lib/view.js";
import { Dialog } from "../../lib/widgets.js";
import { entryOf } from "../../table/sentence.js";
import { Entries } from "../../table/tips.js";
import { ModeContext } from "./mode.js";
import { Plate } from "./plate.js";
import { bySlot } from "./seat.js";
import { cardEntry, factsOf, generalName, generalOf, nameOf, seatName, skillEntry, skillsOf, tokenEntry, tokensOf } from "./words.js";

/**
 * Everything about one seat in words, and the viewer's guess at its role.
 * @param {{view: import("./shapes.js").View, seat: import("./shapes.js").Seat, catalog: import("./shapes.js").Catalog,
 *   guess?: string, onGuess?: (seat: number, role: string | null) => void, onClose: () => void}} props
 */
export function SeatDetails({ view, seat, catalog, guess, onGuess, onClose }) {
  const { guessable, detailsOf } = useContext(ModeContext);
  /** @param {import("./shapes.js").Card[]} cards */
  const explained = (cards) => cards.map((card) => cardEntry(catalog, card));
  const sections = Object.entries({
    role: seat.role ? [entryOf(catalog, seat.role)] : [],
    skills: skillsOf(seat, catalog),
    equipment: explained(bySlot(seat.equipment, catalog)),
    judging: explained(seat.judging),
    marks: tokensOf(view, seat, catalog).map(tokenEntry),
    forms: (seat.forms ?? []).flatMap((id) => (
      generalOf(catalog, id)?.skills.map((skill) => ({ ...skillEntry(catalog, skill), note: generalName(catalog, id) })) ?? [])),
    hand: explained(seat.hand ?? []),
  }).map(([name, entries]) => /** @type {const} */ ([t(`sanguosha.${name}`), entries]));
  const title = seatName(view, seat.seat, catalog);
  return html`
    <${Dialog} title=${seat.general ? `${title} · ${seat.name}` : title} onClose=${onClose}>
      <div class="stack">
        <div class="introduction">
          ${seat.general && html`<span class="sanguosha card-of"><${Plate} general=${seat.general} form=${seat.form} kingdom=${seat.kingdom} catalog=${catalog} /></span>`}
          <div class="row">${factsOf(seat, catalog).map((fact) => html`<span class="tag">${fact}</span>`)}</div>
        </div>
        ${onGuess && guessable && !seat.role && html`
          <${Chips} label=${t("sanguosha.guess")} hint=${t("sanguosha.guess.about")} value=${guess ?? ""}
            onChange=${(/** @type {string} */ role) => onGuess(seat.seat, role || null)}
            choices=${[["", t("sanguosha.guess.none")], ...guessable.map((role) => [role, nameOf(catalog, role)])]} />`}
        ${[...sections, ...Object.entries(detailsOf?.(seat, catalog) ?? {})].map(([heading, entries]) => entries.length > 0 && html`
          <section class="details"><h3>${heading}</h3><${Entries} entries=${entries} /></section>`)}
      </div>
    <//>`;
}
