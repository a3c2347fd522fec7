// The table before its match: who is here, the invitation, and the host's part.
import { del, post } from "../lib/api.js";
import { boot } from "../lib/boot.js";
import { BotLevels, botLevel, strongestBot } from "../lib/bot-kinds.js";
import { Confirm } from "../lib/confirm.js";
import { Check, Chips, Problem } from "../lib/forms.js";
import { t } from "../lib/i18n.js";
import { leaveFor } from "../lib/navigation.js";
import { onDemand } from "../lib/on-demand.js";
import { word } from "../lib/phrases.js";
import { Preferences } from "../lib/preferences.js";
import { addRandomness, lacksMyShare } from "../lib/randomness.js";
import { keep } from "../lib/receipts.js";
import { SignInForm, ensurePlayer } from "../lib/session.js";
import { CopyField, LocalOnly, sharedAddress } from "../lib/share.js";
import { useAction } from "../lib/tasks.js";
import { classes, html, useEffect, useState } from "../lib/view.js";
import { noteWaiting } from "../lib/waiting-tables.js";
import { Dialog, Icon, PlayerName } from "../lib/widgets.js";
import { Banners } from "./banners.js";
import { Chat } from "./chat.js";
import { Invited, Occasion, StartTime, useGuestList } from "./guests.js";
import { isSlow, memberAt } from "./match.js";
import { Partners, memberNumbered } from "./partners.js";
import { Terms } from "./terms.js";
import { TopBar } from "./top-bar.js";

/** @typedef {import("./match.js").Table} Table */

/** Also time enough for the browser that sat down to be first, if the player has two open. */
const SHARE_RETRY_MS = 2000;

/** @param {Table["session"]} session A failure is left to the next try. */
async function sendShare(session) {
  if (!lacksMyShare(session.match)) return;
  await addRandomness(session.match).then((match) => session.take(match), () => {});
}

/** @type {(catalog: Table["catalog"], seat: import("./match.js").ForkSeat) => string} */
function seatWords(catalog, { seat, character, alive }) {
  if (!character) return t("fork.seat", { seat });
  const words = t("fork.room.seat", { seat, name: word(catalog.texts, `character.${character}`) });
  return alive ? words : `${words} · ${t("table.ending.dead")}`;
}

/** @param {{table: Table}} props A fork's are its seats, in their order. */
function Places({ table: { match, session, catalog } }) {
  const { members, size, hold, hosting, fork } = match.room;
  const places = fork?.seats?.map((seat) => ({ member: memberNumbered(match.room, seat.member), caption: seatWords(catalog, seat) }))
    ?? Array.from({ length: size }, (_, place) => ({ member: members[place], caption: "" }));
  /** @param {number} member */
  const sendAway = (member) => session.act(`members/${member}`, undefined, del);
  const removeBot = useAction(sendAway);
  const [asking, setAsking] = useState(/** @type {number | null} */ (null));
  const unwanted = members.find(({ member }) => member === asking);
  /** @param {import("./match.js").Member} member */
  const notes = ({ bot, host, seat, ready, randomness, partner }) =>
    [
      bot && t("table.room.bot", { level: botLevel(bot) }),
      seat === match.you && t("table.room.you"),
      host && t("table.room.host"),
      partner && t("table.partner.of", { name: memberNumbered(match.room, partner)?.name ?? "" }),
      hold && !bot && t(ready ? "table.room.is_ready" : "table.room.not_ready"),
      randomness === "awaited" && t("table.room.share_awaited"),
    ].filter(Boolean);
  return html`
    <ul class="places">
      ${places.map(({ member, caption }) => (member ? html`
        <li key=${member.member} class=${classes(member.bot ? "bot" : "person", hold && member.ready && "ready")}>
          <span class="seal"><${Icon} name=${member.bot ? "bot" : hold && member.ready ? "check" : "person"} /></span>
          <span class="player">${caption && html`<b>${caption}</b>`}<${PlayerName} name=${member.name} /><small>${notes(member).join(" · ")}</small></span>
          ${hosting && !member.host && !member.house && html`
            <button type="button" class="button quiet square" aria-label=${t("table.room.remove", { name: member.name })}
              onClick=${() => (member.bot ? removeBot.run : setAsking)(member.member)}><${Icon} name="close" /></button>`}
        </li>` : html`<li class="empty">${caption && html`<b>${caption}</b>`}${t("table.room.empty")}</li>`))}
    </ul>
    <${Problem} error=${removeBot.error} />
    ${unwanted && html`
      <${Confirm} title=${t("table.room.remove", { name: unwanted.name })} about=${t("table.room.remove.about")}
        yes=${t("table.room.remove.yes")} no=${t("table.room.remove.no")}
        act=${() => sendAway(unwanted.member)} onClose=${() => setAsking(null)} />`}`;
}

/** @param {{table: Table, welcome: boolean | undefined}} props `welcome` is not known at first. */
function Joining({ table: { match, session, catalog }, welcome }) {
  const invite = new URLSearchParams(location.search).get("invite");
  const slow = isSlow(match.room);
  const [preset, setPreset] = useState(true);
  const [naming, setNaming] = useState(false);
  const open = match.room.fork?.seats?.filter((each) => each.open) ?? [];
  const [picked, setPicked] = useState(0);
  const seat = (open.find((each) => each.seat === picked) ?? open.find(({ alive }) => alive) ?? open[0])?.seat;
  const join = useAction(async () => {
    setNaming(false);
    if (!(await ensurePlayer())) return;
    // A stream knows its viewer from when it opened, and would go on as a spectator's.
    session.feed.open();
    await session.act("join", { invite, seat, preset: slow && preset, sends_randomness: true });
    keep(match.id, { announced: true });
    await sendShare(session);
    session.refreshChat();
  });
  const { members, size, hosting, watchers } = match.room;
  if (members.length >= size) return !hosting && html`<p class="note">${t(watchers === "anyone" ? "table.room.full" : "problem.table_full")}</p>`;
  if (!invite && !match.room.public && !welcome) return welcome === false && html`<p class="note">${t("table.room.needs_invite")}</p>`;
  return html`
    ${seat && html`
      <${Chips} label=${t("fork.room.pick")} value=${seat} onChange=${setPicked} choices=${open.map((each) => [each.seat, seatWords(catalog, each)])} />`}
    ${slow && html`<${Check} label=${t("table.orders.delegate")} hint=${t("table.room.preset")} checked=${preset} onChange=${setPreset} />`}
    <button type="button" class=${classes("button", !hosting && "primary large")} aria-busy=${join.busy} onClick=${join.run}>
      ${boot.me ? t("table.room.join_as", { name: boot.me.name }) : t("table.room.join")}
    </button>
    ${!boot.me && html`<button type="button" class="button quiet" onClick=${() => setNaming(true)}>${t("table.room.join_named")}</button>`}
    <${Problem} error=${join.error} />
    ${naming && html`
      <${Dialog} title=${t("table.room.join_named")} onClose=${() => setNaming(false)}>
        <${SignInForm} onDone=${() => join.run()} />
      <//>`}`;
}

/** @type {(match: import("./match.js").Match, organised: boolean) => string} */
function leavingMeans(match, organised) {
  if (organised) return t("table.room.leave.public");
  if (match.room.members.every(({ bot, seat }) => bot || seat === match.you)) return t("table.room.leave.last");
  const seat = t(match.room.public ? "table.room.leave.public" : "table.room.leave.private");
  return memberAt(match)?.host ? seat + t("table.room.leave.host") : seat;
}

/** @param {{room: import("./match.js").Room}} props */
function Invitation({ room: { invite, members, size } }) {
  const link = `${sharedAddress()}?invite=${invite}`;
  return members.length < size && html`<${CopyField} label=${t("table.room.invite")} value=${link} /><${LocalOnly} link=${link} />`;
}

/**
 * For those who are seated, and for an organiser, who need not be.
 * @param {{table: Table, me?: import("./match.js").Member, organised: boolean}} props
 */
function Controls({ table: { match, session, game }, me, organised }) {
  const { members, size, hosting, fork, starts_at: startsAt } = match.room;
  const hold = match.room.hold && !startsAt;
  const staysOpen = hold || Boolean(startsAt);
  const [kind, setKind] = useState(strongestBot(game));
  const act = useAction((/** @type {string} */ route, /** @type {unknown} */ body) =>
    session.act(route, body, post, route === "bots" ? ({ room }) => room.members.length > members.length : undefined));
  const [departure, setDeparture] = useState(/** @type {"leave" | "cancel" | null} */ (null));
  const depart = async () => {
    await post(`${session.path}/${departure}`);
    noteWaiting(match.id, false);
    await leaveFor("/");
  };
  /** @type {(key: string, onClick: () => void, look?: string) => import("./seam.js").Children} */
  const button = (key, onClick, look = "") => html`<button type="button" class="button ${look}" onClick=${onClick}>${t(key)}</button>`;
  const free = size - members.length;
  return html`
    ${hosting && free > 0 && fork && button("fork.room.start", () => act.run("bots", { kind }))}
    ${hosting && free > 0 && !fork && html`
      <${BotLevels} label=${t("table.room.level")} game=${game} value=${kind} onChange=${setKind} />
      <div class="menu">
        ${(staysOpen || free > 1) && button("table.room.add_bot", () => act.run("bots", { count: 1, kind }))}
        ${button(staysOpen ? "table.room.fill" : "table.room.fill_and_start", () => act.run("bots", { kind }), staysOpen ? "" : "primary")}
      </div>`}
    ${staysOpen && html`
      <div class="menu">
        ${hold && me && button(me.ready ? "table.room.unready" : "table.room.ready", () => act.run("ready", { ready: !me.ready }), me.ready ? "" : "primary")}
        ${hosting && !free && button("table.room.start", () => act.run("start", {}))}
      </div>`}
    <${Problem} error=${act.error} />
    <div class="row end">
      ${me && button("table.room.leave", () => setDeparture("leave"), "quiet small")}
      ${hosting && button("table.room.cancel", () => setDeparture("cancel"), "quiet small danger")}
    </div>
    ${departure && html`
      <${Confirm} title=${t(`table.room.${departure}`)} no=${t(`table.room.${departure}.no`)} act=${depart}
        about=${departure === "leave" ? leavingMeans(match, organised) : t("table.room.cancel.about")} onClose=${() => setDeparture(null)} />`}`;
}

/** @param {{table: Table}} props */
function FairDeal({ table: { match, session } }) {
  useEffect(() => {
    const ticker = setInterval(() => sendShare(session), SHARE_RETRY_MS);
    return () => clearInterval(ticker);
  }, []);
  const people = match.room.members.filter(({ bot }) => !bot);
  const given = people.filter(({ randomness }) => randomness === "given").length;
  return html`
    <details class="small fair-deal">
      <summary>${t("table.room.shares", { given, n: people.length })}</summary>
      <p class="muted">${t(match.room.fork ? "fork.room.shares_mean" : "table.room.shares_mean")}</p>
      <code>${match.room.commitment}</code>
    </details>`;
}

const PushOffer = onDemand(() => import("../lib/push-offer.js"), "PushOffer");
const NudgesDialog = onDemand(() => import("./nudges.js"), "NudgesDialog");

/** @param {{table: Table}} props */
export function WaitingRoom({ table }) {
  const { match, session } = table;
  const { members, size, hold, hosting, name, fork, starts_at: startsAt } = match.room;
  const me = memberAt(match);
  const guests = useGuestList(table);
  const [telling, setTelling] = useState(false);
  const starts = startsAt ? "timed" : hold ? "ready" : "full";
  const free = size - members.length;
  const invitation = (me || hosting) && html`<${Invitation} room=${match.room} />`;
  return html`
    <div class="waiting">
      <${TopBar} table=${table}><${Preferences} /><//>
      <${Banners} table=${table} />
      <div class="room">
        <section class="panel stack">
          <${Occasion} name=${name} list=${guests.data} />
          <div class="room-head">
            <span class="brush" lang="zh" aria-hidden="true">候局</span>
            <div>
              <h2>${free ? t("table.room.short_of", { n: free }) : t("table.room.all_here")}</h2>
              <p class="muted small">${t(fork ? "fork.room.starts" : `table.room.starts_${starts}`)}</p>
            </div>
          </div>
          ${startsAt && html`<${StartTime} at=${startsAt} />`}
          <${Terms} table=${table} />
          ${!match.room.removed && !fork && html`<${Partners} table=${table} />`}
          ${!me && !match.room.removed && html`<${Joining} table=${table} welcome=${guests.data?.may_join} />`}
          ${fork && invitation}
          <${Places} table=${table} />
          <${Invited} list=${guests.data} match=${match} />
          ${!fork && invitation}
          ${(me || hosting) && html`<${Controls} table=${table} me=${me} organised=${Boolean(guests.data?.organiser)} />`}
          ${me && isSlow(match.room) && html`<${PushOffer} />`}
          ${hosting && html`<button type="button" class="button small" onClick=${() => setTelling(true)}>${t("table.room.group_chat")}</button>`}
          ${telling && html`<${NudgesDialog} table=${table} onClose=${() => setTelling(false)} />`}
          <${FairDeal} table=${table} />
          <a class="small" href="/learn?game=${match.game}" target="_blank">${t("table.room.learn")}</a>
        </section>
        ${(me || hosting) && html`<section class="panel room-chat"><h2>${t("table.chat")}</h2><${Chat} session=${session} /></section>`}
      </div>
    </div>`;
}
