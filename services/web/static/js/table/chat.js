import { del, postOnce } from "../lib/api.js";
import { Chips, Problem } from "../lib/forms.js";
import { t } from "../lib/i18n.js";
import { useAction } from "../lib/tasks.js";
import { classes, html, useContext, useState } from "../lib/view.js";
import { Icon } from "../lib/widgets.js";
import { OpenGestures, gesturesAreShown, messagesShown, wordsOf } from "./gestures.js";
import { Scroll } from "./log.js";
import { memberAt } from "./match.js";
import { THROWN } from "./thrown.js";

/**
 * @typedef {{id: number, name: string, text: string, at: string, mine: boolean, deletable: boolean,
 *   seat: number | null, gesture: string | null, target: number | null, private: boolean}} Message
 */
/** @typedef {{messages: Message[], can_post: boolean, partner: number | null}} Talk */

const LONGEST = 300;

/** @param {{session: import("./session.js").Session}} props */
export function Chat({ session }) {
  const messages = messagesShown(session);
  const openGestures = useContext(OpenGestures);
  const [text, setText] = useState("");
  const partner = session.chat?.partner ? memberAt(session.match, session.chat.partner) : undefined;
  const inPrivate = partner && session.writesToPartner;
  const prompt = inPrivate ? t("table.chat.write_partner", { name: partner.name }) : t("table.chat.write");
  /** @param {string} channel */
  const turnTo = (channel) => {
    session.writesToPartner = channel === "partner";
    session.onChange();
  };
  const say = useAction(async () => {
    if (!text.trim()) return;
    await postOnce(`${session.path}/chat${inPrivate ? "/partner" : ""}`, { text });
    setText((typed) => (typed === text ? "" : typed));
    session.refreshChat();
  });
  const remove = useAction(async (/** @type {number} */ id) => {
    await del(`${session.path}/chat/${id}`);
    session.refreshChat();
  });
  return html`
    <div class=${classes("chat", partner && "two-channels", inPrivate && "in-private")}>
      <${Scroll} label=${t("table.chat")} live>
        ${!messages.length && html`<p class="muted small">${t("table.chat.empty")}</p>`}
        ${messages.map((message) => html`
          <div class=${classes("message", message.mine && "mine", message.private && "private")} key=${message.id}>
            <p>
              ${message.private && html`<span class="channel"><${Icon} name="lock" />${t("table.chat.private")}</span>`}
              <b><bdi>${message.name}</bdi></b> <bdi>${wordsOf(message, session)}</bdi>${THROWN[message.gesture ?? ""]?.flying()}
            </p>
            ${message.deletable && html`
              <button type="button" class="button quiet" aria-label=${t("table.chat.delete")}
                onClick=${() => remove.run(message.id)}><${Icon} name="close" /></button>`}
          </div>`)}
      <//>
      <${Problem} error=${say.error || remove.error} />
      ${partner && html`
        <${Chips} unlabelled label=${t("table.chat.to")} value=${inPrivate ? "partner" : "table"} onChange=${turnTo}
          choices=${["partner", "table"].map((channel) => [channel, t(`table.chat.to_${channel}`)])} />`}
      ${session.chat?.can_post
        ? html`
          <form onSubmit=${say.run}>
            ${openGestures && !inPrivate && gesturesAreShown() && html`
              <button type="button" class="button square" aria-label=${t("gesture.title")} title=${t("gesture.title")} onClick=${openGestures}>
                <${Icon} name="smile" />
              </button>`}
            <input class="input" value=${text} maxlength=${LONGEST} enterkeyhint="send" autocomplete="off"
              aria-label=${prompt} placeholder=${prompt}
              onInput=${(/** @type {{currentTarget: HTMLInputElement}} */ event) => setText(event.currentTarget.value)} />
            <button class=${classes("button", inPrivate && "pairing")}>${inPrivate && html`<${Icon} name="lock" />`}${t("table.chat.send")}</button>
          </form>`
        : html`<p class="muted small closed">${t("table.chat.closed")}</p>`}
    </div>`;
}
