import { get, post } from "../lib/api.js";
import { parentMoment, secondChance } from "../lib/forks.js";
import { Problem } from "../lib/forms.js";
import { t } from "../lib/i18n.js";
import { goToTable } from "../lib/randomness.js";
import { useAction } from "../lib/tasks.js";
import { classes, html, useEffect, useState } from "../lib/view.js";
import { BotMark, Dialog } from "../lib/widgets.js";
import { memberAt } from "./match.js";

const REMATCH_POLL_MS = 4000;
const SEALS = { won: "胜", lost: "负", over: "终", draw: "和", aborted: "废" };

/** @type {(match: import("./match.js").Match) => keyof typeof SEALS} */
function outcomeOf(match) {
  const { result, you, winners } = match;
  if (result === "aborted") return result;
  if (result === "draw") return memberAt(match)?.conceded ? "lost" : result;
  if (you === null) return "over";
  return winners?.includes(you) ? "won" : "lost";
}

/** @param {{table: import("./match.js").Table, onClose: () => void}} props */
export function Ending({ table: { match, session, page, catalog }, onClose }) {
  const [gathering, setGathering] = useState(false);
  const others = match.room.members.some(({ bot, seat }) => !bot && seat !== match.you);
  useEffect(() => {
    if (match.you === null || !others) return undefined;
    const look = () => get(`${session.path}/rematch`).then(({ id }) => setGathering(Boolean(id)), () => {});
    const ticker = setInterval(() => document.hidden || look(), REMATCH_POLL_MS);
    look();
    return () => clearInterval(ticker);
  }, []);
  const rematch = useAction(async () => {
    await goToTable((await post(`${session.path}/rematch`, { sends_randomness: true })).id);
  });
  const outcome = outcomeOf(match);
  const { dissolved, fork } = match.room;
  const again = fork ? (gathering ? "fork.again.join" : "fork.again") : gathering ? "table.ending.join_rematch" : "table.ending.rematch";
  const wasAway = memberAt(match)?.away && !memberAt(match)?.conceded && !dissolved;
  /** @param {{seat: number}} seat */
  const won = ({ seat }) => Boolean(match.winners?.includes(seat));
  const seats = [...match.seats].sort((a, b) => Number(won(b)) - Number(won(a)));
  /** @param {import("./seam.js").SeatView} seat */
  const fate = ({ seat, alive }) => (memberAt(match, seat)?.conceded ? "conceded" : alive ? "alive" : "dead");
  /** @param {import("./seam.js").SeatView} seat */
  const score = (seat) => {
    const stake = match.result === "victory" && page.stakeOf?.(match, seat.seat);
    return stake ? html` <span class="score">${won(seat) ? "+" : "−"}${stake}</span>` : null;
  };
  return html`
    <${Dialog} title=${t("table.idle.over")} onClose=${onClose}>
      <div class="stack ending ${outcome}">
        <div class="outcome">
          <span class="seal" lang="zh" aria-hidden="true">${SEALS[outcome]}</span>
          <h3>${t(outcome === "aborted" && dissolved ? `table.dissolved.${dissolved}` : `table.ending.${outcome}`)}</h3>
        </div>
        ${wasAway && html`<p class="note">${t(memberAt(match)?.autopilot ? "table.autopilot.ended" : "table.away.ended")}</p>`}
        <ul class="standings">
          ${seats.map((seat) => html`
            <li class=${classes(won(seat) && "won", seat.seat === match.you && "you")}>
              <${page.Portrait} view=${match} seat=${seat.seat} catalog=${catalog} />
              <span class="player">
                <span><bdi>${[...(memberAt(match, seat.seat)?.formerly ?? []), seat.name].join(" → ")}</bdi>${memberAt(match, seat.seat)?.bot && html` <${BotMark} />`}</span>
                <small>${t(`table.ending.${fate(seat)}`)}</small>
              </span>
              <b>${won(seat) && t("table.ending.winner")}${score(seat)}</b>
            </li>`)}
        </ul>
        <${Problem} error=${rematch.error} />
        <div class="menu">
          ${match.you !== null && html`
            <button type="button" class="button primary" aria-busy=${rematch.busy} onClick=${rematch.run}>
              ${t(again)}
            </button>`}
          ${outcome === "lost" && match.you !== null && html`
            <a class="button" href=${secondChance(match.id, match.you)}>${t(fork ? "fork.elsewhere" : "fork.second_chance")}</a>`}
          <a class="button" href="/matches/${match.id}/replay">${t("table.ending.replay")}</a>
          <a class="button" href="/matches/${match.id}/summary">${t("table.ending.summary")}</a>
          ${fork && html`<a class="button" href=${parentMoment(fork)}>${t("fork.parent")}</a>`}
          ${match.room.season && html`<a class="button" href="/seasons/${match.room.season}">${t("table.season")}</a>`}
          <a class="button" href="/">${t("table.lobby")}</a>
        </div>
      </div>
    <//>`;
}
