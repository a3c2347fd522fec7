// The tray holds what a prompt offers that is not on the board.
import { t } from "../lib/i18n.js";
import { classes, html, useState } from "../lib/view.js";
import { Icon } from "../lib/widgets.js";
import { wayLabel } from "./pick-words.js";
import { entryOf } from "./sentence.js";
import { tip } from "./tips.js";

/** @typedef {import("./seam.js").Children} Children */
/** @typedef {import("./seam.js").Picking} Picking */
/** @typedef {import("./seam.js").Prompt} Prompt */

/** @type {(prompt: Prompt, what: "cards" | "targets") => number[]} Across all its options. */
export const offered = ({ options }, what) => [
  ...new Set(options.flatMap((option) => option[what]?.among ?? [])),
];

/** @type {(prompt: Prompt, id: number) => import("./seam.js").Card | null} Null if it is unseen. */
export const shownCard = ({ shown = [], behind = [] }, id) => [...shown, ...behind].find((card) => card.id === id) ?? null;

/**
 * It can be folded down to its title. Only one that is `covering` lies over the seats: it is for
 * a choice in which no seat is picked.
 * @param {{title: string, look?: string, covering?: boolean, children: Children}} props
 */
export function Tray({ title, look, covering, children }) {
  const [folded, fold] = useState(false);
  return html`
    <section class=${classes("tray", look, folded ? "folded" : covering && "covering")} aria-label=${title}
      data-spread=${folded || covering ? undefined : ""}>
      <div class="tray-head">
        <h2>${title}</h2>
        <button type="button" class="button quiet" aria-expanded=${!folded} onClick=${() => fold(!folded)}>
          ${t(folded ? "table.tray.unfold" : "table.tray.fold")}<${Icon} name="fold" />
        </button>
      </div>
      <div class="tray-body" hidden=${folded}>${children}</div>
    </section>`;
}

/** @param {{label?: string, children: Children}} props */
export function Shelf({ label, children }) {
  return html`
    <div class="shelf" role="group" aria-label=${label}>
      ${label && html`<p>${label}</p>`}
      <div class="shelf-cards">${children}</div>
    </div>`;
}

/**
 * The seats that can be picked, again, by name and next to the cards.
 * @param {{picking: Picking, seatName: (seat: number) => string, label: string}} props
 */
export function SeatChoices({ picking, seatName, label }) {
  const seats = offered(picking.prompt, "targets");
  if (!seats.length) return null;
  return html`
    <${Shelf} label=${label}>
      ${seats.map((seat) => {
        const { open, order, tap } = picking.seat(seat);
        return html`
          <button type="button" class="button small" data-target=${seat} disabled=${!open}
            aria-pressed=${order > 0} onClick=${tap}>${seatName(seat)}</button>`;
      })}
    <//>`;
}

/** @typedef {{table: import("./match.js").Scene, picking: import("./use-picking.js").Answering}} Props */

/**
 * A skill's modes, or the cards that it can make. Those that the viewer holds stand out.
 * @param {Props} props
 */
function Ways({ table: { view, catalog }, picking: { draft, select } }) {
  /** @type {import("./seam.js").Card[]} */
  const hand = view.seats[Number(view.you) - 1].hand;
  const { title, body } = entryOf(catalog, String(draft.selection.action));
  return html`
    <${Tray} title=${title} look="ways" covering>
      <${Shelf} label=${draft.undecided[0].sample.mode ? body : t("table.tray.ways")}>
        ${draft.undecided.map((action) => html`
          <button type="button" class=${classes("button small", hand.some(({ name }) => name === action.sample.do) && "held")}
            data-options=${action.options.join(" ")} data-tip=${tip(entryOf(catalog, action.sample.do))}
            aria-pressed="false" onClick=${() => select(draft.afterAction(action))}>${wayLabel(action.sample, catalog)}</button>`)}
      <//>
    <//>`;
}

/**
 * Serves any prompt for which the game has no picker of its own.
 * @param {Props} props
 */
export function PlainTray({ table, picking }) {
  const { page, view, catalog, seatName } = table;
  const { prompt, draft } = picking;
  if (draft.undecided[0]?.menu) return html`<${Ways} table=${table} picking=${picking} />`;
  const [onBoard, among] = [page.cardsOnBoard(view), offered(prompt, "cards")];
  const shown = prompt.shown?.flatMap(({ id }) => id || []) ?? [];
  const ids = [...new Set([...shown, ...among])].filter((id) => !onBoard.includes(id));
  // What cannot be picked at all is there to be looked at.
  const usable = ids.filter((id) => picking.card(id).open || !among.includes(id));
  const { ahead } = picking;
  if (ahead.length && !usable.length) {
    return html`
      <${Tray} title=${t("table.pick.ahead")}>
        <${Shelf}>${ahead.map((card) => html`<${page.Card} key=${card.id} card=${card} catalog=${catalog} />`)}<//>
      <//>`;
  }
  if (!usable.length) return null;
  return html`
    <${Tray} title=${prompt.about && prompt.kind !== "respond" ? entryOf(catalog, prompt.about).title : t("table.tray")}>
      <${Shelf}>
        ${ids.map((id) => {
          const card = html`<${page.Card} key=${id} card=${shownCard(prompt, id)} catalog=${catalog} spot=${picking.card(id)} />`;
          const place = page.whereIs?.(view, id, catalog);
          return place ? html`<figure key=${id}>${card}<figcaption><span>${place}</span></figcaption></figure>` : card;
        })}
      <//>
      <${SeatChoices} picking=${picking} seatName=${seatName} label=${t("table.tray.seats")} />
    <//>`;
}
