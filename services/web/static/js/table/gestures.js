// Quick phrases and things to throw: chat messages that each reader's page puts into its own words.
import { hasText, t } from "../lib/i18n.js";
import { recall } from "../lib/storage.js";
import { createContext } from "../lib/view.js";
import { memberAt } from "./match.js";

/** @typedef {import("./chat.js").Message} Message */
/** @typedef {import("./session.js").Session} Session */

export const SAY = "gesture.say.";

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
