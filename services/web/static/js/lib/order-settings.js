// The standing orders that read the same at a table and on the account page.
import { Check, Chips, SelectField } from "./forms.js";
import { locale, t } from "./i18n.js";
import { nameIn } from "./order-words.js";
import { html, useState } from "./view.js";
import { Icon } from "./widgets.js";

/** @typedef {import("../table/seam.js").Catalog} Catalog */
/** @typedef {Omit<import("../table/match.js").Orders, "rules" | "plan">} Settings */
/** @typedef {{orders: Settings, catalog: Catalog, onChange: (changes: Settings) => void}} Props */

const OUTSIDE_TURN = ["ask", "bot_unless_vital", "bot"];
const MOST_NAMES = 60;

/** @type {<T>(items: T[], index: number) => T[]} */
export const movedUp = (items, index) => [...items.slice(0, index - 1), items[index], items[index - 1], ...items.slice(index + 1)];

/** @param {{name: string, disabled: boolean, onClick: () => void}} props */
export function UpButton({ name, disabled, onClick }) {
  return html`
    <button type="button" class="button quiet small square up" disabled=${disabled} aria-label=${t("orders.up", { name })}
      onClick=${onClick}><${Icon} name="fold" /></button>`;
}

/**
 * @param {{label: string, value?: string[], among: string[], nameOf: (id: string) => string,
 *   onChange: (value: string[]) => void}} props
 */
function Ranking({ label, value = [], among, nameOf, onChange }) {
  const left = among.filter((id) => !value.includes(id) && value.length < MOST_NAMES);
  return html`
    <div class="stack tight">
      <${SelectField} label=${label} value="" onChange=${(/** @type {string} */ id) => id && onChange([...value, id])}
        choices=${[["", t("orders.add")], ...left.map((id) => [id, nameOf(id)])]} />
      ${value.length > 0 && html`
        <ol class="ranking" aria-label=${label}>
          ${value.map((id, index) => html`
            <li key=${id}>
              <span>${index + 1}. ${nameOf(id)}</span>
              <${UpButton} name=${nameOf(id)} disabled=${!index} onClick=${() => onChange(movedUp(value, index))} />
              <button type="button" class="button quiet small square" aria-label=${t("orders.remove", { name: nameOf(id) })}
                onClick=${() => onChange(value.filter((other) => other !== id))}><${Icon} name="close" /></button>
            </li>`)}
        </ol>`}
    </div>`;
}

/** @param {{title: string, count: number, about: string, children: import("./view.js").Children}} props */
function Fold({ title, count, about, children }) {
  const [isOpen, setOpen] = useState(false);
  return html`
    <details class="subject" onToggle=${(/** @type {{currentTarget: HTMLDetailsElement}} */ event) => setOpen(event.currentTarget.open)}>
      <summary>${title}${count > 0 && ` · ${count}`}</summary>
      ${isOpen && html`<div class="stack tight"><p class="muted small">${about}</p>${children}</div>`}
    </details>`;
}

/** @param {Props} props */
export function OutsideTurn({ orders: { outside_turn: outside = "ask" }, onChange }) {
  return html`
    <${Chips} label=${t("table.orders.outside")} value=${outside} hint=${t(`table.outside.${outside}.about`)}
      choices=${OUTSIDE_TURN.map((each) => [each, t(`table.outside.${each}`)])}
      onChange=${(/** @type {"ask"} */ outside_turn) => onChange({ outside_turn })} />`;
}

/** @param {Props} props */
export function PlainAnswers({ orders: { save_me = false, skip_no_choice = false }, onChange }) {
  return html`
    <div>
      <${Check} label=${t("orders.save_me")} hint=${t("orders.save_me.about")} checked=${save_me}
        onChange=${(/** @type {boolean} */ on) => onChange({ save_me: on })} />
      <${Check} label=${t("orders.skip")} hint=${t("orders.skip.about")} checked=${skip_no_choice}
        onChange=${(/** @type {boolean} */ on) => onChange({ skip_no_choice: on })} />
    </div>`;
}

/** @param {Props} props */
export function Discards({ orders: { keep = [], give_up = [] }, catalog, onChange }) {
  const among = catalog.cards.map(({ id }) => id).filter((id) => !keep.includes(id) && !give_up.includes(id));
  const shared = { among, nameOf: (/** @type {string} */ id) => nameIn(catalog, "name", id) };
  return html`
    <${Fold} title=${t("orders.discards")} count=${keep.length + give_up.length} about=${t("orders.discards.about")}>
      <${Ranking} ...${shared} label=${t("orders.keep")} value=${keep} onChange=${(/** @type {string[]} */ ids) => onChange({ keep: ids })} />
      <${Ranking} ...${shared} label=${t("orders.give_up")} value=${give_up} onChange=${(/** @type {string[]} */ ids) => onChange({ give_up: ids })} />
    <//>`;
}

/** @param {Props} props */
export function Favourites({ orders: { favourites = [] }, catalog, onChange }) {
  /** @param {string} id */
  const nameOf = (id) => nameIn(catalog, "character", id);
  const among = catalog.characters.filter((each) => !("form_of" in each && each.form_of)).map(({ id }) => id);
  among.sort((one, other) => nameOf(one).localeCompare(nameOf(other), locale));
  return html`
    <${Fold} title=${t("orders.favourites")} count=${favourites.length} about=${t("orders.favourites.about")}>
      <${Ranking} label=${t("orders.favourites.list")} value=${favourites} among=${among} nameOf=${nameOf}
        onChange=${(/** @type {string[]} */ ids) => onChange({ favourites: ids })} />
    <//>`;
}
