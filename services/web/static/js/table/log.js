// The match so far, in sentences.
import { t } from "../lib/i18n.js";
import { classes, html, useLayoutEffect, useMemo, useRef } from "../lib/view.js";
import { clockWords } from "./clock.js";
import { Sentence } from "./sentence.js";

/** @typedef {import("./seam.js").Children} Children */
/** @typedef {import("./seam.js").FeedEvent} FeedEvent */

const NEAR_END_PX = 60;
const ROOM_NEWS = ["conceded", "taken_over", "returned", "grace_began", "proposal_lapsed", "paused", "resumed", "clock_changed", "abandoned"];

/**
 * A scrolling list that follows its end, unless the reader has scrolled back.
 * @param {{label: string, live?: boolean, children: Children}} props
 */
export function Scroll({ label, live, children }) {
  const box = useRef(/** @type {HTMLElement | null} */ (null));
  const following = useRef(true);
  useLayoutEffect(() => {
    if (box.current && following.current) box.current.scrollTop = box.current.scrollHeight;
  });
  /** @param {{currentTarget: HTMLElement}} event */
  const onScroll = ({ currentTarget: { scrollHeight, scrollTop, clientHeight } }) => {
    following.current = scrollHeight - scrollTop - clientHeight < NEAR_END_PX;
  };
  return html`
    <div class="scroll" ref=${box} onScroll=${onScroll} role="log" aria-label=${label}
      aria-live=${live ? "polite" : "off"} tabindex="0">${children}</div>`;
}

/** @type {(event: FeedEvent, seatName: (seat: number) => string) => string | null} */
function roomNews({ type, seat, clock, by, agree, withdraws, end, chosen, name }, seatName) {
  if (type === "answered") return by === "order" || by === "clock" ? t(`table.news.by_${by}`, { name: seatName(seat) }) : null;
  if (type === "voted") return agree ? null : t(withdraws ? "table.news.withdrew" : "table.news.declined", { name: seatName(seat) });
  if (type === "substituted") return t("table.news.substituted", { name, seat });
  if (type === "dissolved") return t(`table.dissolved.${by}`);
  if (type === "taken_over" && chosen) return t("table.news.autopilot", { name: seatName(seat) });
  if (type === "proposed" && end) return t("table.news.proposed_end", { name: seatName(seat) });
  const terms = clock && clockWords({ clock_seconds: clock.seconds, response_seconds: clock.response_seconds });
  if (type === "proposed") return t(clock ? "table.news.proposed_clock" : "table.news.proposed_pause", { name: seatName(seat), clock: terms });
  if (!ROOM_NEWS.includes(type)) return null;
  return t(`table.news.${type}`, { name: seat ? seatName(seat) : "", clock: terms });
}

/**
 * @param {{page: import("./seam.js").GamePage, view: import("./seam.js").View,
 *   catalog: import("./seam.js").Catalog, events: FeedEvent[], children?: Children}} props
 *   `children` go above the first line.
 */
export function Log({ page, view, catalog, events, children }) {
  // A line that is the same node as last time costs nothing to draw again.
  const names = view.seats.map(({ seat }) => page.seatName(view, seat, catalog)).join();
  const drawn = useMemo(() => /** @type {Map<number, Children>} */ (new Map()), [names, view.you]);
  /** @type {(event: FeedEvent, at: number) => Children} */
  const draw = (event, at) => {
    /** @param {number} seat */
    const seatName = (seat) => page.seatName(view, seat, catalog, events.slice(at + 1));
    if (event.type === "forked") return html`<p key=${event.seq} class="divider">${t("fork.begins")}</p>`;
    const news = roomNews(event, seatName);
    if (!event.say) return news && html`<p key=${event.seq} class="news">${news}</p>`;
    return html`
      <p key=${event.seq} class=${classes(page.opensTurn(event) && "opening")}>
        <${Sentence} phrase=${event.say} catalog=${catalog} seatName=${seatName} you=${view.you} />
      </p>`;
  };
  for (const [at, event] of events.entries()) if (!drawn.has(event.seq)) drawn.set(event.seq, draw(event, at));
  return html`
    <${Scroll} label=${t("table.log")} live>
      ${children}
      <div class="log">${events.map(({ seq }) => drawn.get(seq)).filter(Boolean)}</div>
    <//>`;
}
