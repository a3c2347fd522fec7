// Small controls that the editor's parts share.
import { hasText, t } from "../../lib/i18n.js";
import { Icon } from "../../lib/widgets.js";
import { html, useState } from "../../lib/view.js";

/** @typedef {import("../../lib/view.js").Children} Children */

/** A mark may go up to 999, which nobody would scroll through. */
const LISTED_AHEAD = 30;

/** @type {(key: string) => string} A key that has no words yet goes by its own name. */
export const keyLabel = (key) => (hasText(`editor.key.${key}`) ? t(`editor.key.${key}`) : key);

/**
 * A number, by single steps or from a list, so that no keyboard is needed.
 * @param {{label: string, value: number, low: number, high: number, outOf?: boolean, onChange: (value: number) => void}} props
 */
export function Stepper({ label, value, low, high, outOf, onChange }) {
  const [least, most] = [Math.min(low, value), Math.max(value, Math.min(high, value + LISTED_AHEAD))];
  /** @type {(icon: "plus" | "minus", words: string, to: number) => Children} */
  const step = (icon, words, to) => html`
    <button type="button" class="button square" aria-label=${words} disabled=${to < least || to > most} onClick=${() => onChange(to)}>
      <${Icon} name=${icon} />
    </button>`;
  return html`
    <div class="editor-stepper">
      <span class="label" aria-hidden="true">${label}</span>
      <span class="editor-steps">
        ${step("minus", t("editor.less", { what: label }), value - 1)}
        <select aria-label=${label} value=${value}
          onChange=${(/** @type {{currentTarget: HTMLSelectElement}} */ event) => onChange(Number(event.currentTarget.value))}>
          ${Array.from({ length: most - least + 1 }, (_, at) => html`<option value=${least + at}>${least + at}${outOf && `/${high}`}</option>`)}
        </select>
        ${step("plus", t("editor.more", { what: label }), value + 1)}
      </span>
    </div>`;
}

/** @param {{label: Children, checked: boolean, disabled?: boolean, onChange: (checked: boolean) => void}} props */
export function Toggle({ label, checked, disabled, onChange }) {
  return html`
    <label class="chip">
      <input type="checkbox" checked=${checked} disabled=${disabled} onChange=${() => onChange(!checked)} />
      <span>${label}</span>
    </label>`;
}

/**
 * What is rarely needed. It is drawn only once it is opened.
 * @param {{title: string, note?: string, children: () => Children}} props
 */
export function Fold({ title, note, children }) {
  const [open, setOpen] = useState(false);
  return html`
    <details class="editor-fold" onToggle=${(/** @type {{currentTarget: HTMLDetailsElement}} */ event) => setOpen(event.currentTarget.open)}>
      <summary>${title} ${note && html`<span class="muted small">${note}</span>`}</summary>
      ${open && html`<div class="stack">${children()}</div>`}
    </details>`;
}

/**
 * A button that shows what a place holds, and opens the dialog that changes it.
 * @param {{label: string, holds: string, dialog: (close: () => void) => Children, children?: Children}} props
 */
export function Place({ label, holds, dialog, children }) {
  const [open, setOpen] = useState(false);
  return html`
    <button type="button" class=${holds ? "editor-place filled" : "editor-place"} aria-haspopup="dialog" onClick=${() => setOpen(true)}>
      <span class="sr-only">${holds ? t("editor.holds", { place: label, what: holds }) : label}</span>
      <span class="editor-place-name" aria-hidden="true">${!holds && html`<${Icon} name="plus" />`}${label}</span>
      ${holds && (children ?? html`<span aria-hidden="true">${holds}</span>`)}
    </button>
    ${open && dialog(() => setOpen(false))}`;
}

/** @param {{onClick: () => void}} props */
export function Done({ onClick }) {
  return html`<button type="button" class="button primary" onClick=${onClick}>${t("editor.done")}</button>`;
}
