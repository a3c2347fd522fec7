import { del, postOnce } from "../lib/api.js";
import { Problem } from "../lib/forms.js";
import { t } from "../lib/i18n.js";
import { useAction } from "../lib/tasks.js";
import { classes, html, useState } from "../lib/view.js";
import { Icon } from "../lib/widgets.js";
import { Scroll } from "./log.js";

/** @typedef {{id: number, name: string, text: string, mine: boolean, deletable: boolean}} Message */
/** @typedef {{messages: Message[], can_post: boolean}} Talk */

const LONGEST = 300;

/** @param {{session: import("./session.js").Session}} props */
export function Chat({ session }) {
  const { messages = [], can_post: canPost = false } = session.chat ?? {};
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
        ${messages.map(({ id, name, text, mine, deletable }) => html`
          <div class=${classes("message", mine && "mine")} key=${id}>
            <p><b><bdi>${name}</bdi></b> <bdi>${text}</bdi></p>
            ${deletable && html`
              <button type="button" class="button quiet" aria-label=${t("table.chat.delete")}
                onClick=${() => remove.run(id)}><${Icon} name="close" /></button>`}
          </div>`)}
      <//>
      <${Problem} error=${say.error || remove.error} />
      ${canPost
        ? html`
          <form onSubmit=${say.run}>
            <input class="input" value=${text} maxlength=${LONGEST} enterkeyhint="send" autocomplete="off"
              aria-label=${t("table.chat.write")} placeholder=${t("table.chat.write")}
              onInput=${(/** @type {{currentTarget: HTMLInputElement}} */ event) => setText(event.currentTarget.value)} />
            <button class="button">${t("table.chat.send")}</button>
          </form>`
        : html`<p class="muted small closed">${t("table.chat.closed")}</p>`}
    </div>`;
}
