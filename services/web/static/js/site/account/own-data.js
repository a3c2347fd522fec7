import { del } from "../../lib/api.js";
import { Check, Problem, TextField } from "../../lib/forms.js";
import { t } from "../../lib/i18n.js";
import { leaveFor } from "../../lib/navigation.js";
import { useAction } from "../../lib/tasks.js";
import { html, useState } from "../../lib/view.js";
import { Dialog, Icon } from "../../lib/widgets.js";
import { Section } from "../parts/frame.js";

/** @typedef {import("../../lib/boot.js").Player} Player */

/** @param {{me: Player, onClose: () => void}} props */
function DeleteAccount({ me, onClose }) {
  const [password, setPassword] = useState("");
  const [understood, setUnderstood] = useState(false);
  const erase = useAction(async () => {
    await del("/api/me", { password });
    await leaveFor("/", "replace");
  });
  return html`
    <${Dialog} title=${t("data.delete")} onClose=${onClose}>
      <form class="stack" onSubmit=${erase.run}>
        ${["goes", "seats", "stays"].map((part) => html`
          <p><b>${t(`data.${part}`)}</b> ${t(`data.${part}.what`)}</p>`)}
        ${!me.guest && html`
          <input hidden readonly autocomplete="username" value=${me.name} />
          <${TextField} label=${t("account.current_password")} value=${password} onChange=${setPassword}
            type="password" required autocomplete="current-password" />`}
        <${Check} label=${t("data.understood")} checked=${understood} onChange=${setUnderstood} />
        <${Problem} error=${erase.error} />
        <div class="row end">
          <button class="button danger" disabled=${!understood} aria-busy=${erase.busy}>${t("data.delete_for_good")}</button>
          <button type="button" class="button primary" onClick=${onClose}>${t("account.stay")}</button>
        </div>
      </form>
    <//>`;
}

/** @param {{me: Player}} props */
export function OwnData({ me }) {
  const [asking, setAsking] = useState(false);
  return html`
    <${Section} title=${t("data.section")}>
      <div class="panel stack">
        <p class="muted">${t("data.why")}</p>
        <div class="row">
          <a class="button" download="" href="/api/me/export"><${Icon} name="download" />${t("data.download")}</a>
          <button type="button" class="button danger" onClick=${() => setAsking(true)}>${t("data.delete")}</button>
        </div>
      </div>
      ${asking && html`<${DeleteAccount} me=${me} onClose=${() => setAsking(false)} />`}
    <//>`;
}
