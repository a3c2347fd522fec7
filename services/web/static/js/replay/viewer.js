// The replay viewer: the game's own board, and controls to move through the match.
import { showAddress } from "../lib/address.js";
import { Chips, Problem } from "../lib/forms.js";
import { parentMoment } from "../lib/forks.js";
import { holdersOf } from "../lib/holders.js";
import { language, t } from "../lib/i18n.js";
import { Preferences } from "../lib/preferences.js";
import { copyText, sharedAddress } from "../lib/share.js";
import { useLoad } from "../lib/tasks.js";
import { html, useEffect, useLayoutEffect, useState } from "../lib/view.js";
import { BotMark, Dialog, Icon } from "../lib/widgets.js";
import { Tips } from "../table/tips.js";
import { BeliefChart } from "./beliefs.js";
import { Caption, Chronicle } from "./chronicle.js";
import { OMNISCIENT, SPECTATOR, forkFrame, frameAfter, frameAt, lastTurnOf, loadReel, turnBeside } from "./film.js";
import { OddsChart } from "./odds.js";
import { Transport, usePlayer } from "./transport.js";
import { Why } from "./why.js";

/** @typedef {import("./film.js").Reel} Reel */
/** @typedef {import("./film.js").Source} Source */
/**
 * A step; or else the outcome of the answer that is event `after`, which seat `by` gave; or else the last turn of seat `retry`.
 * @typedef {{at: number | null, after: number | null, by: number | null, retry: number | null, seat: number}} Moment
 */

const RECENT_EVENTS = 40;
const ROOMY = matchMedia("(min-width: 1000px)");

/** @returns {Moment} */
function momentInAddress() {
  const given = new URLSearchParams(location.hash.slice(1));
  /** @param {string} name */
  const number = (name) => (/^\d{1,9}$/.test(given.get(name) ?? "") ? Number(given.get(name)) : null);
  return { at: number("at"), after: number("after"), by: number("by"), retry: number("retry"), seat: number("seat") ?? OMNISCIENT };
}

/** @type {(reel: Reel, moment: Moment) => number} */
function indexOf(reel, { at, after, by, retry }) {
  const { frames } = reel;
  if (at !== null) return frameAt(frames, at);
  if (after !== null) return frameAfter(frames, after, by);
  if (retry !== null) return lastTurnOf(frames, retry);
  // Unless a link says otherwise, it opens where it forked, or on the dealt table rather than the empty one.
  return forkFrame(reel) ?? turnBeside(frames, -1, 1);
}

/** @type {(at: number, seat: number) => string} */
const fragmentOf = (at, seat) => `#at=${at}${seat === OMNISCIENT ? "" : `&seat=${seat}`}`;

/** @param {{source: Source}} props */
export function Replay({ source }) {
  const [moment, setMoment] = useState(momentInAddress);
  const reel = useLoad(async () => {
    const { seats } = await source.film(OMNISCIENT);
    return loadReel(source, moment.seat <= seats.length ? moment.seat : OMNISCIENT);
  }, [moment.seat]);
  useEffect(() => addEventListener("hashchange", () => setMoment(momentInAddress())), []);
  // A browser never fetches a failed module again, so only a reload can retry the first load.
  const retry = reel.data ? reel.reload : () => location.reload();
  const problem = html`<${Problem} error=${reel.error} onRetry=${retry} />`;
  if (!reel.data) {
    return html`
      <div class="replay-wait stack">
        <h1>${t("title.replay")}</h1>
        ${reel.error ? problem : html`<p class="muted" role="status">${t("common.loading")}</p>`}
        ${reel.error && source.summary && html`<a href="/">${t("replay.lobby")}</a>`}
      </div>`;
  }
  return html`<${Viewer} source=${source} reel=${reel.data} moment=${moment} onMoment=${setMoment} problem=${problem} />`;
}

function useRoomy() {
  const [roomy, setRoomy] = useState(ROOMY.matches);
  useEffect(() => ROOMY.addEventListener("change", () => setRoomy(ROOMY.matches)), []);
  return roomy;
}

/** @param {{source: Source, reel: Reel, moment: Moment, onMoment: (moment: Moment) => void, problem: unknown}} props */
function Viewer({ source, reel, moment, onMoment, problem }) {
  const { film, page, frames, events, viewer } = reel;
  const index = indexOf(reel, moment);
  const frame = frames[index];
  const player = usePlayer(reel, index, (to) => onMoment({ ...moment, at: frames[to].seq }));
  const roomy = useRoomy();
  const [opened, setOpened] = useState(/** @type {string | null} */ (null));
  useLayoutEffect(() => showAddress(location.href.split("#")[0] + fragmentOf(frame.seq, viewer)), [frame.seq, viewer]);

  /** @param {number} to */
  const jump = (to) => {
    player.seek(to);
    if (!roomy) setOpened(null);
  };
  const hasBeliefs = page.hidesRoles && film.seats.some(({ bot }) => bot);
  /** @type {Record<string, unknown>} */
  const panels = {
    chronicle: html`<${Chronicle} reel=${reel} index=${index} onJump=${jump} />`,
    why: source.why && html`<${Why} ask=${source.why} seq=${frame.seq} viewer=${viewer} playing=${player.playing} />`,
    odds: film.has_odds && html`<${OddsChart} source=${source} reel=${reel} index=${index} onJump=${jump} />`,
    beliefs: hasBeliefs && html`<${BeliefChart} source=${source} reel=${reel} frame=${frame} />`,
  };
  const offered = Object.keys(panels).filter((name) => panels[name]);
  /** @param {string} name */
  const open = (name) => {
    if (name === "why" || !roomy) player.pause();
    setOpened(name);
  };
  const side = opened ?? "chronicle";
  const { Branches } = source;
  const branches = Branches && html`<${Branches} reel=${reel} index=${index} player=${player} />`;
  const isUnmoved = moment.at === null;
  return html`
    <div class="replay">
      <${Bar} source=${source} reel=${reel} frame=${frame} onSeat=${(/** @type {number} */ seat) => onMoment({ ...moment, seat })} />
      ${film.fork && html`
        <p class="banner">
          ${t(index <= (forkFrame(reel) ?? 0) ? "fork.replay.inherited" : "fork.replay.own")}
          ${source.summary && html`<a href=${parentMoment(film.fork)}>${t("fork.parent")}</a>`}
        </p>`}
      <div class="replay-stage">
        <${page.Board} view=${frame.view} catalog=${film.catalog}
          badge=${(/** @type {number} */ seat) => film.seats[seat - 1].bot && html`<${BotMark} />`}
          recent=${events.slice(Math.max(0, frame.seen - RECENT_EVENTS), frame.seen)} />
      </div>
      <div class="replay-deck">
        ${problem}
        <p class="replay-caption" aria-live=${player.playing ? "off" : "polite"}>
          ${Branches && moment.retry && isUnmoved ? html`<span class="fork-tip">${t("fork.tip")}</span>` : html`<${Caption} reel=${reel} frame=${frame} />`}
        </p>
        <${Transport} reel=${reel} index=${index} player=${player} />
        ${!roomy && html`
          <div class="replay-foot">
            <div class="replay-panels">
              ${offered.map((name) => html`
                <button class="button small quiet" onClick=${() => open(name)}>${t(`replay.panel.${name}`)}</button>`)}
            </div>
            ${branches}
          </div>`}
      </div>
      ${roomy && html`
        <aside class="replay-side">
          <${Chips} unlabelled label=${t("replay.panels")} value=${side} onChange=${open}
            choices=${offered.map((name) => [name, t(`replay.panel.${name}`)])} />
          <div class="replay-side-body" key=${side} tabindex="0" role="group" aria-label=${t(`replay.panel.${side}`)}>
            ${panels[side]}
          </div>
          ${branches}
        </aside>`}
    </div>
    ${!roomy && opened && html`
      <${Dialog} title=${t(`replay.panel.${opened}`)} onClose=${() => setOpened(null)}>
        <div tabindex="0" role="group" aria-label=${t(`replay.panel.${opened}`)}>${panels[opened]}</div>
      <//>`}
    <${Tips} />`;
}

/** @param {{source: Source, reel: Reel, frame: import("./film.js").Frame, onSeat: (seat: number) => void}} props */
function Bar({ source, reel: { film, viewer }, frame, onSeat }) {
  /** @param {{currentTarget: HTMLSelectElement}} event */
  const pick = (event) => onSeat(Number(event.currentTarget.value));
  return html`
    <header class="replay-bar">
      ${source.summary && html`
        <a class="button quiet square" href=${source.summary} aria-label=${t("replay.summary")} title=${t("replay.summary")}>
          <${Icon} name="back" />
        </a>`}
      <h1>${t("title.replay")}<span class="muted"> · ${film.title[language]}</span></h1>
      <select class="input" aria-label=${t("replay.see_as")} value=${viewer} onChange=${pick}>
        <option value=${OMNISCIENT}>${t("replay.everything")}</option>
        <option value=${SPECTATOR}>${t("replay.spectator")}</option>
        ${film.seats.map(({ seat, name }) => html`
          <option value=${seat}>${t("replay.as_seat", { seat, name: holdersOf(film.substitutions, { seat, name }).join(" → ") })}</option>`)}
      </select>
      <button class="button quiet square" aria-label=${t("replay.link")} title=${t("replay.link")}
        onClick=${() => copyText(sharedAddress() + fragmentOf(frame.seq, viewer))}><${Icon} name="link" /></button>
      <${Preferences} />
    </header>`;
}
