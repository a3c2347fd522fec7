import { post } from "./api.js";
import { Problem, TextField } from "./forms.js";
import { t } from "./i18n.js";
import { useAction } from "./tasks.js";
import { html, useState } from "./view.js";
import { Dialog, toast } from "./widgets.js";

/**
 * Tells the admins about a player, by name, or about a message, by its id in the chat of `match`.
 * @param {{player?: string, match?: string, message?: number, onClose: () => void}} props
 */
export function ReportDialog({ player, match, message, onClose }) {
  const [reason, setReason] = useState("");
  const send = useAction(async () => {
    await post("/api/reports", { reason, player, match, message });
    onClose();
    toast(t("report.sent"));
  });
  return html`
    <${Dialog} title=${player ? t("report.title", { name: player }) : t("report.send")} onClose=${onClose}>
      <form class="stack" onSubmit=${send.run}>
        <${TextField} label=${t("report.reason")} value=${reason} onChange=${setReason} hint=${t("report.hint")}
          required autofocus maxlength="500" autocomplete="off" enterkeyhint="send" />
        <${Problem} error=${send.error} />
        <button class="button primary" aria-busy=${send.busy}>${t("report.send")}</button>
      </form>
    <//>`;
}
