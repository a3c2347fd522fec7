// Shows each new gesture for a moment over the board. Seats carry `data-seat`.
import { t } from "../lib/i18n.js";
import { NEVER, RATHER_NOT, avoiding, boxesOf, follow, middleOf, placeNear } from "../lib/placing.js";
import { serverNow } from "../lib/server-time.js";
import { html, useLayoutEffect, useRef, useState } from "../lib/view.js";
import { messagesShown, wordsOf } from "./gestures.js";
import { THROWN } from "./thrown.js";

/** @typedef {import("./chat.js").Message} Message */

const SHOWN_MS = 4000;
/** Anything older was missed by a tab that slept or was cut off, and its moment has passed. */
const FRESH_MS = 15000;
const CONTROLS = ".top-bar, .banner, .prompt.asking, .prompt button, .tray, [data-card]";

/** @type {(seat: number | null) => string} */
const seatAt = (seat) => `[data-seat="${seat}"]`;

/** @param {{table: import("./match.js").Table, message: Message}} props */
function Gesture({ table: { session, page }, message }) {
  const { seat, target, gesture, name } = message;
  const shown = useRef(/** @type {HTMLElement | null} */ (null));
  useLayoutEffect(() => follow(`[data-seat], ${CONTROLS}`, () => {
    const element = /** @type {HTMLElement} */ (shown.current);
    const [[from], [at]] = [boxesOf(seatAt(seat)), boxesOf(seatAt(target ?? seat))];
    element.hidden = !at;
    if (!at) return;
    placeNear(element, middleOf(at), [
      ...avoiding(`${page.vitals}, ${CONTROLS}`, NEVER),
      ...avoiding(`[data-seat]:not(${seatAt(target ?? seat)})`, RATHER_NOT),
      ...avoiding(`.speech:not([data-message="${message.id}"])`, RATHER_NOT * 5),
    ]);
    const [[fromX, fromY], [x, y]] = [middleOf(from ?? at), middleOf(element.getBoundingClientRect())];
    element.style.setProperty("--from", `translate(${fromX - x}px, ${fromY - y}px)`);
  }), []);
  const words = wordsOf(message, session);
  const thing = THROWN[gesture ?? ""];
  return html`
    <div class=${thing ? "thrown" : "speech"} data-message=${message.id} ref=${shown}>
      <span class="sr-only">${t("table.chat.said", { name, text: words })}</span>
      ${thing
        ? html`<span class="flying">${thing.flying()}</span><span class="landed">${thing.landed()}</span>`
        : html`<p aria-hidden="true"><b>${seat}</b>${words}</p>`}
    </div>`;
}

/** @param {{table: import("./match.js").Table}} props */
export function GestureLayer({ table }) {
  const { session } = table;
  const known = useRef(/** @type {Set<number> | null} */ (null));
  const [ids, setIds] = useState(/** @type {number[]} */ ([]));
  useLayoutEffect(() => {
    if (!session.chat) return;
    const [before, { messages }] = [known.current, session.chat];
    known.current = new Set(messages.map(({ id }) => id));
    if (!before || document.hidden) return;
    const fresh = messages
      .filter(({ id, gesture, at }) => gesture && !before.has(id) && serverNow() - Date.parse(at) < FRESH_MS)
      .map(({ id }) => id);
    if (!fresh.length) return;
    setIds((old) => [...old, ...fresh]);
    setTimeout(() => setIds((old) => old.filter((id) => !fresh.includes(id))), SHOWN_MS);
  }, [session.chat]);
  // A seat says one thing at a time.
  const showing = new Map(
    messagesShown(session).filter(({ id }) => ids.includes(id)).map((each) => [each.target ? `throw ${each.id}` : each.seat, each]),
  );
  return html`
    <div class="gestures" aria-live="polite">
      ${[...showing.values()].map((message) => html`<${Gesture} key=${message.id} table=${table} message=${message} />`)}
    </div>`;
}
