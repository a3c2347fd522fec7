import { post } from "../lib/api.js";
import { Problem } from "../lib/forms.js";
import { listOf, t } from "../lib/i18n.js";
import { Discards, Favourites, OutsideTurn, PlainAnswers } from "../lib/order-settings.js";
import { askerOf, isAnswer, orderWords } from "../lib/order-words.js";
import { useAction } from "../lib/tasks.js";
import { useSaving } from "../lib/use-saving.js";
import { html } from "../lib/view.js";
import { Dialog, toast } from "../lib/widgets.js";
import { canPlan } from "./match.js";
import { Habits } from "./order-offer.js";
import { changeOrders } from "./order-rules.js";
import { entryOf } from "./sentence.js";

/** @typedef {import("./match.js").Order} Order */
/** @typedef {import("./match.js").Table} Table */

const SKILL_HABITS = ["always", "never"];
const ANSWER_HABITS = ["always", "unless_seats", "never"];

/** @type {(table: Table, order: Order) => string} */
function ruleWords({ catalog, match, seatName }, order) {
  /** @param {number[]} seats */
  const names = (seats) => listOf(seats.map((seat) => (seat === match.you ? t("table.orders.me") : seatName(seat))));
  const conditions = [
    order.on?.length && t("table.rule.on", { names: names(order.on) }),
    order.unless_on?.length && t("table.rule.unless_on", { names: names(order.unless_on) }),
    order.occasion && t("table.rule.occasion"),
    order.until_my_turn && t("table.rule.until_my_turn"),
  ];
  return orderWords(catalog, `table.rule.${order.action}`, order.wants) + conditions.filter(Boolean).join("");
}

/** @param {{table: Table, onOpen: (panel: string) => void, onClose: () => void}} props */
export function OrdersPanel({ table, onOpen, onClose }) {
  const { match, page, catalog } = table;
  const { value: orders, change, error, settled } = useSaving(match.room.orders ?? {}, (changes) => changeOrders(table, changes));
  const { rules = [] } = orders;
  const shared = { orders, catalog, onChange: change };
  const skills = page.optionalSkills(match.seats[/** @type {number} */ (match.you) - 1], catalog, match.seats);
  const subjects = [...Object.entries(page.habits), ...skills.map((id) => /** @type {const} */ ([id, isAnswer(catalog, id) ? ANSWER_HABITS : SKILL_HABITS]))];
  const keep = useAction(async () => {
    await settled();
    await post(`/api/matches/${match.id}/orders/keep`);
    toast(t("table.orders.kept"));
  });
  return html`
    <${Dialog} title=${t("table.orders")} onClose=${onClose}>
      <div class="stack">
        ${canPlan(table) && html`
          <button type="button" class="button primary" onClick=${() => onOpen("plan")}>${t(orders.plan ? "table.plan.change" : "table.plan")}</button>`}
        <${OutsideTurn} ...${shared} />
        <${PlainAnswers} ...${shared} />
        <div><${Discards} ...${shared} /><${Favourites} ...${shared} /></div>
        <div class="stack tight">
          <h3 class="label">${t("table.orders.in_force")}</h3>
          ${!rules.length && html`<p class="muted small">${t("table.orders.none")}</p>`}
          <ul class="rules">
            ${rules.map((rule) => html`
              <li>
                <span>${ruleWords(table, rule)}</span>
                <button type="button" class="button small danger"
                  onClick=${() => change({ rules: rules.filter((other) => other !== rule) })}>
                  ${t("table.orders.revoke")}
                </button>
              </li>`)}
          </ul>
        </div>
        <div>
          <h3 class="label">${t("table.orders.add")}</h3>
          ${subjects.map(([wants, habits]) => html`
            <details class="subject">
              <summary>${entryOf(catalog, wants).title}</summary>
              ${skills.includes(wants) && html`<p class="small">${entryOf(catalog, askerOf(catalog, wants) ?? wants).body}</p>`}
              <${Habits} table=${table} subject=${{ wants, habits }} />
              ${skills.includes(wants) && !askerOf(catalog, wants) && html`<p class="muted small">${t("table.orders.skill")}</p>`}
            </details>`)}
        </div>
        <p class="muted small">${t("table.orders.about")}</p>
        <div class="stack tight dialog-foot">
          <${Problem} error=${error || keep.error} />
          <button type="button" class="button" aria-busy=${keep.busy} onClick=${keep.run}>${t("table.orders.keep")}</button>
        </div>
      </div>
    <//>`;
}
