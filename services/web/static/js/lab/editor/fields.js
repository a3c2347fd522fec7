// The control for each kind of seat key.
import { Chips } from "../../lib/forms.js";
import { t } from "../../lib/i18n.js";
import { html } from "../../lib/view.js";
import { nameOf } from "../../site/parts/games.js";
import { Cards } from "./cards.js";
import { withKept, withKeys } from "./changes.js";
import { Characters, Skills } from "./characters.js";
import { Stepper, Toggle, keyLabel } from "./parts.js";
import { charactersFor, goesOn, mostOf, valueOf } from "./seating.js";
import { guiseKey, keysFor, laidOf } from "./stock.js";

/** @typedef {import("./shapes.js").Desk} Desk */
/** @typedef {import("./stock.js").Laid} Laid */

/** The kinds that have a control here, in the order that a seat shows them. */
export const KINDS = ["number", "flag", "choice", "cards", "characters", "skills"];

/** @type {(at: number, what: string) => string} */
export const titleAt = (at, what) => `${t("editor.seat", { n: at + 1 })} · ${what}`;

/** @param {{desk: Desk, at: number, name: string}} props */
export function Field({ desk, at, name }) {
  const { form, catalog, table, change } = desk;
  const { kind, choices, low } = form.seat_keys[name];
  const [label, value] = [keyLabel(name), valueOf(form, table, at, name)];
  /** @param {unknown} next */
  const onChange = (next) => change(withKeys(form, table, at, { [name]: next }));
  const shared = { desk, label, title: titleAt(at, label), onChange };
  switch (kind) {
    case "number": {
      const high = mostOf(form, table, at, name);
      return high > 0 && html`<${Stepper} label=${label} value=${value ?? low} low=${low} high=${high} outOf=${name === "hp"} onChange=${onChange} />`;
    }
    case "flag":
      return name === "alive" ? html`<${Death} desk=${desk} at=${at} />` : html`<${Toggle} label=${label} checked=${Boolean(value)} onChange=${onChange} />`;
    case "choice": {
      const mayLack = valueOf(form, withKeys(form, table, at, { [name]: undefined }), at, name) === null;
      return html`
        <${Chips} label=${label} value=${value} onChange=${onChange}
          choices=${[...(mayLack ? [[null, t("editor.none")]] : []), ...choices.map((choice) => [choice, nameOf(catalog, choice)])]} />`;
    }
    case "characters":
      return html`<${Characters} ...${shared} among=${charactersFor(desk, table, at, name)} most=${form.terms.lengths[name]} value=${value ?? []} />`;
    case "skills":
      return html`<${Skills} ...${shared} choices=${choices.filter((skill) => `name.${skill}` in catalog.texts)} value=${value ?? []} />`;
    default: {
      const guises = guiseKey(form, name);
      return html`
        <${Cards} ...${shared} room=${form.terms.rooms[name]} laid=${laidOf(value, table.seats[at][guises ?? ""])}
          disguises=${Boolean(guises)} order=${guises && t("editor.order.oldest")}
          onChange=${(/** @type {Laid[]} */ laid) => change(withKeys(form, table, at, keysFor(form, name, laid)))} />`;
    }
  }
}

/** @param {{desk: Desk, at: number}} props */
function Death({ desk: { form, table, change }, at }) {
  const isDead = table.seats[at].alive === false;
  const next = withKeys(form, table, at, { alive: isDead, hp: undefined });
  const isBarred = !isDead && !goesOn(form, next);
  const isPlaying = at === 0 && table.start === "play";
  return html`
    <span class="editor-death">
      <${Toggle} label=${keyLabel("alive")} checked=${isDead} disabled=${isBarred} onChange=${() => change(next)} />
      ${isBarred && html`<span class="muted small">${t(isPlaying ? "editor.dead.playing" : "editor.dead.over")}</span>`}
    </span>`;
}

/**
 * One pile or mark.
 * @param {{desk: Desk, at: number, name: string, entry: string}} props
 */
export function KeptField({ desk, at, name, entry }) {
  const { form, catalog, table, change } = desk;
  const { kind, low, high } = form.seat_keys[name];
  const value = table.seats[at][name]?.[entry];
  const label = t(kind === "cards" ? "editor.pile" : "editor.mark", { name: nameOf(catalog, entry) });
  /** @param {unknown} next */
  const onChange = (next) => change(withKept(form, table, at, name, entry, next));
  if (kind !== "cards") return html`<${Stepper} label=${label} value=${value ?? 0} low=${low} high=${high} onChange=${onChange} />`;
  return html`
    <${Cards} desk=${desk} label=${label} title=${titleAt(at, label)} laid=${laidOf(value)}
      onChange=${(/** @type {Laid[]} */ laid) => onChange(laid.map(({ card }) => card))} />`;
}
