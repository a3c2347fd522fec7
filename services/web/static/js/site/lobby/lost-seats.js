// Word of the tables that closed, or sent the player away, while they were not looking.
import { ApiError, get } from "../../lib/api.js";
import { t } from "../../lib/i18n.js";
import { useLoad } from "../../lib/tasks.js";
import { html } from "../../lib/view.js";
import { noteWaiting, waitingTables } from "../../lib/waiting-tables.js";
import { titleOf } from "../parts/games.js";

/** @typedef {import("./tables.js").Listed} Listed */

/** @param {string} id Of a table that has gone from the player's list. */
async function lossOf(id) {
  /** @type {import("../../table/match.js").Match | null} */
  const match = await get(`/api/matches/${id}`).catch((error) => {
    if (error instanceof ApiError && [403, 404].includes(error.status)) return null;
    throw error;
  });
  const cause = match?.room.removed ? "removed" : match?.you && ["cancelled", "expired"].find((each) => each === match.result);
  if (match && cause) return [{ id, cause, game: match.game, size: match.room.size }];
  if (match?.status !== "open" || match.you === null) noteWaiting(id, false);
  return [];
}

/** @param {Listed[]} own */
async function findLosses(own) {
  for (const { id, status, you } of own) noteWaiting(id, status === "open" && you !== null);
  const gone = waitingTables().filter((id) => !own.some((match) => match.id === id));
  return (await Promise.all(gone.map(lossOf))).flat();
}

/** @param {{own: Listed[], games: import("../parts/games.js").Game[]}} props */
export function LostSeats({ own, games }) {
  const losses = useLoad(() => findLosses(own), [own.map(({ id }) => id).join()]);
  /** @param {string} id */
  const dismiss = (id) => {
    noteWaiting(id, false);
    losses.reload();
  };
  return (losses.data ?? []).map(({ id, cause, game, size }) => html`
    <div key=${id} class="note row apart" role="status">
      <span>${t(`lobby.lost.${cause}`, { game: titleOf(games, game), n: size })}</span>
      <button type="button" class="button small" onClick=${() => dismiss(id)}>${t("lobby.lost.read")}</button>
    </div>`);
}
