// The middle of the table: the turn, the piles, and the cards of the action in progress.
import { t } from "../../lib/i18n.js";
import { classes, html } from "../../lib/view.js";
import { tip } from "../../table/tips.js";
import { sameFace } from "./apply.js";
import { Card, Ring } from "./card.js";
import { cardEntry, nameOf, seatName, traitsOf } from "./words.js";

/** @typedef {import("./shapes.js").Catalog} Catalog */
/** @typedef {import("../../table/seam.js").FeedEvent} FeedEvent */
/** @typedef {import("./shapes.js").Card} Card */
/**
 * @typedef {object} Laid
 * @property {Card | null} card Null while it lies face down.
 * @property {number} [seat]
 * @property {string} [note]
 * @property {string} [stamp] What came of it.
 * @property {string} [claim] The name that it was declared to have.
 */

const PHASES = ["prepare", "judge", "draw", "play", "discard", "finish"];
const MOST_LAID = 5;
const RED_STAMPS = ["hit", "won", "false"];

/** @type {(event: FeedEvent, catalog: Catalog) => Laid[]} */
function laidBy(event, catalog) {
  /** @type {(note: string, seat: number) => Laid[]} */
  const each = (note, seat) => event.cards.map((/** @type {Card} */ card) => ({ card, seat, note }));
  switch (event.type) {
    case "card_used":
    case "card_played":
      return [{ card: event.card, seat: event.seat, note: event.skill && nameOf(catalog, event.skill) }];
    case "judged":
      return [{ card: event.card, seat: event.seat, note: nameOf(catalog, event.about), stamp: event.hit ? "hit" : "miss" }];
    case "contested":
      return event.seats.map((/** @type {number} */ seat, /** @type {number} */ at) => (
        { card: event.cards[at], seat, note: t("sanguosha.laid.contest"), stamp: !event.winner ? "tie" : seat === event.winner ? "won" : "beaten" }));
    case "cards_seen":
      return each(t("sanguosha.laid.seen"), event.seat);
    case "cards_shown":
      return each(t("sanguosha.laid.shown"), event.seat);
    case "cards_moved":
      return ["discard", "recast"].includes(event.reason) ? each(t(`sanguosha.laid.${event.reason}`), event.source.seat) : [];
    default:
      return [];
  }
}

/**
 * What has been laid down since the latest action began. Cards turned up for all to pick from
 * take the whole stage while any are left.
 * @type {(view: import("./shapes.js").View, recent: FeedEvent[], catalog: Catalog) => {laid: (Laid & {key: string})[], market: boolean}}
 */
function laidCards(view, recent, catalog) {
  /** @type {(Laid & {key: string})[]} */
  let laid = [];
  /** @type {Card[]} */
  let revealed = [];
  /** @type {Laid & {key: string} | undefined} The card that was laid face down, until it is used or lost. */
  let sealed;
  for (const event of recent) {
    const { type, seat, skill, cards } = event;
    const isSealed = skill && traitsOf(catalog, skill).includes("sealed");
    const opens = type === "card_used" ? !event.about : ["turn_began", "contested", "general_chosen"].includes(type);
    if (opens || (isSealed && type === "skill_fired" && seat === view.current)) [laid, revealed] = [[], []];
    if (event.reason === "reveal") revealed = cards;
    if (isSealed && type === "skill_fired") {
      laid.push((sealed = { card: null, seat, note: nameOf(catalog, skill), key: String(event.seq) }));
    } else if (sealed && seat === sealed.seat && type === "declared") {
      sealed.claim = event.about;
    } else if (sealed && seat === sealed.seat && (type === "cards_shown" || (isSealed && cards))) {
      Object.assign(sealed, { card: cards[0], stamp: String(cards[0].name === sealed.claim) });
      if (!laid.includes(sealed)) laid.push(sealed);
    } else {
      if (type === "cards_moved" && sealed?.card) sealed = undefined;
      laid.push(...laidBy(event, catalog).map((each, index) => ({ ...each, key: `${event.seq}.${index}` })));
    }
  }
  const left = view.processing.filter((card) => revealed.some((each) => sameFace(card, each)));
  if (!left.length) return { laid: laid.slice(-MOST_LAID), market: false };
  return { laid: left.map((card, index) => ({ card, key: String(index) })), market: true };
}

/** @param {{view: import("./shapes.js").View, recent: FeedEvent[], catalog: Catalog}} props */
export function Stage({ view, recent, catalog }) {
  // The first round is counted only after its first turn has begun.
  const { current, phase } = view;
  const round = view.round || 1;
  const { laid, market } = laidCards(view, recent, catalog);
  const discards = [...view.discard_top].reverse();
  return html`
    <div class="stage">
      <${Ring} />
      <div class="turn">
        ${current && html`
          <p>
            <span>${t("sanguosha.round", { n: round })}</span>
            <b>${current === view.you ? t("sanguosha.your_turn") : t("sanguosha.turn_of", { name: seatName(view, current, catalog) })}</b>
          </p>
          <ol class="phases">
            ${PHASES.map((each) => html`<li aria-current=${each === phase ? "step" : undefined}>${t(`sanguosha.phase.${each}`)}</li>`)}
          </ol>`}
      </div>
      <div class=${classes("laid", market && "market")} data-spread=${market ? "" : undefined}>
        ${laid.map(({ key, card, seat, note, stamp, claim }) => html`
          <figure key=${key + Boolean(card)} data-stamp=${stamp}>
            <${Card} card=${card} catalog=${catalog} />
            ${claim && html`<q class="claim" data-tip=${tip(cardEntry(catalog, { name: claim }))}>${nameOf(catalog, claim)}</q>`}
            ${stamp && html`<span class=${classes("judged", RED_STAMPS.includes(stamp) && "hit")}>${t(`sanguosha.laid.${stamp}`)}</span>`}
            <figcaption>${Boolean(seat) && html`<b>${seatName(view, Number(seat), catalog)}</b>`}<span>${note}</span></figcaption>
          </figure>`)}
      </div>
      <div class="piles" hidden=${!view.deck_count && !view.discard_count}>
        <p class="pile deck">
          <${Card} card=${null} catalog=${catalog} />
          <span>${t("sanguosha.deck")} <b>${view.deck_count}</b></span>
        </p>
        <p class="pile discards">
          ${discards.length > 0 && html`<${Card} card=${discards[0]} catalog=${catalog} />`}
          <span data-tip=${tip(...discards.map((card) => cardEntry(catalog, card)))}>${t("sanguosha.discards")} <b>${view.discard_count}</b></span>
        </p>
      </div>
    </div>`;
}
