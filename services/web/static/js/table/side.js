// The log and the chat: beside the board on a wide screen, in a sheet on a narrow one.
import { Problem } from "../lib/forms.js";
import { t } from "../lib/i18n.js";
import { onDemand } from "../lib/on-demand.js";
import { useAction } from "../lib/tasks.js";
import { html, useEffect, useRef, useState } from "../lib/view.js";
import { Dialog, toast } from "../lib/widgets.js";
import { Log } from "./log.js";

/** @typedef {import("./match.js").Table} Table */

const Chat = onDemand(() => import("./chat.js"), "Chat");
const wide = matchMedia("(min-width: 1000px)");

export function useWide() {
  const [, redraw] = useState(wide.matches);
  useEffect(() => {
    const changed = () => redraw(wide.matches);
    wide.addEventListener("change", changed);
    return () => wide.removeEventListener("change", changed);
  }, []);
  return wide.matches;
}

/**
 * Counts what others have said since the chat was last in sight, and shows each message in passing.
 * @param {import("./session.js").Session} session
 * @param {boolean} inSight
 */
export function useUnread({ chat }, inSight) {
  const read = useRef(/** @type {Set<number> | null} */ (null));
  if (chat && (inSight || !read.current)) read.current = new Set(chat.messages.map(({ id }) => id));
  // A gesture shows at its seat instead.
  const unread = chat?.messages.filter(({ id, mine, gesture }) => !mine && !gesture && !read.current?.has(id)) ?? [];
  const newest = unread[unread.length - 1];
  useEffect(() => {
    if (newest) toast(t(newest.private ? "table.chat.said_to_you" : "table.chat.said", { name: newest.name, text: newest.text }));
  }, [newest?.id]);
  return unread.length;
}

/** @param {{table: Table}} props */
function MatchLog({ table: { session, page, view, catalog } }) {
  const { events, shown } = session.playback;
  const earlier = useAction(() => session.loadEarlier(0));
  return html`
    <${Log} page=${page} view=${view} catalog=${catalog} events=${events.slice(0, shown)}>
      ${events[0]?.seq > 1 && html`
        <button type="button" class="button quiet small" onClick=${earlier.run}>${t("table.log.earlier")}</button>`}
      <${Problem} error=${earlier.error} />
    <//>`;
}

/** @param {{table: Table}} props */
export function Side({ table }) {
  return html`
    <aside class="side">
      <h2>${t("table.log")}</h2>
      <${MatchLog} table=${table} />
      <h2>${t("table.chat")}</h2>
      <${Chat} session=${table.session} />
    </aside>`;
}

/** @param {{table: Table, part: "log" | "chat", onClose: () => void}} props */
export function SideSheet({ table, part, onClose }) {
  return html`
    <${Dialog} title=${t(`table.${part}`)} onClose=${onClose}>
      <div class="side-sheet">
        ${part === "log" ? html`<${MatchLog} table=${table} />` : html`<${Chat} session=${table.session} />`}
      </div>
    <//>`;
}
