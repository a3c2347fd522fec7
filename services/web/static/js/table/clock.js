import { locale, t } from "../lib/i18n.js";
import { serverNow, useSecondsLeft } from "../lib/server-time.js";
import { duration, roughly } from "../lib/time.js";
import { classes, html } from "../lib/view.js";
import { Icon } from "../lib/widgets.js";
import { deadlinesInDoubt } from "./deadlines.js";

const URGENT_SECONDS = 10;
const DAY_MS = 86400000;

/** @param {string} at In the reader's zone: its time within the next day, and else its date. */
function soon(at) {
  const isNear = Date.parse(at) - serverNow() < DAY_MS;
  return new Date(at).toLocaleString(locale, isNear ? { timeStyle: "short" } : { month: "short", day: "numeric" });
}

/** @param {import("./match.js").Wait} wait Null while its clock runs. */
export function restIn({ stops = [], vacation_until: vacation }) {
  const now = serverNow();
  const until = stops.find(([from, to]) => Date.parse(from) <= now && now < Date.parse(to))?.[1];
  if (!until) return null;
  const time = soon(until);
  return { time, words: t(vacation && Date.parse(vacation) > now ? "table.on_vacation" : "table.resting", { time }) };
}

/** @param {import("./match.js").Wait & {brief?: boolean}} props `brief` is for where only a time fits. */
export function Countdown({ brief, ...wait }) {
  const left = useSecondsLeft(wait.deadline ?? null) ?? 0;
  const rest = restIn(wait);
  if (rest) {
    return html`
      <span class="countdown resting" role="timer" aria-label=${rest.words}><${Icon} name="moon" />${brief ? rest.time : rest.words}</span>`;
  }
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
