// Offers of generals and sealed picks, in the modes whose views have them.
import { t } from "../../lib/i18n.js";
import { html } from "../../lib/view.js";
import { ofSeat } from "./apply.js";
import { Tile } from "./tile.js";

/** @type {import("./apply.js").Changes} */
export const OFFER_CHANGES = {
  generals_offered: ofSeat(({ offered }, { generals }) => ({ offered: [...offered, ...generals] })),
  general_picked: ofSeat((_, { general }) => ({ picked: general })),
  general_chosen: ofSeat(() => ({ offered: [], picked: null })),
};

/** @param {import("./mode.js").SceneProps} props Those of other seats that the viewer may see: a partner's, or in a replay all. */
export function OthersOffers({ view, catalog }) {
  return view.seats.filter(({ seat, offered, picked }) => seat !== view.you && (offered.length || picked)).map(({ seat, name, offered, picked }) => html`
    <section class="offer" key=${seat}>
      <h3>${t(picked ? "sanguosha.offer.picked" : "sanguosha.offer", { name })}</h3>
      <div class="tiles">
        ${(offered.length ? offered : [picked]).map((id) => html`
          <${Tile} key=${id} id=${id} catalog=${catalog} picked=${id === picked} stamp=${id === picked && t("sanguosha.picked")} />`)}
      </div>
    </section>`);
}
