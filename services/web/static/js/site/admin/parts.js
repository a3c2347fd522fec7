// What the parts of the admin page share.
import { Confirm } from "../../lib/confirm.js";
import { t } from "../../lib/i18n.js";
import { html, useState } from "../../lib/view.js";
import { toast } from "../../lib/widgets.js";

export const API = "/api/admin";

/**
 * A button that asks first.
 * @param {{label: string, about: string, act: () => Promise<unknown>, done?: string}} props
 */
export function GraveButton({ label, about, act, done }) {
  const [asking, setAsking] = useState(false);
  return html`
    <button type="button" class="button small danger" onClick=${() => setAsking(true)}>${label}</button>
    ${asking && html`
      <${Confirm} title=${label} about=${about} no=${t("admin.cancel")} onClose=${() => setAsking(false)}
        act=${() => act().then(() => done && toast(done))} />`}`;
}

/** @param {{id: string | null}} props */
export function MatchLink({ id }) {
  return id && html` · <a href="/matches/${id}">${t("admin.table", { id: id.slice(0, 6) })}</a>`;
}

/** @param {{tone: string, children: unknown}} props */
export function Tag({ tone, children }) {
  return html`<span class="tag" style=${{ "--tone": `var(--${tone})` }}>${children}</span>`;
}
