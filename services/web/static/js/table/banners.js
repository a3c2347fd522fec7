// What the viewer should know about the room, above the board.
import { messageOf, withQuery } from "../lib/api.js";
import { boot } from "../lib/boot.js";
import { causeText } from "../lib/causes.js";
import { parentMoment } from "../lib/forks.js";
import { listOf, t } from "../lib/i18n.js";
import { onDemand } from "../lib/on-demand.js";
import { wasPassedOver } from "../lib/randomness.js";
import { keep, keptOf } from "../lib/receipts.js";
import { serverNow } from "../lib/server-time.js";
import { useAction } from "../lib/tasks.js";
import { dateTime } from "../lib/time.js";
import { html, useState } from "../lib/view.js";
import { toast } from "../lib/widgets.js";
import { Countdown, clockWords } from "./clock.js";
import { hasSay, isPlaying, isSlow, memberAt, votesOn } from "./match.js";

/** @typedef {import("./seam.js").Children} Children */
/** @typedef {import("./match.js").Match} Match */
/** @typedef {{match: Match, button: (key: string, route: string, body?: unknown, look?: string) => Children}} Acting */

const PushOffer = onDemand(() => import("../lib/push-offer.js"), "PushOffer");

/** @type {(match: Match, seat: number) => string} */
const nameAt = (match, seat) => memberAt(match, seat)?.name ?? "";

/** @param {{text: string, tone?: string, children?: Children}} props */
export function Banner({ text, tone = "", children }) {
  return html`<div class="banner ${tone}" data-sudden><p>${text}</p>${children}</div>`;
}

/**
 * News that stays, through reloads too, until it has been read.
 * @param {{match: Match, text: string, tone?: string, read: import("../lib/receipts.js").Kept, children?: Children}} props
 *   `read` is what the browser then keeps.
 */
function News({ match, text, tone, read, children }) {
  const [dismissed, setDismissed] = useState(false);
  const kept = /** @type {Record<string, unknown>} */ (keptOf(match.id));
  if (dismissed || Object.entries(read).every(([key, value]) => kept[key] === value)) return null;
  const dismiss = () => {
    keep(match.id, read);
    setDismissed(true);
  };
  return html`
    <${Banner} tone=${tone} text=${text}>
      ${children}
      <button type="button" class="button small" onClick=${dismiss}>${t("table.news.read")}</button>
    <//>`;
}

/**
 * Whoever has no seat may only have come in another browser, as from a notice.
 * @param {{match: Match}} props
 */
function LogIn({ match }) {
  const mayHaveSeat = !match.imported && match.room.members.some(({ bot }) => !bot);
  if (match.you !== null || !mayHaveSeat || (boot.me && (!boot.me.guest || match.status === "open"))) return null;
  const loggedOut = history.state?.signedOut && !boot.me;
  const text = boot.me ? t("table.log_in.guest", { name: boot.me.name }) : t(loggedOut ? "problem.signed_out" : "table.log_in");
  const address = withQuery("/login", { next: location.pathname + location.search });
  return html`
    <${Banner} tone=${loggedOut ? "bad" : ""} text=${text}>
      <a class="button small" href=${address}>${t("session.submit.login")}</a>
    <//>`;
}

/** @param {Acting} props */
function Absence({ match, button }) {
  const { grace } = match.room;
  const countdown = grace && html`<${Countdown} deadline=${grace.deadline} />`;
  if (hasSay(match) && memberAt(match)?.autopilot) {
    return html`<${Banner} tone="autopilot" text=${t("table.autopilot")}>${button("table.autopilot.off", "return")}<//>`;
  }
  if (hasSay(match) && memberAt(match)?.away) {
    return html`
      <${Banner} tone="bad" text=${t(grace ? "table.grace.you" : "table.away")}>
        ${countdown}${button("table.away.return", "return")}
      <//>`;
  }
  const names = listOf(grace?.seats.map((seat) => nameAt(match, seat)) ?? []);
  return grace && html`<${Banner} text=${t("table.grace.others", { names })}>${countdown}<//>`;
}

/** @param {{match: Match}} props */
function OwnVacation({ match }) {
  const until = match.room.vacation?.until;
  if (!until || Date.parse(until) <= serverNow() || !hasSay(match) || !isSlow(match.room)) return null;
  return html`
    <${Banner} text=${t("table.vacation", { time: dateTime(until) })}>
      <a class="button small" href="/account#rest">${t("table.vacation.manage")}</a>
    <//>`;
}

/**
 * Tells the host of a slow match, once, that a seat has been left.
 * @param {{match: Match, onOpen: (panel: string) => void}} props
 */
function SeatLeft({ match, onOpen }) {
  const { members, offer } = match.room;
  const left = members.filter(({ seat, replaceable, autopilot }) =>
    replaceable && !autopilot && seat !== match.you && !offer.some((each) => each.seat === seat));
  if (!left.length || !isSlow(match.room)) return null;
  const who = left.map(({ member }) => member).join();
  return html`
    <${News} key=${who} match=${match} read=${{ toldOfLeavers: who }} text=${t("substitute.wanted", { name: listOf(left.map(({ name }) => name)) })}>
      <button type="button" class="button small" onClick=${() => onOpen("substitutes")}>${t("substitute.title")}</button>
    <//>`;
}

/** @param {{match: Match}} props */
function Unseated({ match }) {
  const { members, removed, hosting } = match.room;
  if (removed) return html`<${Banner} tone="bad" text=${t("problem.removed")} />`;
  const former = match.you === null && members.find(({ formerly }) => formerly.includes(boot.me?.name ?? ""));
  if (former) {
    return html`<${News} match=${match} read=${{ toldOfSubstitute: former.member }} text=${t("substitute.handed_over", { name: former.name })} />`;
  }
  return !hosting && !new URLSearchParams(location.search).has("seat") && html`<${LogIn} match=${match} />`;
}

/** @param {Acting & {proposal: import("./match.js").Proposal}} props */
function Vote({ match, button, proposal }) {
  const text = t(`table.proposed.${proposal.kind}`, { name: nameAt(match, proposal.seat), clock: clockWords(proposal) });
  const { number } = proposal;
  /** @param {string} key */
  const against = (key) => button(key, "vote", { agree: false, number }, "");
  if (votesOn(match, proposal.kind) && !proposal.agreed.some((seat) => seat === match.you)) {
    return html`
      <${Banner} text=${text}>${button("table.proposed.agree", "vote", { agree: true, number })}${against("table.proposed.decline")}<//>`;
  }
  const names = listOf(proposal.waiting.map((seat) => nameAt(match, seat)));
  return html`
    <${Banner} text=${text + t("table.proposed.waiting", { names })}>
      ${votesOn(match, proposal.kind) && against(proposal.seat === match.you ? "table.proposed.withdraw" : "table.proposed.retract")}
    <//>`;
}

/** @param {{match: Match, rejection: import("./match.js").Rejection}} props */
function Rejected({ match, rejection: { number, seat, kind, by } }) {
  if (by === match.you || !(votesOn(match, kind) || seat === match.you)) return null;
  const how = by === null ? "lapsed" : by === seat ? "withdrawn" : "declined";
  const text = t(`table.rejected.${how}`, { name: nameAt(match, by ?? seat), what: t(`table.rejected.${kind}`) });
  return html`<${News} key=${number} match=${match} text=${text} read=${{ toldOfRejection: number }} />`;
}

/** @param {{table: import("./match.js").Table, onOpen?: (panel: string) => void, children?: Children}} props */
export function Banners({ table: { session, match }, onOpen, children }) {
  const { paused, proposal, rejection, fork, missing_pack: pack } = match.room;
  // A refusal passes, since the banner that it answers has often gone by then.
  const act = useAction((/** @type {string} */ route, /** @type {unknown} */ body) =>
    session.act(route, body).catch((error) => toast(messageOf(error), "bad")));
  /** @type {Acting["button"]} */
  const button = (key, route, body = {}, look = "primary") =>
    html`<button type="button" class="button small ${look}" onClick=${() => act.run(route, body)}>${t(key)}</button>`;
  const playing = isPlaying(match);
  const shareMissed = memberAt(match)?.randomness === "missed" || wasPassedOver(match.id);
  const roleOf = (/** @type {number | null} */ seat) => match.seats.find((each) => each.seat === seat)?.role;
  // Where sides are secret, a win is announced only when no other seat is left at all.
  const side = session.page.hidesRoles ? null : roleOf(match.you);
  const hasWon = playing && match.room.members.every(({ seat, conceded }) => conceded || seat === match.you || (side && roleOf(seat) === side));
  return html`
    <div class="banners" role="status">
      ${!session.reachable && html`<${Banner} tone="bad" text=${t("table.reconnecting")} />`}
      <${Unseated} match=${match} />
      ${fork && match.status === "playing" && html`
        <${News} match=${match} text=${t("fork.news")} read=${{ toldOfFork: true }}>
          <a class="button small quiet" href=${parentMoment(fork)}>${t("fork.parent")}</a>
        <//>`}
      ${pack && html`<${Banner} tone="bad" text=${t("table.missing_pack", { cause: causeText(pack.cause, pack.message) })} />`}
      <${Absence} match=${match} button=${button} />
      <${OwnVacation} match=${match} />
      ${onOpen && html`<${SeatLeft} match=${match} onOpen=${onOpen} />`}
      ${hasWon && html`<${Banner} text=${t("table.outlasted")}>${button("table.outlasted.leave", "concede")}<//>`}
      ${playing && shareMissed && html`
        <${News} match=${match} tone="bad" text=${t("table.share_missed")} read=${{ toldOfMiss: true }} />`}
      ${paused && html`<${Banner} text=${t("table.paused")}>${hasSay(match) && button("table.paused.resume", "resume")}<//>`}
      ${proposal && html`<${Vote} match=${match} button=${button} proposal=${proposal} />`}
      ${rejection && html`<${Rejected} match=${match} rejection=${rejection} />`}
      ${playing && isSlow(match.room) && html`<${PushOffer} look="banner" onlyIfPossible />`}
      ${children}
    </div>`;
}
