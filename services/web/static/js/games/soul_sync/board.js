import { t } from "../../lib/i18n.js";
import { word } from "../../lib/phrases.js";
import { html, useState } from "../../lib/view.js";
import { rowsOf, useFitting } from "../../table/fitting.js";
import { Hand } from "../../table/hand.js";
import { Lines } from "../../table/lines.js";
import { seating } from "../../table/seating.js";
import { entryOf } from "../../table/sentence.js";
import { tip } from "../../table/tips.js";
import { Card, Slip } from "./card.js";
import { Centre, Phases, SyncBand } from "./centre.js";
import { Graveyard, SeatDetails } from "./details.js";
import { aimOf, flashOf } from "./effects.js";
import { Abilities, SeatPanel } from "./seat.js";
import { kindOf, nameOf } from "./words.js";

/** @typedef {import("./shapes.js").Card} Card */
/** @typedef {import("./shapes.js").Seat} Seat */
/** @typedef {import("./shapes.js").View} View */

/** @type {(view: View) => number[]} */
export function cardsOnBoard({ seats, you }) {
  const { hand, equipment, traps } = seats[(you ?? 1) - 1];
  return [hand, equipment, traps].flatMap((cards) => cards?.flatMap(({ id }) => id ?? []) ?? []);
}

const KINDS = ["attack", "magic", "trap", "equipment"];

/** These cards have no suit or rank. @type {(catalog: import("./shapes.js").Catalog) => import("../../table/hand.js").Orders} */
const handOrders = (catalog) => ({
  kind: ({ name }) => [KINDS.indexOf(kindOf(catalog, name)), catalog.cards.findIndex(({ id }) => id === name)],
});

/** @type {(cards: Card[] | null, count: number) => (Card | null)[]} */
const orBacks = (cards, count) => cards ?? Array(count).fill(null);

/**
 * The near seat's goal, skills, equipment, traps and hand.
 * @param {{seat: Seat, catalog: import("./shapes.js").Catalog, picking?: import("../../table/seam.js").Picking | null}} props
 */
function Loadout({ seat, catalog, picking }) {
  /** @param {Card | null} card */
  const cardProps = (card) => ({ card, catalog, spot: card?.id ? picking?.card(card.id) : undefined });
  /** @type {(part: string, cards: (Card | null)[], slots: number) => import("../../table/seam.js").Children} */
  const rack = (part, cards, slots) => html`
    <div class="rack ${part}" role="group" aria-label=${t(`soul_sync.${part}`)}>
      ${cards.map((card) => (card ? html`<${Slip} ...${cardProps(card)} />` : html`<span class="soul-slip is-trap">?</span>`))}
      ${Array.from({ length: Math.max(0, slots - cards.length) }, () => html`<span class="vacant">${t(`soul_sync.vacant.${part}`)}</span>`)}
    </div>`;
  const goal = seat.synced ? t("soul_sync.upkeep") : seat.general && word(catalog.texts, `condition.${seat.general}`);
  // A phone's cards have no room for their text, so a picked card's takes the goal's place.
  const picked = [seat.hand, seat.equipment, seat.traps].flat().find((card) => card && cardProps(card).spot?.order === 1);
  const note = picked ? entryOf(catalog, picked.name) : { title: nameOf(catalog, "sync"), body: goal };
  return html`
    <div class="loadout as-${seat.character}">
      <p class="goal" data-tip=${note.body ? tip({ title: note.title, body: note.body }) : undefined}>${note.body && html`<b>${note.title}</b> ${note.body}`}</p>
      <${Abilities} seat=${seat} catalog=${catalog} />
      ${rack("equipment", seat.equipment, 2)}
      ${rack("traps", orBacks(seat.traps, seat.trap_count), 3)}
    </div>
    <${Hand} game="soul_sync" look="cards-held" seat=${seat} orders=${handOrders(catalog)} Card=${Card} catalog=${catalog} picking=${picking} />`;
}

/** @param {Omit<import("../../table/seam.js").BoardProps, "view"> & {view: View}} props */
export function Board({ view, catalog, recent, picking, controls, tray, badge }) {
  const [opened, open] = useState(/** @type {number | "graveyard" | null} */ (null));
  const { near, ...sides } = seating(view.seats, view.you ?? 1);
  const [flash, aim] = [flashOf(recent, catalog), aimOf(recent)];
  const board = useFitting(view.round);
  const shared = { view, catalog, recent };
  /** @param {Seat} seat */
  const panel = (seat) => html`
    <${SeatPanel} key=${seat.seat} ...${shared} seat=${seat} near=${seat === near} picking=${picking} badge=${badge?.(seat.seat)}
      flash=${flash?.seat === seat.seat ? flash : undefined} onInspect=${() => open(seat.seat)} />`;
  return html`
    <div class="soul board" ref=${board} style=${rowsOf(view.seats)}>
      <div class="field-of-play">
        ${Object.entries(sides).map(([side, seats]) => html`<div class="wing ${side}">${seats.map(panel)}</div>`)}
        ${tray}
        <${Centre} ...${shared} onGraveyard=${() => open("graveyard")} />
        <${SyncBand} ...${shared} />
      </div>
      <${Phases} ...${shared} />
      ${controls}
      ${(near.general || !picking) && html`
        <div class="cockpit">${panel(near)}<${Loadout} seat=${near} catalog=${catalog} picking=${picking} /></div>`}
      ${aim && !picking?.aiming && html`<${Lines} key=${aim.seq} from=${aim.from} to=${aim.to} />`}
    </div>
    ${opened === "graveyard" && html`<${Graveyard} ...${shared} onClose=${() => open(null)} />`}
    ${typeof opened === "number" && html`<${SeatDetails} ...${shared} seat=${view.seats[opened - 1]} onClose=${() => open(null)} />`}`;
}
