// The middle of the table: the turn, its phase, and the cards just played.
import { t } from "../../lib/i18n.js";
import { classes, html } from "../../lib/view.js";
import { entryOf } from "../../table/sentence.js";
import { tip } from "../../table/tips.js";
import { Card } from "./card.js";
import { clashOf, lastTold } from "./effects.js";
import { Emblem } from "./emblems.js";
import { nameOf, seatName } from "./words.js";

/** @typedef {{view: import("./shapes.js").View, catalog: import("./shapes.js").Catalog, recent: import("./shapes.js").FeedEvent[]}} Props */

const PHASES = ["prepare", "draw", "main1", "battle", "main2", "end"];
const CLASH_SHOWN = 2;

/** @param {Props} props */
export function Phases({ view, catalog }) {
  return html`
    <ol class="phase-track" aria-label=${t("soul_sync.phases")}>
      ${PHASES.map((phase) => html`
        <li class=${classes(phase === "battle" && view.battle_given_up && "given-up")}
          aria-current=${phase === view.phase ? "step" : undefined} data-tip=${tip(entryOf(catalog, phase))}>
          ${t(`soul_sync.phase.${phase}`)}
        </li>`)}
    </ol>`;
}

/** @param {Props & {onGraveyard: () => void}} props */
export function Centre({ view, catalog, recent, onGraveyard }) {
  const { current, round, boost, extra_attacks, graveyard } = view;
  if (!current) return html`<div class="centre"></div>`;
  return html`
    <div class="centre">
      <p class="whose">
        <small>${t("soul_sync.round", { n: round })}</small>
        <b>${current === view.you ? t("soul_sync.your_turn") : seatName(view, current, catalog)}</b>
      </p>
      <div class="clash">
        ${clashOf(recent).slice(-CLASH_SHOWN).map(({ seq, card = "further_attack" }) => html`
          <${Card} key=${seq} card=${{ name: card }} catalog=${catalog} />`)}
      </div>
      <p class="perks">
        ${boost > 0 && html`<span>${t("soul_sync.boost", { n: boost })}</span>`}
        ${extra_attacks > 0 && html`<span>${t("soul_sync.extra_attacks", { n: extra_attacks })}</span>`}
      </p>
      <p class="piles">
        <span>${t("soul_sync.deck", { n: view.deck_count })}</span>
        <button type="button" disabled=${!graveyard.length} onClick=${onGraveyard}>
          ${t("soul_sync.graveyard", { n: graveyard.length })}
        </button>
      </p>
    </div>`;
}

/** A band across the table while a sync is the latest news. @param {Props} props */
export function SyncBand({ view, catalog, recent }) {
  const event = lastTold(recent);
  if (event?.type !== "synced") return null;
  const { character } = view.seats[event.seat - 1];
  return html`
    <p class="sync-band as-${character}" key=${event.seq} aria-hidden="true">
      <${Emblem} character=${character} share=${1} />
      <span><small>${nameOf(catalog, "sync")}</small><b>${nameOf(catalog, event.stats.form)}</b></span>
    </p>`;
}
