import { get } from "../lib/api.js";
import { t } from "../lib/i18n.js";
import { html, useEffect, useState } from "../lib/view.js";
import { Icon } from "../lib/widgets.js";
import { Banner } from "./banners.js";
import { isPlaying } from "./match.js";

/**
 * Offers the recap when the page opens or comes back into sight, if turns have passed unseen.
 * @param {{table: import("./match.js").Table, onOpen: () => void}} props
 */
export function RecapBanner({ table: { session, match }, onOpen }) {
  const [missed, setMissed] = useState({ turns: 0, seq: 0 });
  const dismiss = () => setMissed({ turns: 0, seq: 0 });
  useEffect(() => {
    let seen = 0;
    const look = async () => {
      if (document.hidden) seen = session.match.seq;
      if (document.hidden || !isPlaying(session.match)) return;
      const recap = await get(`${session.path}/since`, { brief: "true" }).catch(() => null);
      const seq = recap ? recap.after + recap.events : 0;
      if (seq > seen) setMissed({ turns: recap.turns, seq });
    };
    // A fork that opens at its beginning is already showing what was missed.
    if (!session.playback.rewoundAt) look();
    document.addEventListener("visibilitychange", look);
    return () => document.removeEventListener("visibilitychange", look);
  }, []);
  const movedSince = session.playback.events.some(
    ({ seq, type, by }) => seq > missed.seq && type === "answered" && by === "player",
  );
  if (!missed.turns || movedSince || !isPlaying(match)) return null;
  const open = () => {
    dismiss();
    onOpen();
  };
  return html`
    <${Banner} text=${t("table.recap.turns", { n: missed.turns })}>
      <button type="button" class="button small" onClick=${open}>${t("table.recap.open")}</button>
      <button type="button" class="button quiet small square" aria-label=${t("common.close")} onClick=${dismiss}>
        <${Icon} name="close" />
      </button>
    <//>`;
}
