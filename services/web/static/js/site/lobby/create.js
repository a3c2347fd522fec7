// The form for a new table. It starts from the last one made for the same game, and from how many are playing.
import { BotLevels, strongestBot } from "../../lib/bot-kinds.js";
import { ClockPicker } from "../../lib/clocks.js";
import { Check, Chips, Problem } from "../../lib/forms.js";
import { t } from "../../lib/i18n.js";
import { recall, remember } from "../../lib/storage.js";
import { useAction, useLoad } from "../../lib/tasks.js";
import { dateTime } from "../../lib/time.js";
import { html, useState } from "../../lib/view.js";
import { Dialog } from "../../lib/widgets.js";
import { Loaded } from "../parts/frame.js";
import { GamePicker, loadCatalog } from "../parts/games.js";
import { openTable } from "../parts/play.js";
import { OccasionFields, plainOccasion, termsOf } from "./occasion.js";
import { OptionFields, defaultsOf, stillOnOffer, unlike, usualOptions } from "./options.js";

/** @typedef {import("../parts/games.js").Game} Game */
/** @typedef {import("./occasion.js").Occasion} Occasion */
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
 * @property {number} vacation_days
 * @property {boolean} together If the people are as many as one side has, they are that side.
 * @property {Record<string, any>} changes The options that are not the usual ones.
 */

const SLOW_SECONDS = 3600;
const VACATIONS = [0, 3, 7, 14, 21];
const RESPONSE_CLOCKS = [15, 30, 60, 3600, 4 * 3600, 12 * 3600];

/** @type {(low: number, high: number) => [number, number][]} */
const numbers = (low, high) => Array.from({ length: high - low + 1 }, (_, n) => [low + n, low + n]);

/** @type {(game: Game, people: number | null) => Draft} */
function firstDraft(game, people) {
  const last = recall(`table.${game.id}`, /** @type {Partial<Draft> & {options?: Draft["changes"], strongest?: string}} */ ({}));
  // Earlier releases kept every option, the defaults too.
  const { options = {}, strongest = "smart", bot_kind: kind = strongest, ...kept } = last;
  const draft = {
    seats: game.default_seats,
    bots: 0,
    // Whoever had the strongest bots of the time has those of today.
    bot_kind: kind !== strongest && game.bot_kinds.includes(kind) ? kind : strongestBot(game),
    clock_seconds: 60,
    response_seconds: null,
    public: false,
    hold: false,
    preset: true,
    vacation_days: 7,
    together: true,
    changes: unlike(defaultsOf(game), options),
    ...kept,
  };
  if (people === null) return draft;
  const seats = people === 1 ? draft.seats : Math.max(people, game.min_seats);
  return { ...draft, seats, bots: seats - people };
}

/** @param {{games: Game[], game: Game, people: number | null, club: string, onGame: (id: string) => void, onClose: () => void}} props */
export function CreateTable({ games, game, people, club, onGame, onClose }) {
  // It outlasts a change of game, and is not remembered for the next table.
  const [occasion, setOccasion] = useState(() => plainOccasion(club));
  return html`
    <${Dialog} wide title=${t("create.title")} onClose=${onClose}>
      <div class="stack">
        <${GamePicker} games=${games} value=${game.id} onChange=${onGame} />
        <${TableForm} key=${game.id} game=${game} people=${people} planned=${occasion}
          plan=${(/** @type {Partial<Occasion>} */ changes) => setOccasion((before) => ({ ...before, ...changes }))} />
      </div>
    <//>`;
}

/** @param {{game: Game, people: number | null, planned: Occasion, plan: (changes: Partial<Occasion>) => void}} props */
function TableForm({ game, people, planned, plan }) {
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
  const inCompany = seats - bots > 1 || Boolean(planned.club);
  const occasion = inCompany ? planned : plainOccasion("");
  const isPublic = draft.public && !occasion.club;
  const together = draft.together && occasion.sit && seats - bots === side;
  /** @param {boolean} wished */
  const setTogether = (wished) => setDraft({ ...draft, together: wished, bots: wished ? seats - side : bots });
  const values = { ...usualOptions(game), ...draft.changes };
  const create = useAction(() => {
    remember(`table.${game.id}`, { ...draft, strongest: strongestBot(game) });
    const { changes, ...terms } = draft;
    const options = stillOnOffer(game, catalog.data, values);
    return openTable({
      ...terms,
      ...termsOf(occasion, isPublic),
      game: game.id,
      options,
      together,
      public: isPublic,
      hold: draft.hold && !occasion.starts,
      preset: slow && draft.preset,
      vacation_days: slow ? draft.vacation_days : 0,
    });
  });
  const guests = seats - bots - Number(occasion.sit);
  const whenFull = guests ? t("create.waits_for", { n: guests }) : t("create.starts_at_once");
  return html`
    <form class="stack create" onSubmit=${create.run}>
      ${game.min_seats < game.max_seats && html`
        <${Chips} label=${t("create.seats")} value=${seats} onChange=${setSeats}
          choices=${numbers(game.min_seats, game.max_seats)} />`}
      ${seats > 1 && html`
        <${Chips} label=${game.min_seats < game.max_seats ? t("create.bots") : t("create.bots_of", { n: seats })}
          value=${bots} onChange=${set("bots")} choices=${numbers(0, seats - 1)}
          hint=${bots ? t("create.unrated") : occasion.rated && t("create.rated")} />`}
      ${side && occasion.sit && html`
        <${Check} label=${t("create.together")} hint=${t("create.together_hint")} checked=${together} onChange=${setTogether} />`}
      ${(bots > 0 || seats === 1) && html`
        <${BotLevels} label=${t("create.level")} game=${game} value=${draft.bot_kind} onChange=${set("bot_kind")} />`}
      <${ClockPicker} label=${t("create.clock")} value=${clock} onChange=${setClock}
        hint=${slow ? t("create.slow") : undefined} />
      ${clock !== null && clock > RESPONSE_CLOCKS[0] && html`
        <${ClockPicker} label=${t("create.response_clock")} value=${response} onChange=${set("response_seconds")}
          none=${t("create.same_clock")} most=${clock}
          usual=${RESPONSE_CLOCKS.filter((seconds) => seconds < clock).slice(-3)} />`}
      ${slow && guests > 0 && html`
        <${Chips} label=${t("create.vacation")} hint=${t("create.vacation_hint")} value=${draft.vacation_days} onChange=${set("vacation_days")}
          choices=${VACATIONS.map((n) => [n, n ? t("time.days", { n }) : t("create.vacation.none")])} />`}
      ${slow && occasion.sit && html`
        <${Check} label=${t("create.preset")} hint=${t("create.preset_hint")} checked=${draft.preset} onChange=${set("preset")} />`}
      ${guests > 0 && !occasion.club && html`
        <${Chips} label=${t("create.who")} value=${draft.public} onChange=${set("public")}
          choices=${[[false, t("create.invited")], [true, t("create.public")]]} />`}
      ${guests > 0 && !occasion.starts && html`
        <${Check} label=${t("create.hold")} checked=${draft.hold} onChange=${set("hold")} />`}
      ${inCompany && html`<${OccasionFields} value=${occasion} change=${plan} isPublic=${isPublic} hasBots=${bots > 0} />`}
      ${game.option_fields.length > 0 && html`
        <${Loaded} from=${catalog}>
          ${(/** @type {import("../parts/games.js").Catalog} */ loaded) => html`
            <${OptionFields} game=${game} catalog=${loaded} values=${values}
              onChange=${(/** @type {Draft["changes"]} */ next) => set("changes")(unlike(usualOptions(game), next))} />`}
        <//>`}
      <div class="stack tight create-end">
        <${Problem} error=${create.error} />
        <div class="row apart">
          <span class="muted small">${occasion.starts ? t("create.starts_at", { at: dateTime(occasion.starts) }) : whenFull}</span>
          <button class="button primary" aria-busy=${create.busy}>${t("create.submit")}</button>
        </div>
      </div>
    </form>`;
}
