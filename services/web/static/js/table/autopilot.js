import { messageOf } from "../lib/api.js";
import { t } from "../lib/i18n.js";
import { useAction } from "../lib/tasks.js";
import { classes, html } from "../lib/view.js";
import { Icon, toast } from "../lib/widgets.js";
import { memberAt } from "./match.js";

/** @param {import("./match.js").Table} table */
export const toggleAutopilot = ({ session, match }) => session.act(memberAt(match)?.away ? "return" : "autopilot");

/** @param {{table: import("./match.js").Table}} props */
export function AutopilotButton({ table }) {
  const on = memberAt(table.match)?.away;
  const toggle = useAction(() => toggleAutopilot(table).catch((error) => toast(messageOf(error), "bad")));
  return html`
    <button type="button" class=${classes("button quiet square autopilot", on && "on")} onClick=${toggle.run}>
      <${Icon} name="bot" />
      <span class="caption">${t(on ? "table.autopilot.stop" : "table.autopilot.start")}</span>
    </button>`;
}
