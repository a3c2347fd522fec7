// A game's own table options, drawn from the fields that it declares.
import { Check, Chips, TextField } from "../../lib/forms.js";
import { listOf, t } from "../../lib/i18n.js";
import { word } from "../../lib/phrases.js";
import { html } from "../../lib/view.js";
import { characterName, nameOf } from "../parts/games.js";

/** @typedef {import("../parts/games.js").Catalog} Catalog */
/** @typedef {import("../parts/games.js").OptionField} OptionField */
/** @typedef {{field: OptionField, catalog: Catalog, value: any, onChange: (value: unknown) => void}} FieldProps */

/**
 * Remembered values, less any pack or character that has been removed since.
 * @param {OptionField[]} fields
 * @param {Catalog | undefined} catalog
 * @param {Record<string, any>} values
 * @returns {Record<string, any>}
 */
export function stillOnOffer(fields, catalog, values) {
  return Object.fromEntries(fields.map(({ name, kind, choices }) => {
    const offer = kind === "many" ? choices : kind === "characters" && catalog?.characters.map(({ id }) => id);
    return [name, offer ? values[name].filter((/** @type {string} */ id) => offer.includes(id)) : values[name]];
  }));
}

/**
 * @param {{fields: OptionField[], catalog: Catalog, values: Record<string, any>,
 *   onChange: (values: Record<string, any>) => void}} props
 */
export function OptionFields({ fields, catalog, values, onChange }) {
  /** @param {unknown} value */
  const spelled = (value) => String([value].flat().sort());
  const changed = fields.filter((field) => spelled(values[field.name]) !== spelled(field.default));
  const reset = () => onChange(Object.fromEntries(fields.map((field) => [field.name, field.default])));
  const names = listOf(changed.map(({ name }) => word(catalog.texts, `option.${name}`)));
  return html`
    <details class="house-rules">
      <summary>
        ${t("create.rules")}${" "}
        <span class="muted small">${changed.length ? t("create.changed", { names }) : t("create.usual")}</span>
      </summary>
      <div class="stack">
        ${fields.map((field) => html`
          <${Field} field=${field} catalog=${catalog} value=${values[field.name]}
            onChange=${(/** @type {unknown} */ value) => onChange({ ...values, [field.name]: value })} />`)}
        <div><button type="button" class="button small" onClick=${reset}>${t("create.reset")}</button></div>
      </div>
    </details>`;
}

/** @param {FieldProps} props */
function Field({ field, catalog, value, onChange }) {
  const key = `option.${field.name}`;
  const label = word(catalog.texts, key);
  const hint = `${key}.help` in catalog.texts ? word(catalog.texts, `${key}.help`) : undefined;
  switch (field.kind) {
    case "flag":
      return html`<${Check} label=${label} hint=${hint} checked=${value} onChange=${onChange} />`;
    case "number":
      return html`<${TextField} label=${label} hint=${hint} type="number" inputmode="numeric" required
        min=${field.low} max=${field.high} value=${value}
        onChange=${(/** @type {string} */ typed) => onChange(typed === "" ? typed : Number(typed))} />`;
    case "characters":
      return html`<${Characters} field=${field} catalog=${catalog} value=${value} onChange=${onChange} />`;
    default:
      return html`<${Chips} label=${label} hint=${hint} value=${value} onChange=${onChange}
        choices=${field.choices.map((choice) => [choice, word(catalog.texts, `${key}.${choice}`)])} />`;
  }
}

/** @param {FieldProps} props */
function Characters({ field, catalog, value, onChange }) {
  const label = word(catalog.texts, `option.${field.name}`);
  const factions = [...new Set(catalog.characters.map(({ faction }) => faction))];
  const chosen = listOf(value.map((/** @type {string} */ id) => characterName(catalog, id)));
  return html`
    <details class="struck">
      <summary>${label} <span class="muted small">${chosen || t("create.nobody")}</span></summary>
      <div class="stack tight">
        ${factions.map((faction) => html`
          <${Chips} label=${faction ? nameOf(catalog, faction) : label} value=${value} onChange=${onChange}
            choices=${catalog.characters
              .filter((character) => character.faction === faction)
              .map(({ id }) => [id, characterName(catalog, id)])} />`)}
      </div>
    </details>`;
}
