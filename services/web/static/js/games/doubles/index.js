// What partners see of each other: the offer, the pick, and the hand.
import { t } from "../../lib/i18n.js";
import { classes, html } from "../../lib/view.js";
import { sorted } from "../../table/hand.js";
import { Pips } from "../../table/sentence.js";
import { tip } from "../../table/tips.js";
import { handOrders } from "../sanguosha/hand-orders.js";
import { isAlly } from "../sanguosha/mode.js";
import { Briefing, Muster } from "../sanguosha/muster.js";
import { OFFER_CHANGES, OthersOffers } from "../sanguosha/offers.js";
import { pageOf } from "../sanguosha/page.js";
import { cardEntry, kindOf, nameOf, seatName } from "../sanguosha/words.js";

/** @typedef {import("../sanguosha/mode.js").SceneProps} SceneProps */

/** @param {SceneProps["view"]} view */
const partnerIn = (view) => view.seats.find((seat) => isAlly(mode, view, seat));

/** @param {SceneProps} props */
function Opening(props) {
  const { seats, you } = props.view;
  const partner = partnerIn(props.view);
  // A spectator has nothing to read, and sees the seats instead.
  if (!you && seats.every(({ offered, picked }) => !offered.length && !picked)) return null;
  return html`
    <${Muster} ...${props}>
      <${Briefing} ...${props}>${partner && html`<b class="partner">${t("doubles.partner", { name: partner.name, seat: partner.seat })}</b>`}<//>
      <${OthersOffers} ...${props} />
    <//>`;
}

/** @param {SceneProps} props Cards of one name share a slip, so that a large hand stays legible. */
function PartnersHand({ view, catalog, picking }) {
  const partner = partnerIn(view);
  if (!partner?.alive || !partner.hand) return null;
  // A tray that lays the whole hand out needs the room.
  if (partner.hand.length && partner.hand.every(({ id }) => picking?.prompt.shown?.some((card) => card.id === id))) return null;
  const cards = sorted(partner.hand, handOrders(catalog).kind);
  const title = t("doubles.hand", { name: seatName(view, partner.seat, catalog) });
  return html`
    <div class="partners-hand" role="group" aria-label=${title} tabindex="0">
      <b>${cards.length ? t("doubles.holds") : t("doubles.holds_nothing")}</b>
      ${[...new Set(cards.map(({ name }) => name))].map((name) => {
        const alike = cards.filter((card) => card.name === name);
        return html`
          <span key=${name} class=${classes("slip", `kind-${kindOf(catalog, name).kind}`, `name-${name}`)}
            data-tip=${tip(cardEntry(catalog, alike.length > 1 ? { name } : alike[0]))}>
            <b>${nameOf(catalog, name)}</b>${alike.map((card) => html` <${Pips} card=${card} />`)}
          </span>`;
      })}
    </div>`;
}

/** @type {import("../sanguosha/mode.js").Mode} */
const mode = { Opening, Extras: PartnersHand, changes: OFFER_CHANGES };

export const page = pageOf(mode);
