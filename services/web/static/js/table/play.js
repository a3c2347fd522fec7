// A running or finished match: the game's board, with the table's own parts in and around it.
import { messageOf, put } from "../lib/api.js";
import { t } from "../lib/i18n.js";
import { onDemand } from "../lib/on-demand.js";
import { classes, html, useEffect, useState } from "../lib/view.js";
import { BotMark, toast } from "../lib/widgets.js";
import { useAnswers } from "./answers.js";
import { AutopilotButton } from "./autopilot.js";
import { Banners } from "./banners.js";
import { Countdown } from "./clock.js";
import { GestureLayer } from "./gesture-layer.js";
import { OpenGestures } from "./gestures.js";
import { Guide } from "./guide.js";
import { useHint } from "./hint.js";
import { IdleBar } from "./idle-bar.js";
import { awaitedIn, hasSay, isPlaying, isSlow, memberAt } from "./match.js";
import { OrderOffer } from "./order-offer.js";
import { PromptBar } from "./prompt-bar.js";
import { RecapBanner } from "./recap-banner.js";
import { Side, SideSheet, useUnread, useWide } from "./side.js";
import { MuteButton, useSounds } from "./sound.js";
import { BarButton, TopBar } from "./top-bar.js";
import { PlainTray } from "./tray.js";

/** @typedef {import("./match.js").Table} Table */

const RECENT = 60;

/** @type {Record<string, (props: any) => import("./seam.js").Children>} */
const PANELS = {
  menu: onDemand(() => import("./menu.js"), "Menu"),
  orders: onDemand(() => import("./orders-panel.js"), "OrdersPanel"),
  plan: onDemand(() => import("./plan-panel.js"), "PlanPanel"),
  recap: onDemand(() => import("./recap.js"), "RecapDialog"),
  clock: onDemand(() => import("./menu.js"), "ClockDialog"),
  concede: onDemand(() => import("./menu.js"), "ConcedeDialog"),
  end: onDemand(() => import("./menu.js"), "EndDialog"),
  substitutes: onDemand(() => import("./substitutes.js"), "SubstitutesDialog"),
  ending: onDemand(() => import("./ending.js"), "Ending"),
  log: SideSheet,
  chat: SideSheet,
  gestures: onDemand(() => import("./gestures-dialog.js"), "GesturesDialog"),
  nudges: onDemand(() => import("./nudges.js"), "NudgesDialog"),
};

const SeatOffer = onDemand(() => import("./seat-offer.js"), "SeatOffer");

/** @param {Table["match"]} match A player's address may still hold the table's own invitation. */
function mayBeOfferedSeat({ status, you }) {
  const query = new URLSearchParams(location.search);
  return status === "playing" && query.has("invite") && (you === null || query.has("seat"));
}

/** @param {{table: Table, seat: number}} props */
function Badge({ table: { match, session }, seat }) {
  const member = memberAt(match, seat);
  const awaited = !session.playback.behind && awaitedIn(match.room).find((each) => each.seat === seat);
  if (awaited && seat !== match.you) {
    return awaited.deadline && !match.room.paused
      ? html`<${Countdown} ...${awaited} brief />`
      : html`<span class="countdown">${t("table.badge.thinking")}</span>`;
  }
  if (member?.conceded) return html`<span class="absence">${t("table.ending.conceded")}</span>`;
  if (member?.away) return html`<span class="absence">${t(member.autopilot ? "table.badge.autopilot" : "table.badge.away")}</span>`;
  return member?.bot ? html`<${BotMark} />` : null;
}

/**
 * The prompt bar with what only a match has: a clock, hints and standing orders.
 * @param {{table: Table, picking: import("./use-picking.js").Answering, whole: boolean, busy: boolean, repeating: boolean, refusal: string}} props
 */
function Asking({ repeating, refusal, ...bar }) {
  const { table, picking } = bar;
  const { deadline, stops } = picking.prompt;
  const { paused, rated } = table.match.room;
  const hint = useHint(table, picking);
  const aids = html`
    ${!rated && html`<button type="button" class="button quiet small hint" onClick=${hint.run}>${t("table.hint")}</button>`}
    <${OrderOffer} table=${table} draft=${picking.draft} />`;
  return html`
    <${PromptBar} ...${bar} aids=${aids} advice=${hint.words} problem=${repeating ? t("table.repeating") : refusal || hint.error}
      lead=${deadline && !paused && html`<${Countdown} deadline=${deadline} stops=${stops} />`} />`;
}

/** @param {{table: Table}} props */
export function Play({ table }) {
  const { session, match, view, page, catalog } = table;
  const { playback } = session;
  const [panel, setPanel] = useState("");
  const wide = useWide();
  const unread = useUnread(session, wide || panel === "chat");
  const { picking, ...answers } = useAnswers(table);
  useSounds(session);
  const over = match.status === "finished" && !playback.behind;
  useEffect(() => {
    if (over) setPanel("ending");
  }, [over]);

  const recent = playback.events.slice(Math.max(0, playback.shown - RECENT), playback.shown);
  const picker = picking && page.pickerFor(picking.prompt);
  const tray = picking && html`
    <${picker?.Picker ?? PlainTray} key=${picking.prompt.id} table=${table} view=${view} catalog=${catalog}
      recent=${recent} picking=${picking} />`;
  const controls = picking
    ? html`<${Asking} key=${picking.prompt.id} table=${table} picking=${picking} whole=${picker?.whole} ...${answers} />`
    : html`<${IdleBar} table=${table} recent=${recent} onOpen=${setPanel} />`;

  const { guesses, orders } = match.room;
  /** @type {(seat: number, role: string | null) => void} */
  const onGuess = (seat, role) => {
    const others = guesses.filter((guess) => guess.seat !== seat);
    const body = { guesses: role ? [...others, { seat, role }] : others };
    session.act("guesses", body, put).catch((error) => toast(messageOf(error), "bad"));
  };
  const playing = isPlaying(match);
  const ordersInForce = Object.keys(orders ?? {}).length + (orders?.rules ? orders.rules.length - 1 : 0);
  const Panel = PANELS[panel];
  const hasAutopilotButton = hasSay(match) && !isSlow(match.room);
  return html`
    <div class=${classes("table", hasAutopilotButton && "full-bar", hasSay(match) && memberAt(match)?.away && "unattended")} data-seq=${playback.seq}>
      <${TopBar} table=${table}>
        ${hasAutopilotButton && html`<${AutopilotButton} table=${table} />`}
        ${playing && html`<${BarButton} panel="orders" count=${ordersInForce} onOpen=${setPanel} />`}
        ${!wide && html`
          <${BarButton} panel="log" onOpen=${setPanel} />
          <${BarButton} panel="chat" count=${unread} onOpen=${setPanel} />`}
        <${MuteButton} />
        <${BarButton} panel="menu" onOpen=${setPanel} />
      <//>
      <${Banners} table=${table} onOpen=${setPanel}>
        ${mayBeOfferedSeat(match) && html`<${SeatOffer} table=${table} />`}
        <${RecapBanner} table=${table} onOpen=${() => setPanel("recap")} />
      <//>
      <div class="board-box">
        <${page.Board} view=${view} catalog=${catalog} recent=${recent} picking=${picking} controls=${controls} tray=${tray}
          badge=${(/** @type {number} */ seat) => html`<${Badge} table=${table} seat=${seat} />`}
          guesses=${Object.fromEntries(guesses.map(({ seat, role }) => [seat, role]))}
          onGuess=${playing ? onGuess : undefined} />
      </div>
      <${GestureLayer} table=${table} />
      <${Guide} table=${table} picking=${panel || answers.busy ? null : picking} />
      <${OpenGestures.Provider} value=${() => setPanel("gestures")}>
        ${wide && html`<${Side} table=${table} />`}
        ${Panel && html`<${Panel} key=${panel} table=${table} part=${panel} onOpen=${setPanel}
          onClose=${() => setPanel((open) => (open === panel ? "" : open))} />`}
      <//>
    </div>`;
}
