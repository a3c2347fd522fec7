import { coverNames } from "../../lib/brush.js";
import { t } from "../../lib/i18n.js";
import { classes, html, useContext, useEffect, useState } from "../../lib/view.js";
import { rowsOf, useFitting } from "../../table/fitting.js";
import { Hand } from "../../table/hand.js";
import { Lines } from "../../table/lines.js";
import { seating } from "../../table/seating.js";
import { Card, Gear } from "./card.js";
import { aimOf, effectOf, heraldOf } from "./effects.js";
import { handOrders } from "./hand-orders.js";
import { Horizon } from "./landscape.js";
import { ModeContext } from "./mode.js";
import { pickerFor } from "./pickers.js";
import { SeatDetails } from "./seat-details.js";
import { SeatCard, Skills, Tokens, bySlot } from "./seat.js";
import { Stage } from "./stage.js";
import { hasEntered } from "./words.js";

/** @typedef {import("./shapes.js").Seat} Seat */
/** @typedef {import("./shapes.js").View} View */

/** @type {(view: View) => number[]} */
export function cardsOnBoard({ seats, you }) {
  const { hand, equipment } = seats[(you ?? 1) - 1];
  return [...(hand ?? []), ...equipment].flatMap(({ id }) => id ?? []);
}

/** @type {(seat: Seat) => Seat} With its cards as what they count as. */
function asCounted(seat) {
  /** @param {import("./shapes.js").Card} face */
  const counted = (face) => {
    const card = seat.counts_as.find(({ id }) => id === face.id);
    return card ? { ...card, face } : face;
  };
  return { ...seat, hand: seat.hand && seat.hand.map(counted), equipment: seat.equipment.map(counted) };
}

/**
 * The near seat's skills, equipment and hand.
 * @param {{view: View, seat: Seat, catalog: import("./shapes.js").Catalog, picking?: import("../../table/seam.js").Picking | null}} props
 */
function Holdings({ view, seat, catalog, picking }) {
  const { Retinue } = useContext(ModeContext);
  /** @param {import("./shapes.js").Card} card */
  const spotOf = ({ id }) => (id ? picking?.card(id) : undefined);
  return html`
    <div class="kit">
      <div class="skills">
        <${Skills} seat=${seat} catalog=${catalog} />
        <${Tokens} view=${view} seat=${seat} catalog=${catalog} />
      </div>
      <div class="gears">
        ${bySlot(seat.equipment, catalog).map((card) => html`<${Gear} card=${card} catalog=${catalog} spot=${spotOf(card)} />`)}
        ${!seat.equipment.length && hasEntered(seat) && html`<span class="bare">${t("sanguosha.no_equipment")}</span>`}
      </div>
      ${Retinue && html`<${Retinue} view=${view} seat=${seat} catalog=${catalog} />`}
    </div>
    <${Hand} game="sanguosha" look="hand" seat=${seat} orders=${handOrders(catalog)} Card=${Card} catalog=${catalog} picking=${picking} />`;
}

/** @param {Omit<import("../../table/seam.js").BoardProps, "view"> & {view: View}} props */
export function Board({ view, catalog, recent, picking, controls, tray, badge, guesses = {}, onGuess }) {
  const [inspected, inspect] = useState(0);
  const { Opening, Extras } = useContext(ModeContext);
  const opening = Opening && !view.seats.some(hasEntered);
  const seats = view.seats.map(asCounted);
  const { near, right, top, left } = seating(seats, view.you ?? 1);
  const board = useFitting(view.round);
  useEffect(() => coverNames(catalog), [catalog]);
  const effect = effectOf(recent, catalog);
  const herald = !picking && heraldOf(recent, view, catalog);
  // The last card has resolved by the time one is asked to play on, or to discard.
  const settled = picking && (picking.prompt.kind === "play" || view.phase === "discard");
  const aim = settled ? undefined : aimOf(recent, view);
  /** @param {Seat} seat */
  const draw = (seat) => html`
    <${SeatCard} key=${seat.seat} view=${view} seat=${seat} catalog=${catalog} near=${seat === near}
      spot=${picking?.seat(seat.seat)} aiming=${picking?.aiming} guess=${guesses[seat.seat]} badge=${badge?.(seat.seat)}
      effect=${effect?.seat === seat.seat ? effect : undefined} onInspect=${() => inspect(seat.seat)} />`;
  return html`
    <div class="sanguosha board across-${top.length} down-${right.length}" ref=${board} style=${rowsOf(view.seats)}>
      <div class="arena">
        <${Horizon} />
        <div class="flank right">${right.map(draw)}</div>
        <div class="far">${top.map(draw)}</div>
        <div class="flank left">${left.map(draw)}</div>
        ${opening ? html`<${Opening} view=${view} catalog=${catalog} picking=${picking} />` : tray}
        <${Stage} view=${view} recent=${recent} catalog=${catalog} />
        ${Extras && !opening && html`<${Extras} view=${{ ...view, seats }} recent=${recent} catalog=${catalog} picking=${picking} />`}
        ${herald && html`<p class="herald ${herald.kind}" key=${herald.seq} aria-hidden="true"><span>${herald.who}</span><b>${herald.skill}</b></p>`}
      </div>
      ${controls}
      <div class=${classes("dock", (opening || picking?.prompt.kind === "general") && "unused")}>
        ${draw(near)}<${Holdings} view=${view} seat=${near} catalog=${catalog} picking=${picking} />
      </div>
      ${aim && !picking?.aiming && !(picking && pickerFor(picking.prompt)?.Picker) && html`<${Lines} key=${aim.seq} from=${aim.from} to=${aim.to} />`}
    </div>
    ${inspected > 0 && html`
      <${SeatDetails} view=${view} seat=${seats[inspected - 1]} catalog=${catalog} guess=${guesses[inspected]}
        onGuess=${onGuess} onClose=${() => inspect(0)} />`}`;
}
