// The dialogs that pick one character, several, or skills.
import { useFinder } from "../../lib/finder.js";
import { listOf, t } from "../../lib/i18n.js";
import { word } from "../../lib/phrases.js";
import { html, useState } from "../../lib/view.js";
import { Dialog } from "../../lib/widgets.js";
import { toned } from "../../site/parts/frame.js";
import { Cameo, characterName, nameOf } from "../../site/parts/games.js";
import { Done, Place, Toggle } from "./parts.js";

/** @typedef {import("../../lib/view.js").Children} Children */
/** @typedef {import("../../site/parts/games.js").Catalog} Catalog */
/** @typedef {import("../../site/parts/games.js").Character} Character */
/** @typedef {import("./shapes.js").Desk} Desk */

/** @type {(ids: string[], id: string) => string[]} */
const toggled = (ids, id) => (ids.includes(id) ? ids.filter((each) => each !== id) : [...ids, id]);

/** @param {{catalog: Catalog, skill: string, gained?: boolean}} props */
function SkillText({ catalog, skill, gained }) {
  return html`
    <p class="small">
      <b>${nameOf(catalog, skill)}</b>${gained && html`<span class="muted">${t("editor.gained")}</span>`}${" "}
      ${`text.${skill}` in catalog.texts && word(catalog.texts, `text.${skill}`)}
    </p>`;
}

/** @param {{label: string, children: Children}} props */
function Reading({ label, children }) {
  return html`<div class="editor-reading" tabindex="0" role="region" aria-label=${label} aria-live="polite">${children}</div>`;
}

/** @param {{catalog: Catalog, id: string}} props */
function About({ catalog, id }) {
  const character = catalog.characters.find((each) => each.id === id);
  if (!character) return html`<p class="muted small">${t("editor.character.how")}</p>`;
  const { faction, hp, skills, gains } = character;
  return html`
    <p><b>${characterName(catalog, id)}</b> <span class="muted small">${faction && `${nameOf(catalog, faction)} · `}${t("editor.hp", { n: hp })}</span></p>
    ${`text.${id}` in catalog.texts && html`<p class="muted small">${word(catalog.texts, `text.${id}`)}</p>`}
    ${[...skills, ...gains].map((skill) => html`<${SkillText} catalog=${catalog} skill=${skill} gained=${gains.includes(skill)} />`)}`;
}

/** @param {{desk: Desk, among: Character[], picked: string[], full?: boolean, onTap: (id: string) => void}} props */
function Roster({ desk: { game, catalog }, among, picked, full, onTap }) {
  const { controls, found } = useFinder(game.id, catalog, among);
  return html`
    ${controls}
    ${[...new Set(found.map(({ faction }) => faction))].map((faction) => html`
      <fieldset key=${faction} style=${toned(faction ?? "teal")}>
        ${faction && html`<legend class="label">${nameOf(catalog, faction)}</legend>`}
        <div class="editor-roster">
          ${found.filter((each) => each.faction === faction).map(({ id }) => html`
            <button type="button" key=${id} aria-pressed=${picked.includes(id)} disabled=${full && !picked.includes(id)} onClick=${() => onTap(id)}>
              <${Cameo} catalog=${catalog} id=${id} />${characterName(catalog, id)}
            </button>`)}
        </div>
      </fieldset>`)}`;
}

/**
 * A tap only shows a character, since choosing one resets the seat's HP and skills.
 * @param {{desk: Desk, title: string, among: Character[], value: string, onChange: (id: string) => void, onClose: () => void}} props
 */
export function CharacterPicker({ desk, title, among, value, onChange, onClose }) {
  const [shown, show] = useState(value);
  /** @param {string} id */
  const choose = (id) => {
    if (id !== value) onChange(id);
    onClose();
  };
  return html`
    <${Dialog} wide title=${title} onClose=${onClose}>
      <div class="editor-picker stack">
        <${Roster} desk=${desk} among=${among} picked=${[shown]} onTap=${show} />
        <div class="editor-foot">
          <${Reading} key=${shown} label=${t("editor.key.skills")}><${About} catalog=${desk.catalog} id=${shown} /><//>
          <div class="stack tight">
            ${value && "" in desk.form.terms.characters && html`
              <button type="button" class="button" onClick=${() => choose("")}>${t("editor.character.clear")}</button>`}
            <button type="button" class="button primary" disabled=${!shown} onClick=${() => choose(shown)}>${t("editor.character.take")}</button>
          </div>
        </div>
      </div>
    <//>`;
}

/**
 * @typedef {{desk: Desk, label: string, title?: string, value: string[], onChange: (ids: string[]) => void}} ListProps
 * @param {ListProps & {among: Character[], most?: number}} props
 */
export function Characters({ desk, label, title = label, among, most = Infinity, value, onChange }) {
  const { catalog } = desk;
  const [shown, show] = useState("");
  const names = listOf(value.map((id) => characterName(catalog, id)));
  const offered = catalog.characters.filter((each) => among.includes(each) || value.includes(each.id));
  /** @param {string} id */
  const onTap = (id) => {
    show(id);
    onChange(toggled(value, id));
  };
  return html`
    <${Place} label=${label} holds=${names} dialog=${(/** @type {() => void} */ close) => html`
      <${Dialog} wide title=${title} onClose=${close}>
        <div class="editor-picker stack">
          <${Roster} desk=${desk} among=${offered} picked=${value} full=${value.length >= most} onTap=${onTap} />
          <div class="editor-foot">
            <${Reading} key=${shown} label=${label}>
              ${names && html`<p class="note small">${t("editor.holds", { place: label, what: names })}</p>`}
              <${About} catalog=${catalog} id=${shown} />
            <//>
            <${Done} onClick=${close} />
          </div>
        </div>
      <//>`} />`;
}

/** @param {ListProps & {choices: string[]}} props */
export function Skills(props) {
  const { desk, label, value } = props;
  return html`
    <${Place} label=${label} holds=${listOf(value.map((id) => nameOf(desk.catalog, id)))}
      dialog=${(/** @type {() => void} */ close) => html`<${SkillPicker} ...${props} onClose=${close} />`} />`;
}

/** @param {ListProps & {choices: string[], onClose: () => void}} props */
function SkillPicker({ desk: { game, catalog }, label, title = label, choices, value, onChange, onClose }) {
  const { controls, found, narrowed } = useFinder(game.id, catalog, catalog.characters);
  const [atFirst] = useState(value);
  const [shown, show] = useState("");
  const owned = catalog.characters.flatMap(({ skills, gains }) => [...skills, ...gains]);
  /** @type {(name: string, skills: string[]) => Children} */
  const row = (name, skills) => skills.length > 0 && html`
    <div class="editor-skills" role="group" aria-label=${name} key=${name}>
      <b class="small" aria-hidden="true">${name}</b>
      <div class="chips">
        ${skills.map((skill) => html`
          <${Toggle} label=${nameOf(catalog, skill)} checked=${value.includes(skill)} onChange=${() => {
            show(skill);
            onChange(toggled(value, skill));
          }} />`)}
      </div>
    </div>`;
  return html`
    <${Dialog} wide title=${title} onClose=${onClose}>
      <div class="editor-picker stack tight">
        ${row(t("editor.skills.own"), atFirst)}
        ${controls}
        ${found.map(({ id, skills, gains }) => row(characterName(catalog, id), [...skills, ...gains].filter((skill) => choices.includes(skill))))}
        ${!narrowed && row(t("editor.skills.others"), choices.filter((skill) => !owned.includes(skill)))}
        <div class="editor-foot">
          <${Reading} key=${shown} label=${label}>
            <p class="note small">${t("editor.holds", { place: label, what: listOf(value.map((id) => nameOf(catalog, id))) || t("editor.none") })}</p>
            ${shown && html`<${SkillText} catalog=${catalog} skill=${shown} />`}
          <//>
          <${Done} onClick=${onClose} />
        </div>
      </div>
    <//>`;
}
