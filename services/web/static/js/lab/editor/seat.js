// One seat: its character and role, its common keys, and the rest in a fold.
import { listOf, t } from "../../lib/i18n.js";
import { classes, html, useState } from "../../lib/view.js";
import { Icon } from "../../lib/widgets.js";
import { toned } from "../../site/parts/frame.js";
import { Cameo, characterName, nameOf } from "../../site/parts/games.js";
import { withCharacter, withRole, withSeatsSwapped, withoutSeat } from "./changes.js";
import { CharacterPicker } from "./characters.js";
import { Field, KINDS, KeptField, titleAt } from "./fields.js";
import { Fold, keyLabel } from "./parts.js";
import { canKeep, characterOf, charactersOn, isAlive, keysOfKind, rolesFor, rolesOf, skillsOf, usualOf, valueOf } from "./seating.js";

/** @typedef {import("./shapes.js").Desk} Desk */
/** @typedef {{name: string, entry?: string, kind: string, common: boolean, isSet: boolean}} Item A key, or one pile or mark of it. */

/** @type {(desk: Desk, at: number) => Item[]} */
function itemsOf(desk, at) {
  const { form: { seat_keys: keys, terms }, table } = desk;
  const seat = table.seats[at];
  const usual = usualOf(desk.form, table, at);
  /** @param {string} entry */
  const isOwn = (entry) => terms.kept[entry].on === "me" && !terms.kept[entry].passing;
  const names = [...new Set([...terms.common, ...Object.keys(keys)])]
    .filter((name) => name !== "role" && KINDS.includes(keys[name]?.kind) && (isAlive(seat) || keys[name].outlives || name === "alive"));
  return names.flatMap(/** @returns {Item[]} */ (name) => {
    const { kind, choices, by_name: byName } = keys[name];
    if (!byName) return [{ name, kind, common: terms.common.includes(name), isSet: name in seat && String(seat[name]) !== String(usual[name]) }];
    return choices
      .map((entry) => ({ name, entry, kind, common: isOwn(entry), isSet: entry in (seat[name] ?? {}) }))
      .filter(({ entry, isSet }) => isSet || canKeep(desk, table, at, entry));
  });
}

/** @param {{desk: Desk, at: number, items: Item[]}} props */
function Items({ desk, at, items }) {
  return [KINDS.slice(0, 2), KINDS.slice(2, 3), KINDS.slice(3)].map((kinds) => {
    const row = items.filter(({ kind }) => kinds.includes(kind));
    return row.length > 0 && html`
      <div class="editor-row">
        ${row.map(({ name, entry }) => html`<${entry ? KeptField : Field} key="${name}.${entry}" desk=${desk} at=${at} name=${name} entry=${entry} />`)}
      </div>`;
  });
}

/** @param {{desk: Desk, at: number}} props */
export function SeatEditor({ desk, at }) {
  const { form, catalog, table } = desk;
  const seat = table.seats[at];
  const items = itemsOf(desk, at);
  const rare = items.filter(({ common }) => !common);
  const changed = rare.filter(({ isSet }) => isSet).map(({ name, entry }) => (entry ? nameOf(catalog, entry) : keyLabel(name)));
  return html`
    <div class=${classes("editor-seat", !isAlive(seat) && "fallen", seat.face_down && "turned")} role="group"
      aria-label=${t("editor.seat", { n: at + 1 })} style=${toned(valueOf(form, table, at, "kingdom") ?? "ink-soft")}>
      <div class="editor-seat-head">
        <span class="seal" aria-hidden="true">${at + 1}</span>
        <${Character} desk=${desk} at=${at} />
        <${Role} desk=${desk} at=${at} />
      </div>
      <${Items} desk=${desk} at=${at} items=${items.filter(({ common }) => common)} />
      <${Fold} title=${t("editor.seat.more")} note=${listOf(changed)}>
        ${() => html`<${Items} desk=${desk} at=${at} items=${rare} /><${Moves} desk=${desk} at=${at} />`}
      <//>
    </div>`;
}

/** @param {{desk: Desk, at: number}} props */
function Character({ desk, at }) {
  const { form, catalog, table, change } = desk;
  const [open, setOpen] = useState(false);
  const id = characterOf(form, table.seats[at]);
  const label = keyLabel(keysOfKind(form, "character").pop() ?? "");
  const name = id ? characterName(catalog, id) : t("editor.character.choose");
  const skills = listOf(skillsOf(desk, table, at).map((skill) => nameOf(catalog, skill)));
  return html`
    <button type="button" class=${classes("editor-character", !id && "vacant")} aria-haspopup="dialog" onClick=${() => setOpen(true)}>
      <${Cameo} catalog=${catalog} id=${id} />
      <span><b>${name}</b> <small class="muted">${skills || t("editor.skills.none")}</small></span>
      <${Icon} name="fold" />
    </button>
    ${open && html`
      <${CharacterPicker} desk=${desk} title=${titleAt(at, label)} among=${charactersOn(desk, table)} value=${id} onClose=${() => setOpen(false)}
        onChange=${(/** @type {string} */ chosen) => change(withCharacter(form, table, at, chosen))} />`}`;
}

/** @param {{desk: Desk, at: number}} props */
function Role({ desk: { form, catalog, table, change }, at }) {
  const [role, choices] = [rolesOf(form, table)[at], rolesFor(form, at)];
  if (choices.length < 2) return role && html`<span class="tag" style=${toned(role)}>${nameOf(catalog, role)}</span>`;
  return html`
    <select class="input editor-role" style=${toned(role)} aria-label=${keyLabel("role")} value=${role}
      onChange=${(/** @type {{currentTarget: HTMLSelectElement}} */ event) => change(withRole(form, table, at, event.currentTarget.value))}>
      ${choices.map((choice) => html`<option value=${choice}>${nameOf(catalog, choice)}</option>`)}
    </select>`;
}

/** @param {{desk: Desk, at: number}} props */
function Moves({ desk: { form, table, change }, at }) {
  return html`
    <div class="row">
      ${[at - 1, at + 1].filter((to) => to in table.seats).map((to) => html`
        <button type="button" class="button small" onClick=${() => change(withSeatsSwapped(form, table, at, to))}>
          <${Icon} name="swap" />${t("editor.seat.swap", { n: to + 1 })}
        </button>`)}
      ${table.seats.length > form.min_seats && html`
        <button type="button" class="button small danger" onClick=${() => change(withoutSeat(table, at))}>${t("editor.seat.remove")}</button>`}
    </div>`;
}
