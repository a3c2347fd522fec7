// Standing orders offered at the prompt that they would answer.
import { Chips, Problem } from "../lib/forms.js";
import { t } from "../lib/i18n.js";
import { orderWords } from "../lib/order-words.js";
import { useAction } from "../lib/tasks.js";
import { html, useState } from "../lib/view.js";
import { Dialog, toast } from "../lib/widgets.js";
import { addRules, changeOrders, needsSeats, rulesFor } from "./order-rules.js";
import { takesAll } from "./picking.js";

/** @typedef {import("./match.js").Table} Table */
/** @typedef {import("./seam.js").Habit} Habit */
/** @typedef {{wants: string, habits: Habit[], occasion?: number}} Subject */

/**
 * A button for each habit. One that names seats asks for them first.
 * @param {{table: Table, subject: Subject, onGiven?: () => void}} props
 */
export function Habits({ table, subject: { wants, habits, occasion }, onGiven }) {
  const { match, view, catalog, seatName } = table;
  const you = /** @type {number} */ (match.you);
  const [asking, setAsking] = useState(/** @type {Habit | null} */ (null));
  const [seats, setSeats] = useState([you]);
  const give = useAction(async (/** @type {Habit} */ habit) => {
    await addRules(table, rulesFor(habit, wants, needsSeats(habit) ? seats : [you], occasion));
    setAsking(null);
    onGiven?.();
    toast(t("table.orders.given"));
  });
  const living = view.seats.filter(({ alive }) => alive).map(({ seat }) => [seat, seatName(seat)]);
  return html`
    <div class="habits">
      ${habits.filter((habit) => habit !== "this_card" || occasion).map((habit) => html`
        <button type="button" class="button small" aria-expanded=${needsSeats(habit) ? asking === habit : undefined}
          onClick=${() => (needsSeats(habit) ? setAsking(asking === habit ? null : habit) : give.run(habit))}>
          ${orderWords(catalog, `table.habit.${habit}`, wants)}
        </button>
        ${asking === habit && html`
          <div class="stack tight habit-seats">
            <${Chips} label=${t("table.orders.seats")} value=${seats} onChange=${setSeats} choices=${living} />
            <button type="button" class="button primary small" disabled=${!seats.length}
              onClick=${() => give.run(habit)}>${t("table.orders.give")}</button>
          </div>`}`)}
      <${Problem} error=${give.error} />
    </div>`;
}

/** @type {(table: Table, draft: import("./picking.js").Draft) => Subject[]} */
function subjectsOf({ page, match }, { prompt, actions }) {
  const { kind, wants, occasion, on } = prompt;
  if (kind === "respond" && wants) return [{ wants, occasion, habits: page.habits[wants] ?? ["always", "never"] }];
  if (kind !== "invoke") return [];
  if (!actions.length) return wants ? [{ wants, habits: ["never"] }] : [];
  return [...new Set(actions.map(({ sample }) => sample.do))].map((skill) => {
    const ways = actions.filter(({ sample }) => sample.do === skill);
    // An order cannot pick cards or targets for a skill.
    const isPlain = ways.length === 1 && takesAll(ways[0].sample.cards) && takesAll(ways[0].sample.targets);
    /** @type {Habit[]} */
    const habits = isPlain ? ["always", "seats", "unless_seats", "never"] : ["unless_seats", "never"];
    return { wants: skill, habits: habits.filter((habit) => !needsSeats(habit) || (on && on !== match.you)) };
  });
}

/** @param {{table: Table, draft: import("./picking.js").Draft}} props */
export function OrderOffer({ table, draft }) {
  const [open, setOpen] = useState(false);
  const delegate = useAction(async () => {
    await changeOrders(table, { outside_turn: "bot_unless_vital" });
    setOpen(false);
    toast(t("table.orders.given"));
  });
  const subjects = subjectsOf(table, draft);
  const delegated = (table.match.room.orders?.outside_turn ?? "ask") !== "ask";
  const { current, you } = table.view;
  if (!subjects.length && (delegated || !current || current === you)) return null;
  return html`
    <button type="button" class="button quiet small" onClick=${() => setOpen(true)}>${t("table.orders.offer")}</button>
    ${open && html`
      <${Dialog} title=${t("table.orders.offer_title")} onClose=${() => setOpen(false)}>
        <div class="stack">
          ${subjects.map((subject) => html`<${Habits} table=${table} subject=${subject} onGiven=${() => setOpen(false)} />`)}
          ${!delegated && html`
            <div class="habits">
              <button type="button" class="button small" onClick=${delegate.run}>${t("table.orders.delegate")}</button>
            </div>`}
          <${Problem} error=${delegate.error} />
          <p class="muted small">${t("table.orders.about")}</p>
        </div>
      <//>`}`;
}
