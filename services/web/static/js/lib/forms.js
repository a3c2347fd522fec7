import { t } from "./i18n.js";
import { html, useLayoutEffect, useMemo, useRef, useState } from "./view.js";

/** @typedef {import("./view.js").Children} Children */

let idsIssued = 0;

export function useId() {
  return useMemo(() => `field-${++idsIssued}`, []);
}

/** @param {HTMLInputElement} input One that is not valid. */
function faultOf({ type, min, max, validity, validationMessage }) {
  if (type === "number" && min && max) return t("form.number", { min, max });
  if (validity.valueMissing) return t("form.missing");
  return type === "email" ? t("form.email") : validationMessage;
}

/** @param {HTMLInputElement} input */
function bringIntoSight(input) {
  for (const fold of document.querySelectorAll("details")) fold.open ||= fold.contains(input);
  input.focus();
  input.scrollIntoView({ block: "center" });
}

/**
 * A labelled `<input>`, which says what is wrong if it holds its form back. Further props go to the input.
 * @param {{label: string, value: string, onChange: (value: string) => void, hint?: string}} props
 */
export function TextField({ label, value, onChange, hint, ...attributes }) {
  const id = useId();
  const input = useRef(/** @type {HTMLInputElement | null} */ (null));
  const [fault, setFault] = useState("");
  useLayoutEffect(() => {
    if (fault && input.current?.validity.valid) setFault("");
  });
  /** @param {{currentTarget: HTMLInputElement}} event */
  const onInput = (event) => onChange(event.currentTarget.value);
  /** @param {Event & {currentTarget: HTMLInputElement}} event */
  const onInvalid = (event) => {
    // The browser's own bubble is not in the page's language, and never shows for a folded field.
    event.preventDefault();
    const field = event.currentTarget;
    setFault(faultOf(field));
    if (field.form?.querySelector("input:invalid") === field) bringIntoSight(field);
  };
  return html`
    <div class="field">
      <label class="label" for=${id}>${label}</label>
      <input class="input" id=${id} ref=${input} value=${value} onInput=${onInput} onInvalid=${onInvalid}
        aria-invalid=${Boolean(fault)} aria-describedby=${fault ? `${id}-fault` : hint && `${id}-hint`} ...${attributes} />
      ${fault && html`<p class="note bad small" id="${id}-fault" role="alert">${fault}</p>`}
      ${hint && html`<p class="muted small" id="${id}-hint">${hint}</p>`}
    </div>`;
}

/**
 * @param {{label: string, value: string, onChange: (value: string) => void,
 *   choices: [value: string, label: string][]}} props
 */
export function SelectField({ label, value, onChange, choices }) {
  const id = useId();
  /** @param {{currentTarget: HTMLSelectElement}} event */
  const pick = (event) => onChange(event.currentTarget.value);
  return html`
    <div class="field">
      <label class="label" for=${id}>${label}</label>
      <select class="input" id=${id} value=${value} onChange=${pick}>
        ${choices.map(([choice, text]) => html`<option value=${choice}>${text}</option>`)}
      </select>
    </div>`;
}

/**
 * One of a few choices; or any number of them, if `value` is an array.
 * @template T
 * @param {{label: string, value: T | T[], onChange: (value: any) => void,
 *   choices: [value: T, label: Children][], hint?: Children, unlabelled?: boolean}} props
 */
export function Chips({ label, value, onChange, choices, hint, unlabelled }) {
  const name = useId();
  const many = Array.isArray(value);
  /** @param {T} choice */
  const isOn = (choice) => (many ? value.includes(choice) : value === choice);
  /** @param {T} choice */
  const toggled = (choice) => {
    if (!many) return choice;
    return isOn(choice) ? value.filter((each) => each !== choice) : [...value, choice];
  };
  return html`
    <fieldset>
      <legend class=${unlabelled ? "sr-only" : "label"}>${label}</legend>
      <div class="chips">
        ${choices.map(([choice, text]) => html`
          <label class="chip">
            <input type=${many ? "checkbox" : "radio"} name=${name} value=${choice}
              checked=${isOn(choice)} onChange=${() => onChange(toggled(choice))} />
            <span>${text}</span>
          </label>`)}
      </div>
      ${hint && html`<p class="muted small hint-below">${hint}</p>`}
    </fieldset>`;
}

/** @param {{label: string, checked: boolean, onChange: (checked: boolean) => void, hint?: string}} props */
export function Check({ label, checked, onChange, hint }) {
  return html`
    <label class="check">
      <input type="checkbox" checked=${checked} onChange=${() => onChange(!checked)} />
      <span>${label}${hint && html`<br /><span class="muted small">${hint}</span>`}</span>
    </label>`;
}

/** @param {{error: string, onRetry?: () => void}} props */
export function Problem({ error, onRetry }) {
  if (!error) return null;
  return html`
    <div class="note bad row apart" role="alert">
      <span>${error}</span>
      ${onRetry && html`<button type="button" class="button small" onClick=${onRetry}>${t("common.retry")}</button>`}
    </div>`;
}
