import { del, postOnce } from "../lib/api.js";
import { Problem } from "../lib/forms.js";
import { t } from "../lib/i18n.js";
import { useAction } from "../lib/tasks.js";
import { classes, html, useContext, useState } from "../lib/view.js";
import { Icon } from "../lib/widgets.js";
import { OpenGestures, gesturesAreShown, messagesShown, wordsOf } from "./gestures.js";
import { Scroll } from "./log.js";
import { THROWN } from "./thrown.js";

/**
 * @typedef {{id: number, name: string, text: string, at: string, mine: boolean, deletable: boolean,
 *   seat: number | null, gesture: string | null, target: number | null}} Message
 */
/** @typedef {{messages: Message[], can_post: boolean}} Talk */

const LONGEST = 300;

/** @param {{session: import("./session.js").Session}} props */
export function Chat({ session }) {
  const messages = messagesShown(session);
  const openGestures = useContext(OpenGestures);
  const [text, setText] = useState("");
  const say = useAction(async () => {
    if (!text.trim()) return;
    await postOnce(`${session.path}/chat`, { text });
    setText((typed) => (typed === text ? "" : typed));
    session.refreshChat();
  });
  const remove = useAction(async (/** @type {number} */ id) => {
    await del(`${session.path}/chat/${id}`);
    session.refreshChat();
  });
  return html`
    <div class="chat">
      <${Scroll} label=${t("table.chat")} live>
        ${!messages.length && html`<p class="muted small">${t("table.chat.empty")}</p>`}
        ${messages.map((message) => html`
          <div class=${classes("message", message.mine && "mine")} key=${message.id}>
            <p><b><bdi>${message.name}</bdi></b> <bdi>${wordsOf(message, session)}</bdi>${THROWN[message.gesture ?? ""]?.flying()}</p>
            ${message.deletable && html`
              <button type="button" class="button quiet" aria-label=${t("table.chat.delete")}
                onClick=${() => remove.run(message.id)}><${Icon} name="close" /></button>`}
          </div>`)}
      <//>
      <${Problem} error=${say.error || remove.error} />
      ${session.chat?.can_post
        ? html`
          <form onSubmit=${say.run}>
            ${openGestures && gesturesAreShown() && html`
              <button type="button" class="button square" aria-label=${t("gesture.title")} title=${t("gesture.title")} onClick=${openGestures}>
                <${Icon} name="smile" />
              </button>`}
            <input class="input" value=${text} maxlength=${LONGEST} enterkeyhint="send" autocomplete="off"
              aria-label=${t("table.chat.write")} placeholder=${t("table.chat.write")}
              onInput=${(/** @type {{currentTarget: HTMLInputElement}} */ event) => setText(event.currentTarget.value)} />
            <button class="button">${t("table.chat.send")}</button>
          </form>`
        : html`<p class="muted small closed">${t("table.chat.closed")}</p>`}
    </div>`;
}
