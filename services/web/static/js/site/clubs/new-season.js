// The form for a new season.
import { postOnce } from "../../lib/api.js";
import { ClockPicker } from "../../lib/clocks.js";
import { Check, Chips, Problem, TextField } from "../../lib/forms.js";
import { t } from "../../lib/i18n.js";
import { leaveFor } from "../../lib/navigation.js";
import { useAction, useLoad } from "../../lib/tasks.js";
import { html, useState } from "../../lib/view.js";
import { Dialog } from "../../lib/widgets.js";
import { OptionFields, stillOnOffer, usualOptions } from "../lobby/options.js";
import { Loaded } from "../parts/frame.js";
import { GamePicker, gameOf, loadCatalog } from "../parts/games.js";
import { MOST_LETTERS } from "./parts.js";

/** @typedef {import("../parts/games.js").Game} Game */

const HOUR = 3600;
const LIVE_SECONDS = 600;
const CLOCKS = [60, 12 * HOUR, 24 * HOUR, 72 * HOUR];
const RESPONSE_CLOCKS = [15, 30, HOUR, 4 * HOUR, 12 * HOUR];
const VACATION_DAYS = [0, 3, 7, 14];
const MOST_ROUNDS = 30;

/** @param {Game} game */
const formatOf = (game) => ({ game: game.id, seats: game.default_seats, options: usualOptions(game) });

/** @param {Game} game */
const seatsOf = ({ min_seats: low, max_seats: high }) => Array.from({ length: high + 1 }, (_, n) => n).slice(Math.max(low, 2));

/** @type {(people: number, seats: number, remainder: string) => string} */
function roundInWords(people, seats, remainder) {
  const tables = remainder === "byes" ? Math.floor(people / seats) : Math.ceil(people / seats);
  if (!tables) return t("season.new.too_few");
  const n = Math.abs(tables * seats - people);
  return n ? t(`season.new.with_${remainder}`, { people, tables, n }) : t("season.new.even", { people, tables });
}

/** @param {{club: import("./parts.js").Club, games: Game[], onClose: () => void}} props */
export function NewSeason({ club, games, onClose }) {
  const [draft, setDraft] = useState(() => ({
    ...formatOf(games[0]),
    name: t("season.new.name", { n: club.seasons.length + 1 }),
    rounds: "3",
    clock_seconds: /** @type {number | null} */ (24 * HOUR),
    response_seconds: /** @type {number | null} */ (null),
    entrants: /** @type {string[] | null} */ (null),
    starts_at: /** @type {string | null} */ (null),
    remainder: "bots",
    vacation_days: 7,
    rated: true,
    watchers: "club",
  }));
  /** @param {Partial<typeof draft>} changes */
  const change = (changes) => setDraft((before) => ({ ...before, ...changes }));
  /** @type {(name: keyof typeof draft) => (value: any) => void} */
  const set = (name) => (value) => change({ [name]: value });
  const { seats, entrants, remainder, starts_at: start, clock_seconds: clock, response_seconds: response } = draft;
  const game = gameOf(games, draft.game);
  const catalog = useLoad(() => loadCatalog(game.id).then((words) => ({ of: game, words })), [game]);
  const words = catalog.data?.of === game ? catalog.data.words : undefined;
  const names = club.members.map(({ name }) => name);
  /** @param {number | null} seconds */
  const setClock = (seconds) => change({ clock_seconds: seconds, response_seconds: seconds && response && response < seconds ? response : null });
  const create = useAction(async () => {
    const options = stillOnOffer(game, words, draft.options);
    const season = { ...draft, options, rounds: Number(draft.rounds), starts_at: start && new Date(start).toISOString() };
    await leaveFor(`/seasons/${(await postOnce(`/api/clubs/${club.id}/seasons`, season)).id}`);
  });
  return html`
    <${Dialog} wide title=${t("season.new")} onClose=${onClose}>
      <form class="stack create" onSubmit=${create.run}>
        <${TextField} label=${t("season.name")} value=${draft.name} onChange=${set("name")} required maxlength=${MOST_LETTERS} autocomplete="off" />
        <${GamePicker} games=${games} value=${game.id} onChange=${(/** @type {string} */ id) => change(formatOf(gameOf(games, id)))} />
        ${game.min_seats < game.max_seats && html`
          <${Chips} label=${t("season.seats")} value=${seats} onChange=${set("seats")} choices=${seatsOf(game).map((n) => [n, n])} />`}
        <${TextField} label=${t("season.rounds")} hint=${t("season.rounds.about")} type="number" inputmode="numeric" required
          min="1" max=${MOST_ROUNDS} value=${draft.rounds} onChange=${set("rounds")} />
        <${ClockPicker} label=${t("create.clock")} value=${clock} onChange=${setClock} usual=${CLOCKS}
          hint=${clock === null ? t("season.no_clock") : clock > LIVE_SECONDS ? t("season.slow") : undefined} />
        <${Chips} label=${t("season.entrants")} value=${entrants !== null} onChange=${(/** @type {boolean} */ some) => change({ entrants: some ? names : null })}
          choices=${[[false, t("season.entrants.all")], [true, t("season.entrants.some")]]} />
        ${entrants && html`
          <div class="entrants">
            <${Chips} unlabelled label=${t("season.entrants.some")} value=${entrants} onChange=${set("entrants")} choices=${names.map((name) => [name, name])} />
          </div>`}
        <${Chips} label=${t("season.remainder")} value=${remainder} onChange=${set("remainder")}
          choices=${["bots", "byes"].map((each) => [each, t(`season.remainder.${each}`)])} hint=${t(`season.remainder.${remainder}.about`)} />
        <${Chips} label=${t("season.start")} value=${start !== null} onChange=${(/** @type {boolean} */ later) => change({ starts_at: later ? "" : null })}
          choices=${[[false, t("season.start.now")], [true, t("season.start.later")]]} />
        ${start !== null && html`
          <${TextField} label=${t("season.start.time")} hint=${entrants ? undefined : t("season.start.newcomers")} type="datetime-local" required
            value=${start} onChange=${set("starts_at")} />`}
        <details class="house-rules">
          <summary>${t("season.terms")}</summary>
          <div class="stack">
            ${clock !== null && clock > RESPONSE_CLOCKS[0] && html`
              <${ClockPicker} label=${t("create.response_clock")} value=${response} onChange=${set("response_seconds")}
                none=${t("create.same_clock")} most=${clock} usual=${RESPONSE_CLOCKS.filter((seconds) => seconds < clock).slice(-3)} />`}
            <${Chips} label=${t("season.vacation")} value=${draft.vacation_days} onChange=${set("vacation_days")}
              choices=${VACATION_DAYS.map((n) => [n, t("time.days", { n })])} />
            <${Chips} label=${t("season.watchers")} value=${draft.watchers} onChange=${set("watchers")}
              choices=${["club", "anyone", "players"].map((each) => [each, t(`season.watchers.${each}`)])} />
            <${Check} label=${t("season.rated")} checked=${draft.rated} onChange=${set("rated")} />
          </div>
        </details>
        <${Loaded} from=${catalog}>
          ${() => words && html`<${OptionFields} game=${game} catalog=${words} values=${draft.options} onChange=${set("options")} />`}
        <//>
        <div class="stack tight create-end">
          <${Problem} error=${create.error} />
          <div class="row apart">
            <span class="muted small">${roundInWords((entrants ?? names).length, seats, remainder)}</span>
            <button class="button primary" aria-busy=${create.busy}>${start === null ? t("season.new.submit") : t("season.new.schedule")}</button>
          </div>
        </div>
      </form>
    <//>`;
}
