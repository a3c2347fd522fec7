// What holds for the whole table: its question, its options and where it starts.
import { Check, Chips, TextField } from "../../lib/forms.js";
import { listOf, t } from "../../lib/i18n.js";
import { word } from "../../lib/phrases.js";
import { html, useLayoutEffect, useState } from "../../lib/view.js";
import { FIRST_ROUND_ONLY } from "./changes.js";
import { Characters } from "./characters.js";
import { Fold, Stepper } from "./parts.js";
import { MIDWAY, charactersOn, optionOf } from "./seating.js";

/** @typedef {import("./shapes.js").Desk} Desk */

const STARTS = ["turn", "play", "game", "setup"];
const LEADING_OPTION = "timing";
const LONGEST_TITLE = 200;

/**
 * The table takes it once the field is left, and not at each letter.
 * @param {{desk: Desk}} props
 */
export function Question({ desk: { table, change } }) {
  const [draft, setDraft] = useState(table.title);
  useLayoutEffect(() => setDraft(table.title), [table.title]);
  return html`
    <${TextField} label=${t("editor.title")} placeholder=${t("editor.title.example")} maxlength=${LONGEST_TITLE} enterkeyhint="done"
      value=${draft} onChange=${setDraft} onBlur=${() => draft !== table.title && change({ ...table, title: draft })}
      onKeyDown=${(/** @type {KeyboardEvent & {currentTarget: HTMLElement}} */ event) => event.key === "Enter" && !event.isComposing && event.currentTarget.blur()} />`;
}

/** @param {{desk: Desk}} props */
export function Settings({ desk }) {
  const { game, form, catalog, table, change } = desk;
  const leading = game.option_fields.filter(({ name }) => name === LEADING_OPTION);
  const further = game.option_fields.filter(({ name }) =>
    name !== LEADING_OPTION && (table.start === "setup" || name in table.options || !form.terms.set_up_options.includes(name)));
  const changed = further.filter(({ name }) => String(optionOf(form, table, name)) !== String(form.options[name]));
  const note = [
    t(`editor.start.${table.start}`),
    ...(table.round > 1 ? [t("editor.in_round", { n: table.round })] : []),
    ...changed.map(({ name }) => word(catalog.texts, `option.${name}`)),
  ];
  return html`
    ${leading.map((field) => html`<div class="segmented"><${Option} desk=${desk} field=${field} /></div>`)}
    <${Fold} title=${t("editor.settings")} note=${listOf(note)}>
      ${() => html`
        <${Chips} label=${t("editor.start")} value=${table.start} choices=${STARTS.map((start) => [start, t(`editor.start.${start}`)])}
          hint=${table.start !== MIDWAY && t(`editor.start.${table.start}.means`)} onChange=${(/** @type {string} */ start) => change({ ...table, start })} />
        ${![...FIRST_ROUND_ONLY, MIDWAY].includes(table.start) && html`
          <${Stepper} label=${t("editor.round")} value=${table.round} low=${1} high=${form.last_round}
            onChange=${(/** @type {number} */ round) => change({ ...table, round })} />`}
        ${further.map((field) => html`<${Option} key=${field.name} desk=${desk} field=${field} />`)}`}
    <//>`;
}

/** @param {{desk: Desk, field: import("../../site/parts/games.js").OptionField}} props */
function Option({ desk, field: { name, kind, choices, low, high } }) {
  const { form, catalog: { texts }, table, change } = desk;
  const [key, value] = [`option.${name}`, optionOf(form, table, name)];
  const [label, hint] = [word(texts, key), `${key}.help` in texts ? word(texts, `${key}.help`) : undefined];
  /** @param {unknown} next */
  const onChange = (next) => {
    const options = { ...table.options, [name]: next };
    if (String(next) === String(form.options[name])) delete options[name];
    change({ ...table, options });
  };
  if (kind === "flag") return html`<${Check} label=${label} hint=${hint} checked=${value} onChange=${onChange} />`;
  if (kind === "characters") {
    return html`<div class="editor-row"><${Characters} desk=${desk} label=${label} among=${charactersOn(desk, table)} value=${value} onChange=${onChange} /></div>`;
  }
  if (kind === "number") {
    return html`<div><${Stepper} label=${label} value=${value} low=${low} high=${high} onChange=${onChange} /><p class="muted small hint-below">${hint}</p></div>`;
  }
  const isSet = kind === "many" && !high;
  return html`
    <${Chips} label=${label} hint=${hint} value=${value}
      onChange=${(/** @type {any} */ next) => onChange(isSet ? choices.filter((choice) => next.includes(choice)) : next)}
      choices=${choices.filter((choice) => name !== "packs" || !form.required_packs.includes(choice)).map((choice) => [choice, word(texts, `${key}.${choice}`)])} />`;
}
