// Trays for the prompts that plain buttons would serve badly.
import { t } from "../../lib/i18n.js";
import { word } from "../../lib/phrases.js";
import { html } from "../../lib/view.js";
import { entryOf } from "../../table/sentence.js";
import { Entries } from "../../table/tips.js";
import { Shelf, Tray, shownCard } from "../../table/tray.js";
import { Card } from "./card.js";
import { Emblem } from "./emblems.js";
import { formEntries, nameOf, seatName } from "./words.js";

/** @typedef {import("../../table/seam.js").PickerProps} PickerProps */

/** The attributes of a button that selects one whole option. @type {(picking: PickerProps["picking"], option: number) => object} */
const selecting = (picking, option) => ({
  type: "button",
  "data-options": option,
  "aria-pressed": picking.choice?.option === option,
  onClick: () => picking.choose({ option, cards: [], targets: [] }),
});

/** @param {PickerProps} props */
function CharacterPicker({ catalog, picking }) {
  const { options } = picking.prompt;
  const chosen = picking.choice && options[picking.choice.option].do;
  return html`
    <${Tray} title=${t("soul_sync.pick_character")} covering>
      <div class="roster">
        ${options.map(({ do: id }, index) => html`
          <button class="recruit as-${id}" ...${selecting(picking, index)}>
            <${Emblem} character=${id} share=${1} />
            <b>${nameOf(catalog, id)}</b>
            <small>${t(`soul_sync.style.${id}`)}</small>
          </button>`)}
      </div>
      <div class="dossier as-${chosen}" aria-live="polite">
        ${chosen
          ? [chosen, `${chosen}_synced`].map((form) => html`<div><${Entries} entries=${formEntries(catalog, form)} /></div>`)
          : html`<p class="muted">${t("soul_sync.pick_character.about")}</p>`}
      </div>
    <//>`;
}

/** @param {PickerProps} props */
function BurstPicker({ view, catalog, picking }) {
  const { options, on } = picking.prompt;
  const { seat, hp, defence } = view.seats[(on ?? 1) - 1];
  return html`
    <${Tray} title=${entryOf(catalog, "sky_rend").title}>
      <p>${seatName(view, seat, catalog)}: HP ${hp} · DEF ${defence}</p>
      <${Shelf}>
        ${options.map(({ mode }, index) => mode && html`
          <button class="button small" ...${selecting(picking, index)}>${word(catalog.texts, `mode.sky_rend.${mode}`)}</button>`)}
      <//>
    <//>`;
}

/** @param {PickerProps} props */
function SearchPicker({ catalog, picking }) {
  const { prompt } = picking;
  return html`
    <${Tray} title=${nameOf(catalog, prompt.about ?? "pick")}>
      ${prompt.options.map(({ mode = "deck", cards }) => html`
        <${Shelf} label=${word(catalog.texts, `mode.pick.${mode}`)}>
          ${cards?.among.map((id) => html`<${Card} card=${shownCard(prompt, id)} catalog=${catalog} spot=${picking.card(id)} />`)}
        <//>`)}
    <//>`;
}

/** @type {import("../../table/seam.js").GamePage["pickerFor"]} */
export function pickerFor({ kind, say, wants }) {
  if (kind === "character") return { Picker: CharacterPicker, whole: true };
  if (wants === "sky_rend") return { Picker: BurstPicker, whole: true };
  return say === "ask.search" ? { Picker: SearchPicker, whole: true } : null;
}
