// The match in sentences: every turn and death to jump to, with the present turn told in full.
import { listOf, t } from "../lib/i18n.js";
import { classes, html, useLayoutEffect, useRef } from "../lib/view.js";
import { Sentence } from "../table/sentence.js";
import { forkFrame, turnBeside } from "./film.js";

/** @typedef {import("./film.js").Reel} Reel */

/** @param {Reel["film"]} film */
function endingOf({ ending, winners, seats, dissolved }) {
  if (ending === "aborted" && dissolved) return `by_${dissolved}`;
  if (ending !== "victory" || !seats.some(({ conceded }) => conceded)) return ending;
  return winners.length ? "after_conceding" : "no_winner";
}

/** @param {{reel: Reel, frame: import("./film.js").Frame}} props */
export function Caption({ reel: { film, page }, frame: { event, view, turn } }) {
  /** @param {number} seat */
  const seatName = (seat) => page.seatName(view, seat, film.catalog);
  if (event.type === "finished") {
    return html`<b>${t(`replay.end.${endingOf(film)}`, { names: listOf(film.winners.map(seatName)) })}</b>`;
  }
  if (!event.say) return turn.current && t("replay.turn_of", { name: seatName(turn.current) });
  return html`<span><${Sentence} phrase=${event.say} catalog=${film.catalog} seatName=${seatName} you=${view.you} /></span>`;
}

/** @param {{reel: Reel, index: number, onJump: (index: number) => void}} props */
export function Chronicle({ reel, index, onJump }) {
  const { frames } = reel;
  const [from, to] = [turnBeside(frames, index + 1, -1), turnBeside(frames, index, 1)];
  const forked = forkFrame(reel);
  const list = useRef(/** @type {HTMLElement | null} */ (null));
  const block = useRef(/** @type {ScrollLogicalPosition} */ ("center"));
  useLayoutEffect(() => {
    list.current?.querySelector("[aria-current]")?.scrollIntoView({ block: block.current });
    block.current = "nearest";
  }, [index]);
  /** @type {(frame: import("./film.js").Frame, at: number) => unknown} */
  const line = (frame, at) => {
    const { round } = frame.turn;
    const opensRound = at === 0 || round !== frames[at - 1].turn.round;
    const listed = frame.landmark || at === 0 || at === frames.length - 1 || (at >= from && at < to);
    const since = frames[at - 1]?.seq ?? 0;
    return [
      ...reel.film.substitutions.filter(({ seq }) => seq > since && seq < frame.seq).map((each) => html`
        <button key="substitution ${each.seq}" class="is-news" onClick=${() => onJump(at)}>${t("replay.substituted", each)}</button>`),
      opensRound && html`<h2 key="round ${at}">${round ? t("replay.round", { n: round }) : t("replay.setting_up")}</h2>`,
      listed && html`
        <button key=${at} class=${classes(frame.landmark && `is-${frame.landmark}`, at > index && "is-ahead")}
          aria-current=${at === index ? "step" : undefined} onClick=${() => onJump(at)}>
          <${Caption} reel=${reel} frame=${frame} />
        </button>`,
      at === forked && html`<button key="fork" class="is-fork" onClick=${() => onJump(at)}>${t("fork.begins")}</button>`,
    ];
  };
  return html`<div class="replay-chronicle" ref=${list}>${frames.flatMap(line).filter(Boolean)}</div>`;
}
