// Asking once more before something that cannot be undone.
import { Problem } from "./forms.js";
import { useAction } from "./tasks.js";
import { html } from "./view.js";
import { Dialog } from "./widgets.js";

/**
 * @typedef {object} Question
 * @property {string} title
 * @property {string} about What would follow.
 * @property {string} [yes] The title, by default.
 * @property {string} no
 * @property {() => Promise<unknown>} act
 */

/** @param {Question & {onClose: () => void}} props */
export function Confirm({ title, about, yes = title, no, act, onClose }) {
  const confirmed = useAction(() => act().then(onClose));
  return html`
    <${Dialog} title=${title} onClose=${onClose}>
      <div class="stack">
        <p>${about}</p>
        <${Problem} error=${confirmed.error} />
        <div class="row end">
          <button type="button" class="button danger" aria-busy=${confirmed.busy} onClick=${confirmed.run}>${yes}</button>
          <button type="button" class="button primary" onClick=${onClose}>${no}</button>
        </div>
      </div>
    <//>`;
}
