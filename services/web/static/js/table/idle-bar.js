// In the prompt bar's place while nothing is asked: what is happening, or whom the table waits for.
import { hasText, listOf, t } from "../lib/i18n.js";
import { html } from "../lib/view.js";
import { Countdown, restIn } from "./clock.js";
import { awaitedIn, canPlan, hasSay, isSlow, memberAt } from "./match.js";
import { Sentence } from "./sentence.js";

/** @typedef {import("./match.js").Table} Table */

/** @param {Table} table */
function standing({ match, session, seatName }) {
  if (session.playback.behind) return match.prompt ? t("table.idle.yours_next") : "";
  if (match.status === "finished") return t("table.idle.over");
  if (match.room.missing_pack) return t("table.idle.missing_pack");
  if (match.room.grace?.seats.some((seat) => seat === match.you)) return t("table.idle.you_to_return");
  const awaited = awaitedIn(match.room).map(({ seat, ...wait }) => {
    // The seat's clock covers its player's name meanwhile.
    const [name, member] = [seatName(seat), memberAt(match, seat)];
    const who = !member || member.bot || name.includes(member.name) ? name : t("table.idle.played_by", { name, player: member.name });
    const rest = restIn(wait);
    return rest ? t("table.idle.resting", { name: who, rest: rest.words }) : who;
  });
  const waiting = awaited.length ? t("table.idle.waiting", { names: listOf(awaited) }) : t("table.idle.responses");
  if (match.you === null) return t("table.idle.spectating", { waiting });
  return memberAt(match)?.conceded ? t("table.idle.conceded", { waiting }) : waiting;
}

/** @param {Table} table That the viewer is out, from when the board shows it, and what they can still hope for. */
function fate({ match, view, page, session }) {
  const me = view.seats.find(({ seat }) => seat === match.you);
  if (!me || me.alive || page.isOut?.(me) === false || memberAt(match)?.conceded || (match.status === "finished" && !session.playback.behind)) return "";
  const hope = [`${match.game}.fallen.${me.role}`, `${match.game}.fallen`].find(hasText);
  return t("table.idle.out", { hope: hope ? t(hope) : "" });
}

/** @param {{table: Table, onOpen: (panel: string) => void}} props What a player can settle while a slow table waits for others. */
function Ahead({ table, onOpen }) {
  const { room } = table.match;
  const isLeisurely = room.clock_seconds ? isSlow(room) : room.members.filter(({ bot }) => !bot).length > 1;
  if (!isLeisurely || !hasSay(table.match) || memberAt(table.match)?.away) return null;
  const [panel, label] = canPlan(table) ? ["plan", room.orders?.plan ? "table.plan.change" : "table.plan"] : ["orders", "table.orders.ahead"];
  return html`
    <div class="aids row">
      <button type="button" class="button small ahead" onClick=${() => onOpen(panel)}>${t(label)}</button>
      <button type="button" class="button small" onClick=${() => onOpen("nudges")}>${t("table.nudge")}</button>
    </div>`;
}

/** @param {{table: Table, recent: import("./seam.js").FeedEvent[], onOpen: (panel: string) => void}} props */
export function IdleBar({ table, recent, onOpen }) {
  const { match, session } = table;
  const { playback } = session;
  const told = recent.filter(({ say }) => say).pop();
  const deadline = playback.behind && !match.room.paused && match.prompt?.deadline;
  return html`
    <section class="prompt" aria-label=${t("table.now")}>
      <div class="prompt-words">
        <p class="question">${told && html`<${Sentence} ...${table} you=${match.you} phrase=${told.say} />`}</p>
        <p class="guidance">
          <b role="status">${fate(table)}</b> ${standing(table)}${" "}
          ${deadline && html`<${Countdown} deadline=${deadline} stops=${match.prompt?.stops} />`}
        </p>
      </div>
      <div class="prompt-buttons">
        ${playback.behind && html`
          <div class="aids">
            <button type="button" class="button small skip" onClick=${() => playback.skip()}>${t("table.skip")}</button>
          </div>`}
        ${!playback.behind && html`<${Ahead} table=${table} onOpen=${onOpen} />`}
        ${!playback.behind && match.status === "finished" && html`
          <button type="button" class="button primary" onClick=${() => onOpen("ending")}>${t("table.ending.show")}</button>`}
      </div>
    </section>`;
}
