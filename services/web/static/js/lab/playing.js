// Playing every seat, on the game's own board and through its own prompts.
import { listOf, t } from "../lib/i18n.js";
import { showPictures } from "../lib/media.js";
import { useLoad } from "../lib/tasks.js";
import { html, useMemo, useState } from "../lib/view.js";
import { Dialog } from "../lib/widgets.js";
import { Loaded } from "../site/parts/frame.js";
import { loadCatalog } from "../site/parts/games.js";
import { PromptBar } from "../table/prompt-bar.js";
import { loadGame } from "../table/seam.js";
import { PlainTray } from "../table/tray.js";
import { usePicking } from "../table/use-picking.js";
import { Notice } from "./notices.js";
import { Steps, Tool, UndoRedo, Verdict } from "./steps.js";

/** @typedef {import("./workspace.js").PartProps} PartProps */
/** @typedef {import("./shapes.js").Played} Played */
/** @typedef {import("../table/follow-ups.js").Step} Step */
/** @typedef {import("../table/match.js").Scene} Scene */
/** @typedef {{game: string, page: import("../table/seam.js").GamePage, catalog: import("../table/seam.js").Catalog}} Kit */

let promptsShown = 0;

/**
 * A seat's own view, with what it hides filled in from the open one.
 * @type {(own: any, open: any) => any}
 */
function revealed(own, open) {
  if (own === null || own === undefined || own.length === 0) return open ?? own;
  if (typeof own !== "object" || !open) return own;
  if (Array.isArray(own)) return own.length === open.length ? own.map((each, index) => revealed(each, open[index])) : own;
  return Object.fromEntries(Object.keys({ ...open, ...own }).map((key) => [key, revealed(own[key], open[key])]));
}

/** @type {(scene: Scene, seat: number) => string} With its number, since no player sits there. */
function seatLabel({ page, view, catalog }, seat) {
  const name = page.seatName(view, seat, catalog);
  return name.includes(String(seat)) ? name : t("lab.seat", { seat, name });
}

/**
 * The table from the side of the seat that is asked, with nothing hidden.
 * @param {Played} played
 * @param {import("./shapes.js").Asked | undefined} asked
 */
function viewOf({ game, view: open }, asked) {
  // Before the deal, what the others are offered would crowd out the seat's own choice.
  const isDealt = open.current || open.seats.some(({ hand_count: count }) => count);
  /** @type {import("../table/seam.js").View} */
  const view = asked ? revealed(asked.view, isDealt ? open : null) : open;
  const seats = view.seats.map((seat) => ({ ...seat, name: t("lab.seat.bare", { seat: seat.seat }) }));
  return { ...view, seats, game };
}

/** @param {PartProps & {scene: Scene}} props Nobody is asked. */
function Ended({ played: { winners }, scene, onPart }) {
  const names = listOf((winners ?? []).map((seat) => seatLabel(scene, seat)));
  return html`
    <section class="prompt lab-ended" role="status">
      <p class="question"><b>${!winners ? t("lab.stopped") : names ? t("lab.won", { names }) : t("lab.drawn")}</b></p>
      <button type="button" class="button primary" onClick=${() => onPart("trace")}>${t("lab.onward.trace")}</button>
    </section>`;
}

/** @param {{scene: Scene, seats: number[], wide: boolean, onSeat: (seat: number) => void}} props */
function AskedSeats({ scene, seats, wide, onSeat }) {
  if (seats.length < 2) return html`<p class="lab-asked" aria-live="polite">${seats.map((seat) => html`<b class="clip">${t("lab.asked", { name: seatLabel(scene, seat) })}</b>`)}</p>`;
  return html`
    <div class="lab-asked several" role="group" aria-label=${t("lab.asked.several")}>
      ${seats.map((seat) => html`
        <button type="button" class="button small" key=${seat} aria-label=${seatLabel(scene, seat)} aria-pressed=${seat === scene.match.you}
          onClick=${() => onSeat(seat)}>
          ${wide || seat === scene.match.you ? seatLabel(scene, seat) : seat}
        </button>`)}
    </div>`;
}

/** @param {PartProps & {kit: Kit}} props */
function Playing({ kit, ...props }) {
  const { bench, played, wide } = props;
  const { game, recent } = played;
  const { page } = kit;
  const catalog = played.catalog ?? kit.catalog;
  const [wished, wish] = useState(0);
  const [listing, setListing] = useState(false);
  const seats = played.asked.map(({ view }) => Number(view.you));
  const asked = played.asked[Math.max(0, seats.indexOf(wished))];
  const view = useMemo(() => viewOf(played, asked), [asked, played]);
  // Another line of play may ask another question under the same id.
  const prompt = useMemo(() => asked && { ...asked.prompt, behind: asked.behind, id: `${asked.prompt.id}@${++promptsShown}` }, [asked]);
  const names = view.seats.map(({ seat }) => page.seatName(view, seat, catalog));
  /** @param {number} seat */
  const seatName = (seat) => (names.filter((name) => name === names[seat - 1]).length > 1 ? seatLabel(scene, seat) : names[seat - 1]);
  /** @type {Scene} */
  const scene = { match: { game, you: view.you }, view, page, catalog, seatName };
  /** @type {(first: Step, then?: Step) => void} */
  const send = (first, then) =>
    bench.move({ answers: [{ ...first.choice, prompt: asked.prompt.id }, ...(then ? [{ ...then.choice, prompt: "" }] : [])] });
  const picking = usePicking(scene, prompt, null, send);

  const picker = picking && page.pickerFor(picking.prompt);
  const tray = picking && html`
    <${picker?.Picker ?? PlainTray} key=${picking.prompt.id} table=${scene} view=${view} catalog=${catalog} recent=${recent} picking=${picking} />`;
  const controls = picking
    ? html`<${PromptBar} key=${picking.prompt.id} table=${scene} picking=${picking} whole=${picker?.whole} busy=${bench.busy} />`
    : html`<${Ended} ...${props} scene=${scene} />`;
  const [amiss] = [...played.problems, ...played.warnings];
  return html`
    <div class="lab-toolbar">
      <${AskedSeats} scene=${scene} seats=${seats} wide=${wide} onSeat=${wish} />
      <${UndoRedo} bench=${bench} />
      <${Tool} icon="next_turn" label=${t("lab.ahead")} disabled=${!asked} onClick=${() => bench.move({ ahead: true })} />
      ${wide
        ? html`<${Tool} icon="last_turn" label=${t("lab.start_over")} disabled=${!played.steps.length} onClick=${() => bench.move({ keep: 0 })} />`
        : html`<${Tool} icon="list" label=${t("lab.steps.count", { n: played.steps.length })} onClick=${() => setListing(true)} />`}
    </div>
    ${!wide && amiss && html`<${Notice} text=${amiss} bad=${played.problems.length > 0} onShow=${() => setListing(true)} />`}
    <div class="lab-board">
      <${page.Board} view=${view} catalog=${catalog} recent=${recent} picking=${picking} controls=${controls} tray=${tray}
        badge=${(/** @type {number} */ seat) => seat !== view.you && seats.includes(seat) && html`<span class="countdown">${t("lab.asked.too")}</span>`} />
    </div>
    ${listing && html`
      <${Dialog} title=${t("lab.steps")} onClose=${() => setListing(false)}>
        <div class="stack">
          <${Verdict} played=${played} />
          <${Steps} bench=${bench} played=${played} onGone=${() => setListing(false)} />
        </div>
      <//>`}`;
}

/** @param {PartProps} props */
export function PlayPart(props) {
  const { game } = props.played;
  const kit = useLoad(async () => {
    showPictures(game);
    const [page, catalog] = await Promise.all([loadGame(game), loadCatalog(game)]);
    return { game, page, catalog };
  }, [game]);
  // A browser never fetches a failed module again, and the address holds the work.
  const from = { ...kit, data: kit.data?.game === game ? kit.data : undefined, reload: () => location.reload() };
  return html`
    <section class="lab-part" aria-label=${t("lab.part.play")}>
      <${Loaded} from=${from}>${(/** @type {Kit} */ loaded) => html`<${Playing} ...${props} kit=${loaded} />`}<//>
    </section>`;
}
