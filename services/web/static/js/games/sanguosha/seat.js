// One seat: the general's card, and all that lies on it.
import { language, listOf, t } from "../../lib/i18n.js";
import { cardLabel } from "../../lib/phrases.js";
import { classes, html, useContext } from "../../lib/view.js";
import { PlayerName } from "../../lib/widgets.js";
import { tip } from "../../table/tips.js";
import { Gear } from "./card.js";
import { ModeContext, isAlly } from "./mode.js";
import { Plate } from "./plate.js";
import { KINGDOM_SEALS, cardEntry, factsOf, generalName, hasEntered, kindOf, nameOf, skillsOf, tokenEntry, tokensOf } from "./words.js";

/** @typedef {import("./shapes.js").Card} Card */
/** @typedef {import("./shapes.js").Catalog} Catalog */
/** @typedef {import("./shapes.js").Seat} Seat */
/** @typedef {import("../../table/seam.js").Children} Children */

const MOST_BEADS = 6;
/** An open hand of more cards has room only for the starts of their names. */
const MOST_SPELLED = 6;
const SLOTS = ["weapon", "armor", "treasure", "defensive_horse", "offensive_horse"];
/** @type {Record<string, string>} */
const DELAYED_SEALS = { indulgence: "乐", supply_shortage: "粮", lightning: "电" };

/** @type {(cards: Card[], catalog: Catalog) => Card[]} */
export function bySlot(cards, catalog) {
  /** @param {Card} card */
  const slot = ({ name }) => SLOTS.indexOf(kindOf(catalog, name).kind);
  return [...cards].sort((a, b) => slot(a) - slot(b));
}

/** @param {{hp: number, max: number}} props */
function Beads({ hp, max }) {
  const health = hp <= 1 ? "low" : hp * 2 <= max || hp === 2 ? "hurt" : "well";
  if (max > MOST_BEADS || hp < 0) return html`<span class="beads ${health}"><i class="full"></i>${hp}/${max}</span>`;
  return html`
    <span class="beads ${health}">${Array.from({ length: max }, (_, index) => html`<i class=${index < hp ? "full" : ""}></i>`)}</span>`;
}

/** @param {{hp: number, max: number, kingdom?: string | null, cards?: number}} props */
export function Vitals({ hp, max, kingdom, cards }) {
  return html`
    <span class="vitals">
      <${Beads} hp=${hp} max=${max} />
      <span class="kingdom" lang="zh" aria-hidden="true">${kingdom && KINGDOM_SEALS[kingdom]}</span>
      ${cards !== undefined && html`<span class="hand-count">${cards}</span>`}
    </span>`;
}

/** @param {{role: string | null, guess?: string, catalog: Catalog}} props */
function RoleSeal({ role, guess, catalog }) {
  const shown = role ?? guess;
  if (!shown) return html`<span class="role unknown" aria-hidden="true">?</span>`;
  const text = language === "zh" ? nameOf(catalog, shown)[0] : nameOf(catalog, shown);
  return html`<span class=${classes("role", `role-${shown}`, !role && "guessed")} aria-hidden=${Boolean(role)}>${text}${!role && "?"}</span>`;
}

/** @param {{seat: Seat, catalog: Catalog}} props */
export function Skills({ seat, catalog }) {
  return skillsOf(seat, catalog).map(({ state, ...entry }) => html`
    <span class="skill" data-state=${state || undefined} data-tip=${tip(entry)}>${entry.title}</span>`);
}

/**
 * The delayed tricks, marks and piles on a seat.
 * @param {{view: import("./shapes.js").View, seat: Seat, catalog: Catalog}} props
 */
export function Tokens({ view, seat, catalog }) {
  return html`
    ${seat.judging.map((card) => html`
      <span class="delayed" lang="zh" data-tip=${tip(cardEntry(catalog, card))}>${DELAYED_SEALS[card.name] ?? [...catalog.texts[`name.${card.name}`].zh][0]}</span>`)}
    ${tokensOf(view, seat, catalog).map((token) => html`
      <span class=${classes("token", token.look)} data-tip=${tip(tokenEntry(token))}>
        <span>${token.title}</span>${token.count !== undefined && html` <b>${token.count}</b>`}
      </span>`)}`;
}

/**
 * @param {{view: import("./shapes.js").View, seat: Seat, catalog: Catalog, near?: boolean,
 *   spot?: import("../../table/seam.js").Spot, aiming?: boolean, guess?: string, badge?: Children,
 *   effect?: import("./effects.js").Effect, onInspect: () => void}} props
 *   The `near` seat's skills, tokens, equipment and hand are drawn beside it instead.
 */
export function SeatCard({ view, seat, catalog, near, spot, aiming, guess, badge, effect, onInspect }) {
  const { general, alive, hp } = seat;
  const mode = useContext(ModeContext);
  const ally = isAlly(mode, view, seat);
  const title = general ? generalName(catalog, general) : seat.name;
  const facts = factsOf(seat, catalog);
  const cards = [...seat.equipment, ...seat.judging].map((card) => cardLabel(card, catalog.texts));
  const look = classes(
    "seat",
    near && "near",
    ally && "ally",
    view.current === seat.seat && alive && "current",
    !alive && "dead",
    alive && hasEntered(seat) && hp <= 0 && "dying",
    seat.face_down && "face-down",
    aiming && (spot?.open ? "open" : "closed"),
    spot?.order && "picked",
    effect?.tone === "harm" && "struck",
  );
  return html`
    <div class=${look} data-seat=${seat.seat}>
      <p class="sitter">
        <span><span class="number">${seat.seat}${alive && badge}</span><${PlayerName} name=${seat.name} /></span>
      </p>
      <button type="button" class="general" data-target=${spot?.open ? seat.seat : undefined}
        aria-pressed=${spot?.open ? spot.order > 0 : undefined}
        data-tip=${tip({ title, note: facts.join(" · ") }, ...skillsOf(seat, catalog))}
        onClick=${spot?.open ? spot.tap : onInspect}>
        <span class="sr-only">${listOf([title, ...facts, ...cards])}</span>
        <${Plate} general=${general} form=${seat.form} kingdom=${seat.kingdom} catalog=${catalog}>
          ${seat.chained && html`<span class="chain"></span>`}
          ${seat.face_down && html`<span class="veil">${t("sanguosha.face_down")}</span>`}
          ${!alive && html`<span class="veil">${t("sanguosha.dead")}</span>`}
          ${!near && html`
            <span class="gears">${bySlot(seat.equipment, catalog).map((card) => html`<${Gear} card=${card} catalog=${catalog} />`)}</span>`}
          ${alive && hasEntered(seat) && html`<${Vitals} hp=${hp} max=${seat.max_hp} kingdom=${seat.kingdom} cards=${seat.hand_count} />`}
        <//>
        ${(seat.role || mode.guessable) && html`<${RoleSeal} role=${seat.role} guess=${guess} catalog=${catalog} />`}
        ${Boolean(spot?.order) && html`<span class="aim" aria-hidden="true">${spot?.order}</span>`}
      </button>
      <div class="tokens">
        ${ally && html`<b class="allied">${t("sanguosha.ally")}</b>`}
        ${Boolean(alive && seat.distance) && html`
          <span class=${classes("distance", seat.in_range && "in-range")}>${t("sanguosha.distance_short", { n: seat.distance ?? 0 })}</span>`}
        ${!near && html`<${Tokens} view=${view} seat=${seat} catalog=${catalog} />`}
        ${!near && alive && html`<${Skills} seat=${seat} catalog=${catalog} />`}
      </div>
      ${!near && mode.Retinue && html`<${mode.Retinue} view=${view} seat=${seat} catalog=${catalog} />`}
      ${!near && !ally && seat.hand && html`
        <div class=${classes("open-hand", seat.hand.length <= MOST_SPELLED && "few")}>
          ${seat.hand.map((card) => html`<span data-tip=${tip(cardEntry(catalog, card))}>${nameOf(catalog, card.name)}</span>`)}
        </div>`}
      ${effect && html`<span class="effect ${effect.tone}" key=${effect.seq} aria-hidden="true">${effect.text}</span>`}
    </div>`;
}
