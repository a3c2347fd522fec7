import { del, get } from "../../lib/api.js";
import { Problem } from "../../lib/forms.js";
import { t } from "../../lib/i18n.js";
import { useAction, useLoad } from "../../lib/tasks.js";
import { html } from "../../lib/view.js";
import { Section } from "../parts/frame.js";

/** Nothing, until someone has been muted. */
export function Mutes() {
  const mutes = useLoad(() => get("/api/me/mutes"));
  const unmute = useAction((/** @type {string} */ name) => del(`/api/me/mutes/${encodeURIComponent(name)}`).then(mutes.reload));
  /** @type {string[]} */
  const names = mutes.data?.names ?? [];
  return names.length > 0 && html`
    <${Section} title=${t("mutes.title")}>
      <div class="panel stack tight">
        <p class="muted">${t("mutes.mean")}</p>
        <ul class="plain stack tight">
          ${names.map((name) => html`
            <li key=${name} class="row apart">
              <bdi>${name}</bdi>
              <button type="button" class="button small" aria-label=${t("mutes.undo_for", { name })}
                onClick=${() => unmute.run(name)}>${t("mutes.undo")}</button>
            </li>`)}
        </ul>
        <${Problem} error=${unmute.error} />
      </div>
    <//>`;
}
