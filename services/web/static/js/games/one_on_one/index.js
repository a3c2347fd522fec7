// A seat plays up to three generals, one after another.
import { t } from "../../lib/i18n.js";
import { classes, html } from "../../lib/view.js";
import { withSeat } from "../../table/seating.js";
import { tip } from "../../table/tips.js";
import { except, ofSeat } from "../sanguosha/apply.js";
import { pageOf } from "../sanguosha/page.js";
import { Nameplate } from "../sanguosha/plate.js";
import { generalEntries } from "../sanguosha/tile.js";
import { generalName, generalOf, hasEntered, isEntry } from "../sanguosha/words.js";
import { Draft } from "./draft.js";

/** @typedef {import("../sanguosha/shapes.js").Seat} Seat */
/** @typedef {import("../sanguosha/shapes.js").Catalog} Catalog */
/** @typedef {import("../../table/seam.js").FeedEvent} FeedEvent */

const ENTRY_MS = 1100;
/** For how many sentences an entry stays announced. */
const HERALDED = 2;

/** @type {import("../sanguosha/apply.js").Changes} */
const changes = {
  generals_laid: (view, { face_up, hidden }) => ({ ...view, laid_out: face_up, laid_face_down: hidden }),
  general_drafted: (view, { seat, general, face_down }) => ({
    ...withSeat(view, seat, ({ drafted }) => ({ drafted: [...drafted, general ?? null] })),
    laid_out: except(view.laid_out, general),
    laid_face_down: view.laid_face_down - Number(Boolean(face_down)),
  }),
  lined_up: ofSeat(({ reserves }, { generals, count }) => ({ reserves: reserves && generals, reserve_count: count })),
  general_chosen: (view, { seat }, before) => withSeat(view, seat, ({ reserves, reserve_count, fallen }) => {
    const { general } = before.seats[seat - 1];
    return { alive: true, lost: [], fired: [], reserves: reserves && reserves.slice(1), reserve_count: Math.max(0, reserve_count - 1), fallen: general ? [...fallen, general] : fallen };
  }),
};

/** @param {import("../sanguosha/mode.js").SeatProps} props The generals who have fallen, and those still to enter. */
function Bench({ seat, catalog }) {
  if (!hasEntered(seat)) return null;
  const { fallen, reserves, reserve_count: count } = seat;
  /** @type {(id: string | null, look?: string) => import("../../table/seam.js").Children} */
  const chip = (id, look) => (id
    ? html`<span class=${classes("benched", look, `kingdom-${generalOf(catalog, id)?.faction}`)} data-tip=${tip(...generalEntries(catalog, id))}>${generalName(catalog, id)}</span>`
    : html`<span class="benched unknown" role="img" aria-label=${t("sanguosha.unseen_general")}>?</span>`);
  return html`
    <div class="bench">
      <p class="reserves"><small>${t(count ? "one_on_one.reserves" : "one_on_one.last")}</small>${(reserves ?? Array(count).fill(null)).map((id) => chip(id))}</p>
      ${fallen.length > 0 && html`<p class="fallen"><small>${t("one_on_one.lost")}</small>${fallen.map((id) => chip(id, "gone"))}</p>`}
    </div>`;
}

/** @param {import("../sanguosha/mode.js").SceneProps & {recent: FeedEvent[]}} props */
function Entry({ view, recent, catalog }) {
  const entry = recent.filter(({ say }) => say).slice(-HERALDED).reverse().find(isEntry);
  return entry && view.seats[entry.seat - 1].fallen.length > 0 && html`
    <p class="herald entering" key=${entry.seq} aria-hidden="true">
      <span>${t(entry.seat === view.you ? "one_on_one.enters.yours" : "one_on_one.enters")}</span><b>${generalName(catalog, entry.general)}</b>
    </p>`;
}

/** @type {(seat: Seat, catalog: Catalog) => Record<string, import("../../table/tips.js").Entry[]>} */
function detailsOf({ general, drafted, reserves, reserve_count: count, fallen }, catalog) {
  /** @param {(string | null)[]} ids */
  const explained = (ids) => ids.flatMap((id) => (id ? generalEntries(catalog, id) : { title: t("sanguosha.unseen_general") }));
  if (reserves) return { [t("one_on_one.reserves")]: explained(reserves) };
  // A general who was taken face down is known once they have entered.
  const played = [...fallen, general];
  const known = drafted.filter((id) => id && !played.includes(id));
  const unplayed = [...known, ...Array(Math.max(0, drafted.length - played.length - known.length)).fill(null)];
  return { [t("one_on_one.possible", { n: count })]: count ? explained(unplayed) : [] };
}

/** @param {{view: import("../sanguosha/shapes.js").View, seat: number, catalog: Catalog}} props */
function Portrait({ view, seat, catalog }) {
  const { fallen, general, kingdom } = view.seats[seat - 1];
  return html`
    <span class="sanguosha portrait played">
      ${fallen.map((id) => html`<${Nameplate} general=${id} kingdom=${generalOf(catalog, id)?.faction} catalog=${catalog} />`)}
      <${Nameplate} general=${general} kingdom=${kingdom} catalog=${catalog} />
    </span>`;
}

const shared = pageOf({ Opening: Draft, Extras: Entry, Retinue: Bench, changes, detailsOf });

/** @type {typeof shared} */
export const page = {
  ...shared,
  Portrait,
  isOut: ({ reserve_count: count }) => !count,
  pace: (event) => (isEntry(event) ? ENTRY_MS : shared.pace(event)),
};
