// Quick phrases and things to throw: chat messages that each reader's page puts into its own words.
import { postOnce } from "../lib/api.js";
import { boot } from "../lib/boot.js";
import { Problem } from "../lib/forms.js";
import { hasText, language, t } from "../lib/i18n.js";
import { recall } from "../lib/storage.js";
import { useAction } from "../lib/tasks.js";
import { createContext, html } from "../lib/view.js";
import { Dialog } from "../lib/widgets.js";
import { memberAt } from "./match.js";
import { THROWN } from "./thrown.js";

/** @typedef {import("./chat.js").Message} Message */
/** @typedef {import("./session.js").Session} Session */

const SAY = "gesture.say.";

/** Opens `GesturesDialog`. A waiting room has none. */
export const OpenGestures = createContext(/** @type {(() => void) | null} */ (null));

export function gesturesAreShown() {
  return recall("gestures", /** @type {boolean} */ (true));
}

/** @type {(session: Session) => Message[]} */
export const messagesShown = ({ chat }) => {
  const withGestures = gesturesAreShown();
  return chat?.messages.filter(({ gesture }) => withGestures || !gesture) ?? [];
};

/** @type {(message: Message, session: Session) => string} */
export function wordsOf({ text, gesture, target }, { match }) {
  const key = target ? `gesture.throw.${gesture}` : SAY + gesture;
  return gesture && hasText(key) ? t(key, { target: memberAt(match, target)?.name ?? "" }) : text;
}

/** @param {import("./menu.js").PanelProps} props */
export function GesturesDialog({ table: { session, match, seatName }, onClose }) {
  const send = useAction(async (/** @type {{gesture: string, target?: number}} */ message) => {
    await postOnce(`${session.path}/chat`, message);
    onClose();
    session.refreshChat();
  });
  const phrases = Object.keys(boot.texts[language]).filter((key) => key.startsWith(SAY));
  return html`
    <${Dialog} title=${t("gesture.title")} onClose=${onClose}>
      <div class="stack tight" aria-busy=${send.busy}>
        <${Problem} error=${send.error} />
        <div class="phrases">
          ${phrases.map((key) => html`
            <button type="button" class="button small" onClick=${() => send.run({ gesture: key.slice(SAY.length) })}>${t(key)}</button>`)}
        </div>
        <h3 class="label">${t("gesture.aim")}</h3>
        <ul class="aims">
          ${match.room.members.filter(({ seat }) => seat !== match.you).map(({ seat, name }) => html`
            <li>
              <p class="player"><bdi>${seatName(seat)}</bdi><small>${seat} · <bdi>${name}</bdi></small></p>
              ${Object.entries(THROWN).map(([gesture, { flying }]) => html`
                <button type="button" class="button square" aria-label=${t(`gesture.aim.${gesture}`, { target: name })}
                  onClick=${() => send.run({ gesture, target: seat })}>${flying()}</button>`)}
            </li>`)}
        </ul>
      </div>
    <//>`;
}
