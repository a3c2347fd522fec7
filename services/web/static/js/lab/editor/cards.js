// A place that holds cards, and the dialog that fills it.
import { Chips } from "../../lib/forms.js";
import { listOf, t } from "../../lib/i18n.js";
import { SUIT_SIGNS, cardLabel } from "../../lib/phrases.js";
import { html, useLayoutEffect, useRef, useState } from "../../lib/view.js";
import { Dialog, Icon } from "../../lib/widgets.js";
import { nameOf } from "../../site/parts/games.js";
import { swapped } from "./changes.js";
import { Done, Place } from "./parts.js";
import { belongs, cardOf, copiesOn, countsAs, hasSpace, hasSpare, placedOn, spell } from "./stock.js";

/** @typedef {import("./shapes.js").Desk} Desk */
/** @typedef {import("./stock.js").Laid} Laid */
/**
 * @typedef {object} Props
 * @property {Desk} desk
 * @property {string} label
 * @property {string} [title] Of the dialog, if it says more than the label.
 * @property {Laid[]} laid
 * @property {(laid: Laid[]) => void} onChange
 * @property {import("./shapes.js").Room} [room]
 * @property {string} [order] What their order means, if it matters.
 * @property {false | ((card: string) => void)} [onFirst] A card that is tapped goes to the front, and not to the back.
 * @property {boolean} [disguises] Any card may lie here as one that fits.
 */

const MOST_SHOWN = 12;

/** @type {(desk: Desk, laid: Laid) => string} */
function labelOf({ catalog }, { card, as }) {
  const { name, suit, rank } = cardOf(card);
  const printed = cardLabel({ name, suit, rank }, catalog.texts) + (suit && !rank ? ` ${SUIT_SIGNS[suit]}` : "");
  return as ? t("editor.card_as", { card: printed, as: nameOf(catalog, as) }) : printed;
}

/** @param {{desk: Desk, laid: Laid}} props */
function Face({ desk: { Card, catalog }, laid }) {
  const printed = cardOf(laid.card);
  const card = { ...printed, name: countsAs(laid), face: laid.as && printed };
  return html`<span class="picture" aria-hidden="true"><${Card} catalog=${catalog} card=${card} /></span>`;
}

/** @param {Props} props */
export function Cards(props) {
  const { desk, label, laid } = props;
  const shown = laid.slice(0, MOST_SHOWN);
  const rest = laid.length > MOST_SHOWN ? [t("editor.and_more", { n: laid.length - MOST_SHOWN })] : [];
  return html`
    <${Place} label=${label} holds=${listOf([...shown.map((each) => labelOf(desk, each)), ...rest])}
      dialog=${(/** @type {() => void} */ close) => html`<${CardPicker} ...${props} onClose=${close} />`}>
      <span class="editor-fan" aria-hidden="true">${shown.map((each) => html`<${Face} desk=${desk} laid=${each} />`)}${rest}</span>
    <//>`;
}

/** @param {Props & {onClose: () => void}} props */
function CardPicker(props) {
  const { desk, label, title = label, laid, room, disguises, onFirst, onChange, onClose } = props;
  const { form, catalog, table } = desk;
  const [suit, setSuit] = useState("");
  const [guise, setGuise] = useState("");
  const as = guise || undefined;
  const [copies, placed] = [copiesOn(form, table), placedOn(form, table)];
  const fitting = copies.filter((copy) => copy.name !== as && belongs(room, copy, as));
  const suits = Object.keys(SUIT_SIGNS).filter((each) => fitting.some((copy) => copy.suit === each));
  const guises = disguises && room ? Object.keys(room.fits).filter((name) => copies.some((copy) => copy.name === name)) : [];
  const offers = catalog.cards.flatMap(({ id, kind, family }) => {
    const own = fitting.filter((copy) => copy.name === id && (!suit || copy.suit === suit)).sort((a, b) => (a.rank ?? 0) - (b.rank ?? 0));
    const cards = new Set(own.map((copy) => (suit ? spell(copy) : id)));
    return [...cards].map((card) => ({ group: room && !as ? kind : family ?? kind, offer: { card, as } }));
  });
  return html`
    <${Dialog} wide title=${title} onClose=${onClose}>
      <div class="editor-picker stack">
        ${suits.length > 0 && html`
          <div class="segmented">
            <${Chips} unlabelled label=${t("editor.copy")} value=${suit} onChange=${setSuit} hint=${t(suit ? "editor.copy.exact" : "editor.copy.loose")}
              choices=${[["", t("editor.copy.any")], ...suits.map((each) => [each, html`
                <b class="pips ${each}" role="img" aria-label=${nameOf(catalog, each)}><i>${SUIT_SIGNS[each]}${"\uFE0E"}</i></b>`])]} />
          </div>`}
        ${guises.length > 0 && html`
          <${Chips} label=${t("editor.counts_as")} value=${guise} onChange=${setGuise}
            choices=${[["", t("editor.as_printed")], ...guises.map((name) => [name, nameOf(catalog, name)])]} />`}
        ${[...new Set(offers.map(({ group }) => group))].map((group) => html`
          <fieldset key=${group}>
            <legend class="label">${nameOf(catalog, group)}</legend>
            <div class="editor-offers">
              ${offers.filter((each) => each.group === group).map(({ offer }) => html`
                <button type="button" class="editor-card" key=${offer.card}
                  disabled=${!hasSpace(room, laid, offer) || !hasSpare(copies, placed, offer.card)}
                  onClick=${() => (onFirst ? onFirst(offer.card) : onChange([...laid, offer]))}>
                  <span class="sr-only">${labelOf(desk, offer)}</span>
                  <${Face} desk=${desk} laid=${offer} />
                </button>`)}
            </div>
          </fieldset>`)}
        <div class="editor-foot">
          <${Chosen} ...${props} />
          <${Done} onClick=${onClose} />
        </div>
      </div>
    <//>`;
}

/** @param {Props} props */
function Chosen({ desk, laid, order, onFirst, onChange }) {
  const list = useRef(/** @type {HTMLElement | null} */ (null));
  const shown = useRef(laid.length);
  useLayoutEffect(() => {
    if (laid.length > shown.current && !onFirst) list.current?.scrollTo(list.current.scrollWidth, 0);
    shown.current = laid.length;
  });
  return html`
    <div class="editor-chosen">
      <p class="muted small" role="status">${laid.length ? [t("editor.chosen", { n: laid.length }), onFirst ? t("editor.order.first") : order].filter(Boolean).join(" · ") : t("editor.chosen.none")}</p>
      <ol class="plain" ref=${list}>
        ${laid.map((each, at) => html`
          <li>
            ${order && at > 0 && html`
              <button type="button" class="editor-swap" aria-label=${t("editor.earlier", { what: labelOf(desk, each) })}
                onClick=${() => onChange(swapped(laid, at, at - 1))}><${Icon} name="swap" /></button>`}
            <button type="button" class="editor-card" onClick=${() => onChange(laid.filter((_, place) => place !== at))}>
              <span class="sr-only">${t("editor.take_away", { what: labelOf(desk, each) })}</span>
              <${Face} desk=${desk} laid=${each} />
              <span class="editor-cross"><${Icon} name="close" /></span>
            </button>
          </li>`)}
      </ol>
    </div>`;
}
