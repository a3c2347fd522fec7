import { del, postOnce, put, withQuery } from "../lib/api.js";
import { boot } from "../lib/boot.js";
import { Chips, Problem } from "../lib/forms.js";
import { t } from "../lib/i18n.js";
import { onDemand } from "../lib/on-demand.js";
import { useAction } from "../lib/tasks.js";
import { classes, html, useContext, useState } from "../lib/view.js";
import { Icon } from "../lib/widgets.js";
import { OpenGestures, gesturesAreShown, messagesShown, wordsOf } from "./gestures.js";
import { Scroll } from "./log.js";
import { memberAt } from "./match.js";
import { THROWN } from "./thrown.js";

/**
 * @typedef {{id: number, name: string, text: string, at: string, mine: boolean, deletable: boolean,
 *   seat: number | null, gesture: string | null, target: number | null, private: boolean,
 *   channel: "table" | "partner" | "spectators"}} Message
 */
/** @typedef {{messages: Message[], can_post: boolean, can_post_to_spectators: boolean, partner: number | null, muted: string[]}} Talk */

const LONGEST = 300;
const ReportDialog = onDemand(() => import("../lib/report.js"), "ReportDialog");

/** @param {string} name */
const muteOf = (name) => `/api/me/mutes/${encodeURIComponent(name)}`;

/**
 * @param {{session: import("./session.js").Session, message: Message,
 *   change: (request: () => Promise<unknown>) => void, onReport: (message: Message) => void}} props
 */
function Line({ session, message, change, onReport }) {
  const { id, name, mine, channel } = message;
  const [open, setOpen] = useState(false);
  return html`
    <div class=${classes("message", mine && "mine", message.private && "private", channel === "spectators" && "aside")}>
      <p>
        ${message.private && html`<span class="channel"><${Icon} name="lock" />${t("table.chat.private")}</span>`}
        ${channel === "spectators" && html`<span class="channel">${t("table.chat.spectators")}</span>`}
        <b><bdi>${name}</bdi></b> <bdi>${wordsOf(message, session)}</bdi>${THROWN[message.gesture ?? ""]?.flying()}
      </p>
      ${boot.me && !mine && html`
        <button type="button" class="button quiet more" aria-label=${t("table.chat.more", { name })} aria-expanded=${open}
          onClick=${() => setOpen(!open)}><${Icon} name="more" /></button>`}
      ${message.deletable && html`
        <button type="button" class="button quiet" aria-label=${t("table.chat.delete")}
          onClick=${() => change(() => del(`${session.path}/chat/${id}`))}><${Icon} name="close" /></button>`}
    </div>
    ${open && html`
      <div class="row end">
        <button type="button" class="button small" onClick=${() => change(() => put(muteOf(name), undefined))}>${t("table.chat.mute")}</button>
        <button type="button" class="button small" onClick=${() => (setOpen(false), onReport(message))}>${t("table.chat.report")}</button>
      </div>`}`;
}

/** @param {{match: import("./match.js").Match}} props Why the visitor cannot write. */
function Closed({ match }) {
  const address = withQuery("/login", { next: location.pathname + location.search });
  const gaveUpSeat = match.status === "playing" && match.room.members.some(({ formerly }) => formerly.includes(boot.me?.name ?? ""));
  const mayLogIn = !boot.me && !match.imported && match.room.watchers === "anyone";
  return html`
    <p class="muted small closed">
      ${mayLogIn ? html`<a href=${address}>${t("table.chat.log_in")}</a>` : t(gaveUpSeat ? "table.chat.former" : "table.chat.closed")}
    </p>`;
}

/** @param {{session: import("./session.js").Session}} props */
export function Chat({ session }) {
  const messages = messagesShown(session);
  const openGestures = useContext(OpenGestures);
  const [text, setText] = useState("");
  const partner = session.chat?.partner ? memberAt(session.match, session.chat.partner) : undefined;
  const inPrivate = partner && session.writesToPartner;
  const watches = !session.chat?.can_post && session.chat?.can_post_to_spectators;
  const route = inPrivate ? "/partner" : watches ? "/spectators" : "";
  const prompt = inPrivate ? t("table.chat.write_partner", { name: partner.name }) : t(watches ? "table.chat.write_spectators" : "table.chat.write");
  const [reported, setReported] = useState(/** @type {Message | null} */ (null));
  /** @param {string} channel */
  const turnTo = (channel) => {
    session.writesToPartner = channel === "partner";
    session.onChange();
  };
  const say = useAction(async () => {
    if (!text.trim()) return;
    await postOnce(`${session.path}/chat${route}`, { text });
    setText((typed) => (typed === text ? "" : typed));
    session.refreshChat();
  });
  const change = useAction(async (/** @type {() => Promise<unknown>} */ request) => {
    await request();
    session.refreshChat();
  });
  return html`
    <div class=${classes("chat", partner && "two-channels", inPrivate && "in-private")}>
      <${Scroll} label=${t("table.chat")} live>
        ${watches && session.match.status === "playing" && html`<p class="muted small">${t("table.chat.unheard")}</p>`}
        ${!messages.length && !session.chat?.muted.length && html`<p class="muted small">${t("table.chat.empty")}</p>`}
        ${messages.map((message) => html`
          <${Line} key=${message.id} session=${session} message=${message} change=${change.run} onReport=${setReported} />`)}
        ${session.chat?.muted.map((name) => html`
          <button key=${name} type="button" class="button quiet small unmute" onClick=${() => change.run(() => del(muteOf(name)))}>
            <${Icon} name="silence" />${t("table.chat.unmute", { name })}
          </button>`)}
      <//>
      <${Problem} error=${say.error || change.error} />
      ${partner && html`
        <${Chips} unlabelled label=${t("table.chat.to")} value=${inPrivate ? "partner" : "table"} onChange=${turnTo}
          choices=${["partner", "table"].map((channel) => [channel, t(`table.chat.to_${channel}`)])} />`}
      ${session.chat?.can_post || watches
        ? html`
          <form onSubmit=${say.run}>
            ${openGestures && !route && gesturesAreShown() && html`
              <button type="button" class="button square" aria-label=${t("gesture.title")} title=${t("gesture.title")} onClick=${openGestures}>
                <${Icon} name="smile" />
              </button>`}
            <input class="input" value=${text} maxlength=${LONGEST} enterkeyhint="send" autocomplete="off"
              aria-label=${prompt} placeholder=${prompt}
              onInput=${(/** @type {{currentTarget: HTMLInputElement}} */ event) => setText(event.currentTarget.value)} />
            <button class=${classes("button", inPrivate && "pairing")}>${inPrivate && html`<${Icon} name="lock" />`}${t("table.chat.send")}</button>
          </form>`
        : session.chat && html`<${Closed} match=${session.match} />`}
    </div>
    ${reported && html`
      <${ReportDialog} player=${reported.name} match=${session.match.id} message=${reported.id} onClose=${() => setReported(null)} />`}`;
}
