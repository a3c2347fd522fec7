// The table's menu, and the dialogs that only it opens.
import { ClockPicker } from "../lib/clocks.js";
import { Confirm } from "../lib/confirm.js";
import { Check, Chips, Problem } from "../lib/forms.js";
import { NO_MATCH, wishForGuide } from "../lib/guide-wish.js";
import { t } from "../lib/i18n.js";
import { Preferences } from "../lib/preferences.js";
import { copyText, sharedAddress } from "../lib/share.js";
import { remember } from "../lib/storage.js";
import { useAction } from "../lib/tasks.js";
import { html, useState } from "../lib/view.js";
import { Dialog } from "../lib/widgets.js";
import { toggleAutopilot } from "./autopilot.js";
import { gesturesAreShown } from "./gestures.js";
import { canBeGuided, isGuided } from "./guide.js";
import { hasSay, isPlaying, isSlow, memberAt } from "./match.js";
import { SPEEDS, chosenSpeed } from "./playback.js";
import { Terms } from "./terms.js";

/** @typedef {{table: import("./match.js").Table, onClose: () => void}} PanelProps */

/** @param {PanelProps & {onOpen: (panel: string) => void}} props */
export function Menu({ table, onClose, onOpen }) {
  const { match, session } = table;
  const pause = useAction(async () => {
    await session.act("proposal", { kind: "pause" });
    onClose();
  });
  const autopilot = useAction(() => toggleAutopilot(table).then(onClose));
  /** @type {(label: string, act: () => void, look?: string) => import("./seam.js").Children} */
  const item = (label, act, look = "") => html`<button type="button" class="button ${look}" onClick=${act}>${label}</button>`;
  /** @type {<T>(keep: (value: T) => void) => (value: T) => void} */
  const redrawing = (keep) => (value) => {
    keep(value);
    session.onChange();
  };
  const { members, vacation, paused, proposal, clock_seconds: clock, response_seconds: response } = match.room;
  const playing = isPlaying(match);
  const setsClock = hasSay(match) && !proposal && !match.room.season;
  return html`
    <${Dialog} title=${t("table.menu")} onClose=${onClose}>
      <div class="stack">
        <${Terms} table=${table} />
        <${Chips} label=${t("table.speed")} value=${chosenSpeed()} onChange=${redrawing((speed) => remember("speed", speed))}
          choices=${Object.keys(SPEEDS).map((speed) => [speed, t(`table.speed.${speed}`)])} />
        <div>
          ${canBeGuided(match) && html`
            <${Check} label=${t("guide.shown")} checked=${isGuided(match)} onChange=${redrawing((on) => wishForGuide(on ? match.id : NO_MATCH))} />`}
          <${Check} label=${t("gesture.shown")} checked=${gesturesAreShown()} onChange=${redrawing((shown) => remember("gestures", shown))} />
        </div>
        <div class="row"><${Preferences} /></div>
        <div class="menu">
          ${playing && item(t("table.orders"), () => onOpen("orders"))}
          ${playing && item(t("table.recap"), () => onOpen("recap"))}
          ${setsClock && !paused && (clock || response) && item(t("table.propose.pause"), pause.run)}
          ${setsClock && item(t("table.propose.clock"), () => onOpen("clock"))}
          ${playing && !proposal && item(t("table.propose.end"), () => onOpen("end"))}
          ${hasSay(match) && item(t(memberAt(match)?.away ? "table.autopilot.off" : "table.autopilot.on"), autopilot.run)}
          ${members.some(({ replaceable }) => replaceable) && item(t("substitute.title"), () => onOpen("substitutes"))}
          ${playing && isSlow(match.room) && html`
            <a class="button" href="/account#rest">${vacation?.days_left ? t("table.vacation.left", { n: vacation.days_left }) : t("table.vacation.link")}</a>`}
          <a class="button" href="/learn?game=${match.game}" target="_blank">${t("table.learn")}</a>
          <a class="button" href="/rules?game=${match.game}" target="_blank">${t("table.rules")}</a>
          ${match.room.season && html`<a class="button" href="/seasons/${match.room.season}">${t("table.season")}</a>`}
          ${item(t("table.share"), () => copyText(sharedAddress()))}
          ${match.status === "playing" && item(t("table.nudges"), () => onOpen("nudges"))}
          ${playing && item(t("table.concede"), () => onOpen("concede"), "danger")}
        </div>
        <${Problem} error=${pause.error || autopilot.error} />
      </div>
    <//>`;
}

/** @param {PanelProps} props */
export function ClockDialog({ table: { match, session }, onClose }) {
  const [seconds, setSeconds] = useState(match.room.clock_seconds);
  const [wished, setResponse] = useState(match.room.response_seconds);
  const response = seconds && wished && wished > seconds ? null : wished;
  const propose = useAction(async () => {
    await session.act("proposal", { kind: "clock", clock_seconds: seconds, response_seconds: response });
    onClose();
  });
  return html`
    <${Dialog} title=${t("table.propose.clock")} onClose=${onClose}>
      <form class="stack" onSubmit=${propose.run}>
        <${ClockPicker} label=${t("table.propose.decision")} value=${seconds} onChange=${setSeconds} />
        <${ClockPicker} label=${t("table.propose.response")} value=${response} onChange=${setResponse}
          none=${t("table.propose.same")} most=${seconds ?? undefined} />
        <p class="muted small">${t("table.propose.about")}</p>
        <${Problem} error=${propose.error} />
        <button class="button primary">${t("table.propose.send")}</button>
      </form>
    <//>`;
}

/** @param {PanelProps} props */
export function EndDialog({ table: { session }, onClose }) {
  return html`
    <${Confirm} title=${t("table.propose.end")} about=${t("table.propose.end.about")} no=${t("table.concede.stay")}
      act=${() => session.act("proposal", { kind: "end" })} onClose=${onClose} />`;
}

/** @param {PanelProps} props */
export function ConcedeDialog({ table: { session }, onClose }) {
  return html`
    <${Confirm} title=${t("table.concede")} about=${t("table.concede.about")} no=${t("table.concede.stay")}
      act=${() => session.act("concede")} onClose=${onClose} />`;
}
