// The form for a new table. It starts from the last one made for the same game, and from how many are playing.
import { ClockPicker } from "../../lib/clocks.js";
import { Check, Chips, Problem } from "../../lib/forms.js";
import { t } from "../../lib/i18n.js";
import { recall, remember } from "../../lib/storage.js";
import { useAction, useLoad } from "../../lib/tasks.js";
import { html, useState } from "../../lib/view.js";
import { Dialog } from "../../lib/widgets.js";
import { Loaded } from "../parts/frame.js";
import { GamePicker, loadCatalog } from "../parts/games.js";
import { openTable } from "../parts/play.js";
import { OptionFields, defaultsOf, stillOnOffer, unlike, usualOptions } from "./options.js";

/** @typedef {import("../parts/games.js").Game} Game */
/**
 * @typedef {object} Draft
 * @property {number} seats
 * @property {number} bots
 * @property {string} bot_kind
 * @property {number | null} clock_seconds
 * @property {number | null} response_seconds
 * @property {boolean} public
 * @property {boolean} hold
 * @property {boolean} preset
 * @property {boolean} together If the people are as many as one side has, they are that side.
 * @property {Record<string, any>} changes The options that are not the usual ones.
 */

const SLOW_SECONDS = 3600;
const RESPONSE_CLOCKS = [15, 30, 60, 3600, 4 * 3600, 12 * 3600];

/** @type {(low: number, high: number) => [number, number][]} */
const numbers = (low, high) => Array.from({ length: high - low + 1 }, (_, n) => [low + n, low + n]);

/** @type {(game: Game, people: number | null) => Draft} */
function firstDraft(game, people) {
  const last = recall(`table.${game.id}`, /** @type {Partial<Draft> & {options?: Draft["changes"]}} */ ({}));
  // Earlier releases kept every option, the defaults too.
  const { options = {}, ...kept } = last;
  const draft = {
    seats: game.default_seats,
    bots: 0,
    bot_kind: game.bot_kinds[game.bot_kinds.length - 1],
    clock_seconds: 60,
    response_seconds: null,
    public: false,
    hold: false,
    preset: true,
    together: true,
    changes: unlike(defaultsOf(game), options),
    ...kept,
  };
  if (people === null) return draft;
  const seats = people === 1 ? draft.seats : Math.max(people, game.min_seats);
  return { ...draft, seats, bots: seats - people };
}

/** @param {{games: Game[], game: Game, people: number | null, onGame: (id: string) => void, onClose: () => void}} props */
export function CreateTable({ games, game, people, onGame, onClose }) {
  return html`
    <${Dialog} wide title=${t("create.title")} onClose=${onClose}>
      <div class="stack">
        <${GamePicker} games=${games} value=${game.id} onChange=${onGame} />
        <${TableForm} key=${game.id} game=${game} people=${people} />
      </div>
    <//>`;
}

/** @param {{game: Game, people: number | null}} props */
function TableForm({ game, people }) {
  const catalog = useLoad(() => loadCatalog(game.id));
  const [draft, setDraft] = useState(() => firstDraft(game, people));
  const { seats, bots, clock_seconds: clock, response_seconds: response } = draft;
  /** @type {(name: keyof Draft) => (value: unknown) => void} */
  const set = (name) => (value) => setDraft((before) => ({ ...before, [name]: value }));
  /** @param {number} seats */
  const setSeats = (seats) => setDraft({ ...draft, seats, bots: Math.min(bots, seats - 1) });
  /** @param {number | null} seconds */
  const setClock = (seconds) => {
    const stillShorter = seconds !== null && response !== null && response < seconds;
    setDraft({ ...draft, clock_seconds: seconds, response_seconds: stillShorter ? response : null });
  };
  const slow = clock !== null && clock >= SLOW_SECONDS;
  const side = game.partners[0]?.length;
  const together = draft.together && seats - bots === side;
  /** @param {boolean} wished */
  const setTogether = (wished) => setDraft({ ...draft, together: wished, bots: wished ? seats - side : bots });
  const values = { ...usualOptions(game), ...draft.changes };
  const create = useAction(() => {
    remember(`table.${game.id}`, draft);
    const { changes, ...terms } = draft;
    const options = stillOnOffer(game, catalog.data, values);
    return openTable({ ...terms, options, game: game.id, preset: slow && draft.preset, together });
  });
  const guests = seats - bots - 1;
  return html`
    <form class="stack create" onSubmit=${create.run}>
      ${game.min_seats < game.max_seats && html`
        <${Chips} label=${t("create.seats")} value=${seats} onChange=${setSeats}
          choices=${numbers(game.min_seats, game.max_seats)} />`}
      ${seats > 1 && html`
        <${Chips} label=${game.min_seats < game.max_seats ? t("create.bots") : t("create.bots_of", { n: seats })}
          value=${bots} onChange=${set("bots")} choices=${numbers(0, seats - 1)}
          hint=${bots ? t("create.unrated") : t("create.rated")} />`}
      ${side && html`
        <${Check} label=${t("create.together")} hint=${t("create.together_hint")} checked=${together} onChange=${setTogether} />`}
      ${(bots > 0 || seats === 1) && html`
        <${Chips} label=${t("create.level")} value=${draft.bot_kind} onChange=${set("bot_kind")}
          choices=${game.bot_kinds.map((kind) => [kind, t(`bot.${kind}`)])} />`}
      <${ClockPicker} label=${t("create.clock")} value=${clock} onChange=${setClock}
        hint=${slow ? t("create.slow") : undefined} />
      ${clock !== null && clock > RESPONSE_CLOCKS[0] && html`
        <${ClockPicker} label=${t("create.response_clock")} value=${response} onChange=${set("response_seconds")}
          none=${t("create.same_clock")} most=${clock}
          usual=${RESPONSE_CLOCKS.filter((seconds) => seconds < clock).slice(-3)} />`}
      ${slow && html`
        <${Check} label=${t("create.preset")} hint=${t("create.preset_hint")} checked=${draft.preset} onChange=${set("preset")} />`}
      ${guests > 0 && html`
        <${Chips} label=${t("create.who")} value=${draft.public} onChange=${set("public")}
          choices=${[[false, t("create.invited")], [true, t("create.public")]]} />
        <${Check} label=${t("create.hold")} checked=${draft.hold} onChange=${set("hold")} />`}
      ${game.option_fields.length > 0 && html`
        <${Loaded} from=${catalog}>
          ${(/** @type {import("../parts/games.js").Catalog} */ loaded) => html`
            <${OptionFields} game=${game} catalog=${loaded} values=${values}
              onChange=${(/** @type {Draft["changes"]} */ next) => set("changes")(unlike(usualOptions(game), next))} />`}
        <//>`}
      <div class="stack tight create-end">
        <${Problem} error=${create.error} />
        <div class="row apart">
          <span class="muted small">${guests ? t("create.waits_for", { n: guests }) : t("create.starts_at_once")}</span>
          <button class="button primary" aria-busy=${create.busy}>${t("create.submit")}</button>
        </div>
      </div>
    </form>`;
}
