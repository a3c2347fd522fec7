// The page of one match, from the waiting room to the ending.
import { ApiError, getOnce, messageOf } from "../lib/api.js";
import { boot } from "../lib/boot.js";
import { t } from "../lib/i18n.js";
import { onDemand } from "../lib/on-demand.js";
import { html, mount, useEffect, useLayoutEffect, useState } from "../lib/view.js";
import { noteWaiting } from "../lib/waiting-tables.js";
import { useAttendance } from "./attendance.js";
import { Play } from "./play.js";
import { Reminding } from "./reminder.js";
import { openMatch } from "./session.js";
import { Tips } from "./tips.js";
import { reportWatching } from "./watching.js";

/** @typedef {{session: import("./session.js").Session, games: import("./match.js").GameInfo[]}} Opened */

const RETRY_MS = 3000;
const WaitingRoom = onDemand(() => import("./waiting-room.js"), "WaitingRoom");

/** @param {{text: string, final?: boolean}} props */
function Notice({ text, final }) {
  return html`
    <div class="page-notice" role="status">
      <span class="seal" lang="zh" aria-hidden="true">史</span>
      <h1>${text}</h1>
      ${final && html`<a class="button primary" href="/">${t("table.lobby")}</a>`}
    </div>`;
}

/** @param {Opened} props */
function OpenMatch({ session, games }) {
  const [, redraw] = useState({});
  useLayoutEffect(() => {
    session.onChange = () => redraw({});
    session.onChange();
    reportWatching(session);
    const { name } = session.match.room;
    if (name) document.title = document.title.replace(/^(\(\d+\) )?.*?(?= · )/, (_, count = "") => count + name);
  }, []);
  useAttendance(session);
  const { match, page, catalog } = session;
  const waits = match.status === "open" && match.you !== null;
  useEffect(() => noteWaiting(match.id, waits), [waits]);
  const { view } = session.playback;
  const game = games.find(({ id }) => id === match.game);
  /** @param {number} seat */
  const seatName = (seat) => page.seatName(view, seat, catalog);
  const table = { session, match, view, page, catalog, game, seatName };
  if (match.result === "cancelled" || match.result === "expired") {
    return html`<${Notice} final text=${t(`table.room.${match.result}`)} />`;
  }
  if (view.status === "open") return html`<${WaitingRoom} table=${table} />`;
  return html`<${Reminding} match=${match}><${Play} table=${table} /><//><${Tips} />`;
}

function MatchPage() {
  const [opened, setOpened] = useState(/** @type {Opened | null} */ (null));
  const [notice, setNotice] = useState({ text: t("common.loading"), final: false });
  useEffect(() => {
    const open = async () => {
      try {
        const { games } = await getOnce("/api/games");
        setOpened({ games, session: await openMatch(boot.params.match) });
      } catch (error) {
        const passing = error instanceof ApiError && (error.status < 400 || error.status >= 429);
        setNotice({ text: passing ? t("table.reconnecting") : messageOf(error), final: !passing });
        if (passing) setTimeout(open, RETRY_MS);
      }
    };
    open();
  }, []);
  return opened ? html`<${OpenMatch} ...${opened} />` : html`<${Notice} ...${notice} />`;
}

mount(MatchPage);
