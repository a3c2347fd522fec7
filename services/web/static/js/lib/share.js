import { boot } from "./boot.js";
import { useId } from "./forms.js";
import { t } from "./i18n.js";
import { html } from "./view.js";
import { toast } from "./widgets.js";

const LOOPBACK = /^https?:\/\/(localhost|127(\.\d+){3}|\[::1\])[:/]/;

/** This page as others reach it, with no query or fragment. */
export function sharedAddress() {
  return boot.publicUrl ? boot.publicUrl + location.pathname : location.href.split(/[?#]/)[0];
}

/** Says so if a link is of no use on any other device. @param {{link: string}} props */
export function LocalOnly({ link }) {
  return LOOPBACK.test(link) && html`<p class="note small">${t("common.local_link")}</p>`;
}

/**
 * Copies the old way, since `navigator.clipboard` does not exist over plain HTTP.
 * @param {string} text
 */
export function copyText(text) {
  const focused = /** @type {HTMLElement | null} */ (document.activeElement);
  const area = Object.assign(document.createElement("textarea"), { value: text, readOnly: true });
  area.className = "clipboard";
  document.body.append(area);
  area.select();
  area.setSelectionRange(0, text.length);
  const copied = document.execCommand("copy");
  area.remove();
  focused?.focus();
  toast(copied ? t("common.copied") : t("common.not_copied"), copied ? "good" : "bad");
}

/** @param {{label: string, value: string}} props */
export function CopyField({ label, value }) {
  const id = useId();
  /** @param {{currentTarget: HTMLInputElement}} event */
  const selectAll = (event) => event.currentTarget.select();
  return html`
    <div class="field">
      <label class="label" for=${id}>${label}</label>
      <div class="joined">
        <input class="input" id=${id} readonly value=${value} onFocus=${selectAll} />
        <button type="button" class="button" onClick=${() => copyText(value)}>${t("common.copy")}</button>
      </div>
    </div>`;
}
