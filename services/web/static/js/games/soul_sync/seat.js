// One seat's panel: HP, AP, traps, equipment, the way to sync, and its distance.
import { listOf, t } from "../../lib/i18n.js";
import { classes, html } from "../../lib/view.js";
import { entryOf } from "../../table/sentence.js";
import { tip } from "../../table/tips.js";
import { Slip } from "./card.js";
import { Emblem, Glyph } from "./emblems.js";
import { factsOf, formEntries, nameOf, skillsOf, syncGauge } from "./words.js";

/** @typedef {import("./shapes.js").Catalog} Catalog */
/** @typedef {import("./shapes.js").Seat} Seat */
/** @typedef {import("./shapes.js").View} View */

const TRAP_SLOTS = [0, 1, 2];
const MOST_CELLS = 14;

/**
 * Cells past `max` are AP that the end phase will take; `locked` ones are drained.
 * @param {{name: string, value: number, max: number, locked?: number}} props
 */
function Meter({ name, value, max, locked = 0 }) {
  const cells = Array.from({ length: Math.min(MOST_CELLS, Math.max(max, value + locked)) }, (_, index) =>
    classes(index < value ? "full" : index < value + locked && "locked", index >= max && "over"));
  return html`
    <span class=${classes("meter", name.toLowerCase(), value <= 1 && "low")}>
      <small>${name}</small><b>${value}</b>
      <span class="cells">${cells.map((look) => html`<i class=${look}></i>`)}</span>
    </span>`;
}

/** @param {{seat: Seat, gauge: string}} props */
function Readings({ seat, gauge }) {
  return html`
    <span class="readings" aria-hidden="true">
      <${Meter} name="HP" value=${seat.hp} max=${seat.max_hp} />
      <${Meter} name="AP" value=${seat.ap} max=${seat.max_ap} locked=${seat.drained} />
      <span class="counts">
        <span class="held"><${Glyph} of="hand" />${seat.hand_count}</span>
        <span class="set">${TRAP_SLOTS.map((slot) => html`<i class=${slot < seat.trap_count ? "full" : ""}>!</i>`)}</span>
        <span class="numbers"><span>RAN ${seat.ran}</span>${seat.defence > 0 && html`<span>DEF ${seat.defence}</span>`}</span>
      </span>
      <span class="gauge">${gauge}</span>
    </span>`;
}

/** @param {{view: View, seat: Seat}} props */
function Distance({ view, seat }) {
  const from = view.you ?? view.current;
  const mine = from ? view.seats[from - 1].distances[seat.seat - 1] : null;
  if (!from || mine === null) return null;
  const theirs = seat.distances[from - 1] ?? 0;
  const body = t("soul_sync.distance.about", { from, mine, theirs });
  return html`
    <p class=${classes("range", mine <= 0 && "within")} data-tip=${tip({ title: t("soul_sync.distance"), body })}>
      ${t("soul_sync.distance.short", { n: String(mine).replace("-", "−") })}
      <span> · ${t(mine <= 0 ? "soul_sync.distance.within" : "soul_sync.distance.beyond")}</span>
    </p>`;
}

/** @param {{seat: Seat, catalog: Catalog}} props */
export function Abilities({ seat, catalog }) {
  return html`
    <p class="abilities">
      ${skillsOf(catalog, seat.general).map((skill) => html`<span data-tip=${tip(entryOf(catalog, skill))}>${nameOf(catalog, skill)}</span>`)}
    </p>`;
}

/**
 * @param {{view: View, seat: Seat, catalog: Catalog, near: boolean, picking?: import("../../table/seam.js").Picking | null,
 *   badge?: import("../../table/seam.js").Children, flash?: import("./effects.js").Flash, onInspect: () => void}} props
 *   The `near` seat's skills and cards are drawn beside it instead.
 */
export function SeatPanel({ view, seat, catalog, near, picking, badge, flash, onInspect }) {
  const { general, character, alive } = seat;
  const spot = picking?.seat(seat.seat);
  const title = general ? nameOf(catalog, general) : t("soul_sync.choosing");
  const gauge = syncGauge(view, seat, catalog);
  const cards = near ? [] : seat.equipment;
  /** @param {import("./shapes.js").Card[] | null} hidden */
  const named = (hidden) => listOf((hidden ?? []).map(({ name }) => nameOf(catalog, name)));
  const look = classes(
    "unit",
    `as-${character}`,
    near && "near",
    !alive && "out",
    alive && seat.synced && "synced",
    alive && view.current === seat.seat && "acting",
    picking?.aiming && (spot?.open ? "aimable" : "unaimable"),
    spot?.order && "aimed",
  );
  return html`
    <div class=${look} data-seat=${seat.seat}>
      <p class="pilot"><b>${seat.seat}</b><bdi>${seat.name}</bdi>${alive && badge}</p>
      <button type="button" class="frame" data-target=${spot?.open ? seat.seat : undefined}
        aria-pressed=${spot?.open ? spot.order > 0 : undefined} onClick=${spot?.open ? spot.tap : onInspect}
        data-tip=${general ? tip(...formEntries(catalog, general)) : undefined}>
        <span class="identifier"><${Emblem} character=${character} share=${alive ? gauge.share : 0} /><b>${title}</b></span>
        <span class="sr-only">${listOf(factsOf(view, seat, catalog))}</span>
        ${alive && general && html`<${Readings} seat=${seat} gauge=${gauge.label} />`}
        ${!alive && html`<span class="fallen" aria-hidden="true">${t("soul_sync.out")}</span>`}
        ${cards.length > 0 && html`<span class="slips">${cards.map((card) => html`<${Slip} card=${card} catalog=${catalog} />`)}</span>`}
      </button>
      ${!near && html`<${Distance} view=${view} seat=${seat} />`}
      ${!near && alive && html`<${Abilities} seat=${seat} catalog=${catalog} />`}
      ${!near && seat.hand && html`<p class="shown-hand"><b>${named(seat.traps)}</b>${named(seat.hand)}</p>`}
      ${flash && html`<span class="flash ${flash.tone}" key=${flash.seq} aria-hidden="true">${flash.text}</span>`}
    </div>`;
}

/** @param {{view: View, seat: number, catalog: Catalog}} props */
export function Portrait({ view, seat, catalog }) {
  const { general, character } = view.seats[seat - 1];
  return general && html`<span class="soul-portrait as-${character}"><${Glyph} of=${character} />${nameOf(catalog, general)}</span>`;
}
