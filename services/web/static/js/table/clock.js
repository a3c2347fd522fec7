import { t } from "../lib/i18n.js";
import { useSecondsLeft } from "../lib/server-time.js";
import { duration, roughly } from "../lib/time.js";
import { classes, html } from "../lib/view.js";
import { Icon } from "../lib/widgets.js";
import { deadlinesInDoubt } from "./deadlines.js";

const URGENT_SECONDS = 10;

/** @param {{deadline: string}} props */
export function Countdown({ deadline }) {
  const left = useSecondsLeft(deadline) ?? 0;
  if (deadlinesInDoubt()) {
    return html`<span class="countdown" role="timer" aria-label=${t("clock.unknown")}><${Icon} name="clock" />–:––</span>`;
  }
  const digits = `${Math.floor(left / 60)}:${String(left % 60).padStart(2, "0")}`;
  return html`
    <span class=${classes("countdown", left <= URGENT_SECONDS && "urgent")} role="timer">
      <${Icon} name="clock" />${left < 3600 ? digits : roughly(left)}
    </span>`;
}

/** @param {import("./match.js").Clocks} clocks */
export function clockWords({ clock_seconds: seconds, response_seconds: response }) {
  const main = seconds ? t("table.clock.each", { time: duration(seconds) }) : t("table.clock.none");
  return response ? t("table.clock.with_response", { main, time: duration(response) }) : main;
}
