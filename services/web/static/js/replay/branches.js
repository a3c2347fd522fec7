// The ways out of a step of the replay: into the lab, or into a match of one's own. Both need the server.
import { get, getOnce, postOnce, withQuery } from "../lib/api.js";
import { boot } from "../lib/boot.js";
import { strongestBot } from "../lib/bot-kinds.js";
import { ClockPicker } from "../lib/clocks.js";
import { Check, Chips, Problem, useId } from "../lib/forms.js";
import { t } from "../lib/i18n.js";
import { goToTable } from "../lib/randomness.js";
import { ensurePlayer } from "../lib/session.js";
import { useAction, useLoad } from "../lib/tasks.js";
import { classes, html, useState } from "../lib/view.js";
import { Dialog, Icon } from "../lib/widgets.js";
import { isSlow } from "../table/match.js";
import { Caption } from "./chronicle.js";
import { SPECTATOR, frameAt } from "./film.js";

/** @typedef {import("./film.js").BranchProps} BranchProps */
/** @typedef {import("./film.js").Reel} Reel */
/** @typedef {import("../table/seam.js").SeatView} SeatView */

const API = `/api/matches/${encodeURIComponent(boot.params.match)}`;
const FRIENDS_CLOCK_SECONDS = 60;

/** @param {BranchProps} props */
export function Branches({ reel, index, player }) {
  const [asking, setAsking] = useState(false);
  const ask = () => {
    player.pause();
    setAsking(true);
  };
  return html`
    <div class="replay-branches">
      <a class="button small" href=${withQuery("/lab", { match: boot.params.match, at: reel.frames[index].seq })}>${t("fork.lab")}</a>
      ${reel.film.decisions.length > 0 && html`
        <button type="button" class="button small" onClick=${ask}><${Icon} name="fork" />${t("fork.open")}</button>`}
    </div>
    ${asking && html`
      <${Dialog} title=${t("fork.open")} onClose=${() => setAsking(false)}>
        <${Forking} reel=${reel} index=${index} player=${player} />
      <//>`}`;
}

/** @param {BranchProps} props */
function Forking(props) {
  const { viewer } = props.reel;
  const first = useLoad(async () => (viewer > SPECTATOR || !boot.me ? viewer : ((await get(API).catch(() => null))?.you ?? viewer)));
  if (first.data === undefined) return html`<p class="muted" role="status">${t("common.loading")}</p>`;
  return html`<${ForkForm} ...${props} first=${Math.max(1, first.data)} />`;
}

/**
 * Play can only stand where somebody has to decide. After the last decision, that one is taken.
 * @param {Reel} reel
 * @param {number} index
 */
function resumption({ film: { decisions }, frames }, index) {
  const { seq } = frames[index];
  const at = decisions.find((each) => each >= seq) ?? decisions[decisions.length - 1];
  const shown = frameAt(frames, at);
  const earlier = decisions.filter((each) => each >= frames[0].seq && each < frames[Math.min(index, shown)].seq).pop();
  return { at, shown, before: earlier === undefined ? null : frameAt(frames, earlier) };
}

/** @param {BranchProps} props */
function Resumes({ reel, index, player }) {
  const { shown, before } = resumption(reel, index);
  const frame = reel.frames[shown];
  const { round } = frame.turn;
  const when = shown === index ? "here" : shown > index ? "later" : "last";
  return html`
    <div class="note stack tight fork-moment" aria-live="polite">
      <p class="small">${t(`fork.resumes.${when}`, { n: shown - index })}</p>
      <p><b>${round ? t("replay.round", { n: round }) : t("replay.setting_up")}</b> · <${Caption} reel=${reel} frame=${frame} /></p>
      ${when !== "here" && before !== null && html`
        <button type="button" class="button small" onClick=${() => player.seek(before)}>${t("fork.resumes.earlier")}</button>`}
    </div>`;
}

/**
 * One of these seats; or any number of them, if `value` is an array.
 * @param {{reel: Reel, view: import("../table/seam.js").View, label: string, seats: SeatView[],
 *   value: number | number[], onTap: (seat: number) => void}} props
 */
function SeatChoice({ reel: { page, film }, view, label, seats, value, onTap }) {
  const name = useId();
  return html`
    <fieldset>
      <legend class="label">${label}</legend>
      <div class="fork-seats">
        ${seats.map(({ seat, name: player, alive, general, hp, max_hp: max }) => html`
          <label key=${seat} class=${classes("check", !alive && "fallen")}>
            <input type=${Array.isArray(value) ? "checkbox" : "radio"} name=${name} checked=${[value].flat().includes(seat)} onChange=${() => onTap(seat)} />
            ${general && html`<${page.Portrait} view=${view} seat=${seat} catalog=${film.catalog} />`}
            <span class="player">
              <span>${t("fork.seat", { seat })}${general && ` · ${alive ? t("fork.hp", { hp, max }) : t("table.ending.dead")}`}</span>
              <small><bdi>${player}</bdi></small>
            </span>
          </label>`)}
      </div>
    </fieldset>`;
}

/** @param {BranchProps & {first: number}} props `first` is the seat that leads the list. */
function ForkForm({ reel, index, player, first }) {
  const { at, shown } = resumption(reel, index);
  const { view } = reel.frames[shown];
  /** @param {SeatView} each */
  const isOut = (each) => Boolean(each.general) && !each.alive && reel.page.isOut?.(each) !== false;
  const listed = [...view.seats.slice(first - 1), ...view.seats.slice(0, first - 1)];
  const [picked, setPicked] = useState(/** @type {number | null} */ (null));
  const [inCompany, setInCompany] = useState(false);
  const [wished, setWished] = useState(/** @type {number[]} */ ([]));
  const [shuffle, setShuffle] = useState(false);
  const [clock, setClock] = useState(/** @type {number | null} */ (FRIENDS_CLOCK_SECONDS));
  const [preset, setPreset] = useState(true);
  const slow = isSlow({ clock_seconds: clock });
  const seat = picked ?? (listed.find((each) => !isOut(each)) ?? listed[0]).seat;
  const others = listed.filter((each) => each.seat !== seat && !isOut(each));
  const friends = others.map((each) => each.seat).filter((each) => wished.includes(each));
  const start = useAction(async () => {
    if (!(await ensurePlayer())) return;
    const company = inCompany && { friends, clock_seconds: clock, preset: slow && preset };
    const { games } = await getOnce("/api/games");
    const kind = strongestBot(games.find((/** @type {{id: string}} */ each) => each.id === reel.film.game));
    await goToTable((await postOnce(`${API}/forks`, { at, seat, shuffle, bot_kind: kind, ...company, sends_randomness: true })).id);
  });
  const lacksFriends = inCompany && !friends.length;
  return html`
    <form class="stack" onSubmit=${start.run}>
      <${Resumes} reel=${reel} index=${index} player=${player} />
      <${SeatChoice} reel=${reel} view=${view} label=${t("fork.my_seat")} seats=${listed} value=${seat} onTap=${setPicked} />
      ${isOut(view.seats[seat - 1]) && html`<p class="note bad small">${t("fork.seat_is_out")}</p>`}
      <${Chips} label=${t("fork.company")} value=${inCompany} onChange=${setInCompany}
        choices=${[[false, t("fork.alone")], [true, t("fork.with_friends")]]} hint=${t("fork.bots")} />
      ${inCompany && html`
        <${SeatChoice} reel=${reel} view=${view} label=${t("fork.friends_seats")} seats=${others} value=${friends}
          onTap=${(/** @type {number} */ each) => setWished(friends.includes(each) ? friends.filter((other) => other !== each) : [...friends, each])} />
        <${ClockPicker} label=${t("table.propose.decision")} value=${clock} onChange=${setClock} />
        ${slow && html`<${Check} label=${t("table.orders.delegate")} checked=${preset} onChange=${setPreset} />`}`}
      <${Chips} label=${t("fork.pile")} value=${shuffle} onChange=${setShuffle}
        choices=${[[false, t("fork.pile.keep")], [true, t("fork.pile.shuffle")]]} hint=${t(shuffle ? "fork.pile.shuffle.means" : "fork.pile.keep.means")} />
      <div class="dialog-foot stack tight">
        <${Problem} error=${start.error} />
        <button class="button primary" disabled=${lacksFriends} aria-busy=${start.busy}>
          ${t(lacksFriends ? "fork.pick_friends" : inCompany ? "fork.invite" : "fork.start", { seat })}
        </button>
        <p class="muted small">${t("fork.unrated")}</p>
      </div>
    </form>`;
}
