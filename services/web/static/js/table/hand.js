// The near seat's hand, in the order that the viewer likes.
import { t } from "../lib/i18n.js";
import { watchSizes } from "../lib/resizes.js";
import { recall, remember } from "../lib/storage.js";
import { classes, html, useEffect, useLayoutEffect, useRef, useState } from "../lib/view.js";
import { Icon } from "../lib/widgets.js";

/** @typedef {import("./seam.js").Card} Card */
/** @typedef {Record<string, (card: Card) => number[]>} Orders Each gives what to sort by, weightiest first. */

const AS_DRAWN = "drawn";
/** A tap's click comes a moment after the finger lifts. */
const CLICK_MS = 120;

/** @type {(cards: Card[], keysOf: Orders[string]) => Card[]} Equals stay as they were drawn. */
export function sorted(cards, keysOf) {
  return [...cards].sort((a, b) => {
    const theirs = keysOf(b);
    return keysOf(a).map((key, index) => key - theirs[index]).find(Boolean) ?? 0;
  });
}

/**
 * The cards as they lay when a finger came down on them, until it has lifted.
 * @param {(Card | null)[]} cards
 */
function useStillUnderFinger(cards) {
  const [held, hold] = useState(/** @type {{cards: typeof cards} | null} */ (null));
  useLayoutEffect(() => {
    if (!held) return;
    let timer = 0;
    const lifted = () => (timer = setTimeout(() => hold(null), CLICK_MS));
    const endings = ["pointerup", "pointercancel", "contextmenu"];
    for (const name of endings) addEventListener(name, lifted, true);
    return () => {
      clearTimeout(timer);
      for (const name of endings) removeEventListener(name, lifted, true);
    };
  }, [held]);
  const shown = held?.cards ?? cards;
  return { shown, onPointerDown: () => hold({ cards: shown }) };
}

/** Which ends of a strip have more beyond them. @param {number} count Of the things in it. */
function useEnds(count) {
  const strip = useRef(/** @type {HTMLElement | null} */ (null));
  const [ends, setEnds] = useState("");
  useEffect(() => {
    const element = /** @type {HTMLElement} */ (strip.current);
    const look = () => {
      const { scrollLeft: before, scrollWidth, clientWidth } = element;
      setEnds(classes(before > 4 && "more-before", scrollWidth - clientWidth - before > 4 && "more-after"));
    };
    const stopWatching = watchSizes([element], look);
    element.addEventListener("scroll", look);
    return () => {
      stopWatching();
      element.removeEventListener("scroll", look);
    };
  }, [count]);
  return { strip, ends };
}

/**
 * @param {{game: string, look: string, seat: {hand: Card[] | null, hand_count: number}, orders: Orders,
 *   Card: import("./seam.js").GamePage["Card"], catalog: import("./seam.js").Catalog,
 *   picking?: import("./seam.js").Picking | null}} props
 */
export function Hand({ game, look, seat: { hand, hand_count: count }, orders, Card, catalog, picking }) {
  const names = [AS_DRAWN, ...Object.keys(orders)];
  const [wished, wish] = useState(() => recall(`sort.${game}`, AS_DRAWN));
  const order = names.includes(wished) ? wished : AS_DRAWN;
  const cards = hand && order !== AS_DRAWN ? sorted(hand, orders[order]) : hand;
  const { shown, onPointerDown } = useStillUnderFinger(cards ?? Array(count).fill(null));
  const { strip, ends } = useEnds(shown.length);
  /** @param {{currentTarget: HTMLSelectElement}} event */
  const onChange = ({ currentTarget: { value } }) => {
    remember(`sort.${game}`, value);
    wish(value);
  };
  return html`
    <div class="hand-row">
      <div class="strip ${ends}">
        <div class=${look} ref=${strip} role="group" aria-label=${t(`${game}.hand`)} tabindex=${picking ? undefined : 0}
          onPointerDown=${onPointerDown}>
          ${shown.map((card) => html`
            <${Card} key=${card?.id} card=${card} catalog=${catalog} spot=${card?.id ? picking?.card(card.id) : undefined} />`)}
        </div>
      </div>
      ${hand && html`
        <div class="sorter">
          <select aria-label=${t("table.sort.label")} title=${t("table.sort.label")} value=${order} onChange=${onChange}>
            ${names.map((name) => html`<option value=${name}>${t(`table.sort.${name}`)}</option>`)}
          </select>
          <span aria-hidden="true"><${Icon} name="sort" />${t("table.sort")}</span>
        </div>`}
    </div>`;
}
