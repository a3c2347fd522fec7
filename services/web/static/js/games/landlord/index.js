// The bidding, and the stake that comes of it.
import { t } from "../../lib/i18n.js";
import { classes, html } from "../../lib/view.js";
import { PlayerName } from "../../lib/widgets.js";
import { entryOf } from "../../table/sentence.js";
import { tip } from "../../table/tips.js";
import { ofSeat } from "../sanguosha/apply.js";
import { Briefing, Muster } from "../sanguosha/muster.js";
import { OFFER_CHANGES, OthersOffers } from "../sanguosha/offers.js";
import { pageOf } from "../sanguosha/page.js";
import { nameOf } from "../sanguosha/words.js";

/** @typedef {import("../sanguosha/mode.js").SceneProps} SceneProps */

const LANDLORD_SKILLS = ["feiyang", "bahu"];

/** @type {(bid: number) => string} */
const bidWords = (bid) => (bid ? t("landlord.bid", { n: bid }) : t("landlord.passed"));

/** @param {SceneProps} props */
function Bids({ view: { seats, you, stake }, catalog }) {
  const speaker = stake === null && seats.find(({ bid }) => bid === null);
  const highest = Math.max(1, ...seats.map(({ bid }) => bid ?? 0));
  return html`
    <ol class="bids" aria-label=${t("landlord.bidding")}>
      ${seats.map((each) => {
        const { seat, name, role, bid } = each;
        const waiting = each === speaker ? t("landlord.speaking") : "–";
        return html`
          <li class=${classes(each === speaker && "speaking", (role ? role === "landlord" : bid === highest) && "leading")}>
            <span>${seat === you ? t("landlord.you") : html`<${PlayerName} name=${name} />`}</span>
            <b>
              ${role && html`<span class="role role-${role}">${nameOf(catalog, role)}</span> `}
              ${role === "landlord" ? t("landlord.stake_of", { n: stake ?? 0 }) : bid === null ? !role && waiting : bidWords(bid)}
            </b>
          </li>`;
      })}
    </ol>`;
}

/** @param {SceneProps} props */
function Opening(props) {
  const { view, catalog } = props;
  const bidding = view.stake === null;
  return html`
    <${Muster} ...${props} title=${bidding ? t("landlord.bidding") : undefined}>
      <${Bids} ...${props} />
      ${bidding && html`
        <p class="prize">
          ${t("landlord.prize")}
          ${LANDLORD_SKILLS.map((id) => entryOf(catalog, id)).map((entry) => html` <span class="term" tabindex="0" data-tip=${tip(entry)}>${entry.title}</span>`)}
        </p>`}
      <${Briefing} ...${props} />
      <${OthersOffers} ...${props} />
    <//>`;
}

/** @param {SceneProps} props */
function Stake({ view: { stake } }) {
  if (!stake) return null;
  const about = { title: t("landlord.stake_of", { n: stake }), body: t("landlord.stake.about", { n: stake, twice: 2 * stake }) };
  return html`<p class="stake" data-tip=${tip(about)}><small>${t("landlord.stake")}</small> <b>${stake}</b></p>`;
}

/** @type {import("../../table/seam.js").GamePage} */
export const page = {
  ...pageOf({
    Opening,
    Extras: Stake,
    changes: { ...OFFER_CHANGES, bid: ofSeat((_, { stake }) => ({ bid: stake })), stake_set: (view, { stake }) => ({ ...view, stake }) },
  }),
  stakeOf: ({ stake, seats }, seat) => (stake ?? 0) * (seats[seat - 1].role === "landlord" ? 2 : 1),
};
