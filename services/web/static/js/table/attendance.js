// Tells the server that this table is open, in sight or not, so that the bots would wait for its player.
import { delOnLeaving, post } from "../lib/api.js";
import { useEffect } from "../lib/view.js";

/** As often as a browser lets a hidden tab's timers run. */
const EVERY_MS = 60000;

/** @param {import("./session.js").Session} session */
export function useAttendance({ path, match }) {
  const seated = match.you !== null && match.status !== "finished";
  useEffect(() => {
    if (!seated) return undefined;
    const open = () => post(`${path}/open`).catch(() => {});
    const close = () => delOnLeaving(`${path}/open`).catch(() => {});
    const wake = () => document.hidden || open();
    const ticker = setInterval(open, EVERY_MS);
    document.addEventListener("visibilitychange", wake);
    addEventListener("pagehide", close);
    open();
    return () => {
      clearInterval(ticker);
      document.removeEventListener("visibilitychange", wake);
      removeEventListener("pagehide", close);
    };
  }, [seated]);
}
