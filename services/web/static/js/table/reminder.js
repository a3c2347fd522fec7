// Whatever dialog hides the prompt bar says that the table is waiting, and for how long.
import { t } from "../lib/i18n.js";
import { classes, html } from "../lib/view.js";
import { AboveDialogs, Icon } from "../lib/widgets.js";
import { Countdown } from "./clock.js";

/** @param {{match: import("./match.js").Match, children: import("./seam.js").Children}} props */
export function Reminding({ match: { prompt, room }, children }) {
  // The newest prompt, since its clock runs even while playback has yet to reach it.
  /** @param {() => void} close */
  const reminder = (close) => prompt && !room.paused && html`
    <button type="button" class=${classes("reminder", prompt.vital && "vital")} onClick=${close}>
      ${prompt.deadline && html`<${Countdown} deadline=${prompt.deadline} stops=${prompt.stops} brief />`}
      <b>${t("table.your_move")}</b>
      <span>${t("table.reminder.return")}<${Icon} name="next" /></span>
    </button>`;
  return html`<${AboveDialogs.Provider} value=${reminder}>${children}<//>`;
}
