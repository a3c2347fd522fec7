import { postOnce } from "../lib/api.js";
import { boot } from "../lib/boot.js";
import { Problem } from "../lib/forms.js";
import { language, t } from "../lib/i18n.js";
import { useAction } from "../lib/tasks.js";
import { html } from "../lib/view.js";
import { Dialog } from "../lib/widgets.js";
import { SAY } from "./gestures.js";
import { THROWN } from "./thrown.js";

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
