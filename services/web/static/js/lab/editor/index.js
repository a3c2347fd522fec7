// Sets a scenario's table by tapping. All that it knows of a game comes from the server's form and catalog.
import { getOnce, messageOf } from "../../lib/api.js";
import { coverNames } from "../../lib/brush.js";
import { t } from "../../lib/i18n.js";
import { showPictures } from "../../lib/media.js";
import { useLoad } from "../../lib/tasks.js";
import { html, useEffect, useRef } from "../../lib/view.js";
import { Icon, toast } from "../../lib/widgets.js";
import { Loaded } from "../../site/parts/frame.js";
import { GamePicker, gameOf, loadCatalog, loadGames } from "../../site/parts/games.js";
import { loadGame } from "../../table/seam.js";
import { Cards } from "./cards.js";
import { inGame, lostSomething, mended, withDrawnNext, withSeatCount } from "./changes.js";
import { Stepper } from "./parts.js";
import { SeatEditor } from "./seat.js";
import { MIDWAY } from "./seating.js";
import { Question, Settings } from "./settings.js";
import { laidOf, namesAll } from "./stock.js";

/** @typedef {import("./shapes.js").Desk} Desk */
/** @typedef {import("./shapes.js").Kit} Kit */
/** @typedef {import("./shapes.js").Table} Table */

/** @type {Map<string | undefined, Kit & {games: Kit["game"][]}>} So that a change of game is drawn with its table, and not a moment after. */
const kits = new Map();

/** @type {() => Table} It names no game, and so is one of the server's first. */
export const blankTable = () => ({ title: "", options: {}, start: "turn", round: 1, deck: [], discard: [], seats: [{}, {}, {}] });

/** @param {string | undefined} id */
async function loadKit(id) {
  const games = await loadGames();
  const game = gameOf(games, id);
  const [form, catalog, { Card }] = await Promise.all([getOnce(`/api/scenarios/form/${game.id}`), loadCatalog(game.id), loadGame(game.id)]);
  const kit = { games, game, form, catalog, Card };
  kits.set(id, kit).set(game.id, kit);
  return kit;
}

/** @param {{table: Table, catalog?: object | null, onChange: (table: Table) => void}} props A `catalog` for a deck that is not the game's own. */
export function TableEditor({ table, catalog, onChange }) {
  const loading = useLoad(() => loadKit(table.game), [table.game]);
  const kit = kits.get(table.game);
  if (!kit) return html`<${Loaded} from=${{ ...loading, data: undefined }} />`;
  const own = table.start === MIDWAY ? { ...kit, catalog: { ...kit.catalog, ...catalog } } : kit;
  return html`<${Editor} kit=${own} games=${kit.games} table=${table} onChange=${onChange} />`;
}

/** @param {{kit: Kit, games: Kit["game"][], table: Table, onChange: (table: Table) => void}} props */
function Editor({ kit, games, table, onChange }) {
  const { game, form, catalog } = kit;
  useEffect(() => {
    coverNames(catalog);
    showPictures(game.id);
  }, [game.id]);
  /** @type {(from: Table, next: Table) => void} */
  const tell = (from, next) => {
    if (lostSomething(form, from, next)) toast(t("editor.dropped"));
    onChange(next);
  };
  /** @type {Desk} */
  const desk = { ...kit, table, change: (wished) => tell(wished, mended(kit, table, wished)) };
  /** @param {Kit} next */
  const enter = (next) => tell(table, mended(next, { ...table, game: game.id }, inGame(table, kit, next)));
  // A game takes a moment to load, in which the table may change again.
  const latest = useRef({ enter, wished: game.id });
  latest.current.enter = enter;
  /** @param {string} id */
  const changeGame = (id) => {
    latest.current.wished = id;
    loadKit(id).then((next) => latest.current.wished === id && latest.current.enter(next), (error) => toast(messageOf(error), "bad"));
  };
  return html`
    <div class="editor stack">
      ${table.start === MIDWAY && html`<p class="note">${t("editor.midway")}</p>`}
      <div class="editor-rules">
        <${GamePicker} games=${games} value=${game.id} onChange=${changeGame} />
        <${Settings} desk=${desk} />
      </div>
      ${form.min_seats < form.max_seats && html`
        <${Stepper} label=${t("editor.seats")} value=${table.seats.length} low=${form.min_seats} high=${form.max_seats}
          onChange=${(/** @type {number} */ count) => desk.change(withSeatCount(table, count))} />`}
      ${table.start === "setup" ? html`<p class="empty">${t("editor.start.setup.means")}</p>` : html`<${Layout} desk=${desk} />`}
      <${Question} desk=${desk} />
    </div>`;
}

/** @param {{desk: Desk}} props */
function Layout({ desk }) {
  const { form, table, change } = desk;
  /** @type {(key: "deck" | "discard", order: string) => unknown} */
  const pile = (key, order) => html`
    <${Cards} desk=${desk} label=${t(`editor.${key}`)} order=${order} laid=${laidOf(table[key])}
      onFirst=${key === "deck" && namesAll(form, table) && ((/** @type {string} */ card) => change(withDrawnNext(table, card)))}
      onChange=${(/** @type {import("./stock.js").Laid[]} */ laid) => change({ ...table, [key]: laid.map(({ card }) => card) })} />`;
  return html`
    <div class="editor-seats">
      ${table.seats.map((_, at) => html`<${SeatEditor} key=${at} desk=${desk} at=${at} />`)}
      ${table.seats.length < form.max_seats && html`
        <button type="button" class="editor-place editor-add" onClick=${() => change(withSeatCount(table, table.seats.length + 1))}>
          <span class="editor-place-name"><${Icon} name="plus" />${t("editor.seat.add")}</span>
        </button>`}
    </div>
    <div class="editor-row">${pile("deck", t("editor.order.drawn"))}${pile("discard", t("editor.order.oldest"))}</div>`;
}
