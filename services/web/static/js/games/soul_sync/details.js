// The dialogs that say everything in words: one seat, and the graveyard.
import { t } from "../../lib/i18n.js";
import { html } from "../../lib/view.js";
import { Dialog } from "../../lib/widgets.js";
import { Entries } from "../../table/tips.js";
import { cardEntry, factsOf, formEntries, seatName } from "./words.js";

/** @typedef {{view: import("./shapes.js").View, catalog: import("./shapes.js").Catalog, onClose: () => void}} Props */

/** @param {Props & {seat: import("./shapes.js").Seat}} props */
export function SeatDetails({ view, seat, catalog, onClose }) {
  /** @param {import("./shapes.js").Card[] | null} cards */
  const explained = (cards) => (cards ?? []).map(({ name }) => cardEntry(catalog, name));
  const distances = seat.distances.flatMap((n, index) =>
    n === null ? [] : `${seatName(view, index + 1, catalog)} ${n}`);
  /** @type {[string, import("../../table/tips.js").Entry[]][]} */
  const parts = [
    ["form", seat.general ? formEntries(catalog, seat.general) : []],
    ["next_form", seat.general && !seat.synced ? formEntries(catalog, `${seat.general}_synced`) : []],
    ["distance", distances.length ? [{ title: distances.join(" · "), body: t("soul_sync.distance.rule") }] : []],
    ["equipment", explained(seat.equipment)],
    ["traps", explained(seat.traps)],
    ["hand", explained(seat.hand)],
  ];
  return html`
    <${Dialog} title=${seat.name} onClose=${onClose}>
      <div class="stack">
        <p class="row">${factsOf(view, seat, catalog).map((fact) => html`<span class="tag">${fact}</span>`)}</p>
        ${parts.filter(([, entries]) => entries.length).map(([part, entries]) => html`
          <section class="details"><h3>${t(`soul_sync.${part}`)}</h3><${Entries} entries=${entries} /></section>`)}
      </div>
    <//>`;
}

/** @param {Props} props */
export function Graveyard({ view: { graveyard }, catalog, onClose }) {
  const entries = catalog.cards.flatMap(({ id }) => {
    const copies = graveyard.filter((name) => name === id).length;
    const entry = cardEntry(catalog, id);
    return copies ? { ...entry, title: `${entry.title} ×${copies}` } : [];
  });
  return html`
    <${Dialog} title=${t("soul_sync.graveyard", { n: graveyard.length })} onClose=${onClose}>
      <div tabindex="0"><${Entries} entries=${entries} /></div>
    <//>`;
}
