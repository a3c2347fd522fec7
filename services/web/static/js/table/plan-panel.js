// A turn, decided ahead.
import { Check, Chips, Problem, SelectField } from "../lib/forms.js";
import { t } from "../lib/i18n.js";
import { Discards, PlainAnswers, UpButton, movedUp } from "../lib/order-settings.js";
import { nameIn } from "../lib/order-words.js";
import { useAction } from "../lib/tasks.js";
import { html, useState } from "../lib/view.js";
import { Dialog, toast } from "../lib/widgets.js";
import { changeOrders } from "./order-rules.js";
import { cardRow, kindOf, movesOf, ownSeat, rememberPlan, rowsFor, titleOf, traitsOf } from "./plan-rows.js";

/** @typedef {import("./match.js").Table} Table */
/** @typedef {import("./plan-rows.js").Row} Row */

const MOST_MOVES = 40;

/** @type {(table: Table, row: Row) => boolean} */
const isAimed = ({ catalog }, { cards = [] }) => cards.some((id) => kindOf(catalog, id)?.aim === "chosen");

/** @param {{table: Table, row: Row, onChange: (changes: Partial<Row>) => void, onUp?: () => void}} props */
function Line({ table, row, onChange, onUp }) {
  const { catalog, match, seatName } = table;
  const { skill, cards = [], targets, choice } = row;
  const name = titleOf(catalog, row);
  const isHeld = ownSeat(table).hand.some((/** @type {{name: string}} */ card) => cards.includes(card.name));
  // A plan picks no card for a skill to turn into another.
  const choices = skill && traitsOf(catalog, skill).includes("converts") ? ["ask", "hold"] : ["ask", "use", "hold"];
  const seats = match.seats.filter(({ seat, alive }) => alive && (skill || seat !== match.you));
  return html`
    <div class="stack tight" role="group" aria-label=${name}>
      <div class="plan-line">
        <span><b>${name}</b> <span class="muted small">${t(skill ? "table.plan.skill" : isHeld ? "table.plan.held" : "table.plan.if_drawn")}</span></span>
        ${choice === "use" && onUp && html`<${UpButton} name=${name} disabled=${false} onClick=${onUp} />`}
        <${Chips} label=${name} unlabelled value=${choice} choices=${choices.map((each) => [each, t(`table.plan.${each}`)])}
          onChange=${(/** @type {Row["choice"]} */ chosen) => onChange({ choice: chosen })} />
      </div>
      ${choice === "use" && (skill || isAimed(table, row)) && html`
        <${Chips} label=${t(skill ? "table.plan.targets_if_any" : "table.plan.targets")} value=${targets}
          choices=${seats.map(({ seat }) => [seat, `${targets.includes(seat) ? `${targets.indexOf(seat) + 1}. ` : ""}${seatName(seat)}`])}
          onChange=${(/** @type {number[]} */ chosen) => onChange({ targets: chosen })} />`}
    </div>`;
}

/** @param {{table: Table, onClose: () => void}} props */
export function PlanPanel({ table, onClose }) {
  const { catalog, match } = table;
  const orders = match.room.orders ?? {};
  const [rows, setRows] = useState(() => rowsFor(table));
  const [holdsOthers, setHoldsOthers] = useState(orders.plan?.others === "hold");
  const [lasting, setLasting] = useState({});
  const shared = { orders: { ...orders, ...lasting }, catalog, onChange: (/** @type {object} */ changes) => setLasting({ ...lasting, ...changes }) };
  const save = useAction(async () => {
    const aimless = rows.find((row) => row.choice === "use" && isAimed(table, row) && !row.targets.length);
    if (aimless) return toast(t("table.plan.no_target", { name: titleOf(catalog, aimless) }), "bad");
    const moves = movesOf(rows);
    await changeOrders(table, { ...lasting, plan: { moves, others: holdsOthers ? "hold" : "ask" } });
    rememberPlan(table, moves);
    toast(t("table.orders.given"));
    onClose();
  });
  const drop = useAction(() => changeOrders(table, { plan: null }).then(onClose));
  const listed = rows.flatMap(({ cards = [] }) => cards);
  const further = catalog.cards.filter(({ id, aim, like }) => aim !== "nobody" && !like && !listed.includes(id));
  return html`
    <${Dialog} title=${t(match.current === match.you ? "table.plan.this_turn" : "table.plan")} onClose=${onClose}>
      <div class="stack">
        <p class="muted small">${t("table.plan.about")}</p>
        <div class="plan">
          ${rows.map((row, index) => html`
            <${Line} key=${row.skill ?? String(row.cards)} table=${table} row=${row} onUp=${index ? () => setRows(movedUp(rows, index)) : undefined}
              onChange=${(/** @type {Partial<Row>} */ changes) => setRows(rows.map((each) => (each === row ? { ...row, ...changes } : each)))} />`)}
        </div>
        ${rows.length < MOST_MOVES && html`
          <${SelectField} label=${t("table.plan.more")} value=""
            choices=${[["", t("orders.add")], ...further.map(({ id }) => [id, nameIn(catalog, "name", id)])]}
            onChange=${(/** @type {string} */ id) => id && setRows([...rows, { ...cardRow(catalog, id), choice: "use" }])} />`}
        <${Check} label=${t("table.plan.others")} checked=${holdsOthers} onChange=${setHoldsOthers} />
        <div class="stack tight">
          <h3 class="label">${t("table.plan.lasting")}</h3>
          <${PlainAnswers} ...${shared} />
          <${Discards} ...${shared} />
        </div>
        <div class="row end dialog-foot">
          <${Problem} error=${save.error || drop.error} />
          ${orders.plan && html`<button type="button" class="button danger" onClick=${drop.run}>${t("table.orders.revoke")}</button>`}
          <button type="button" class="button primary" aria-busy=${save.busy} onClick=${save.run}>${t("table.plan.save")}</button>
        </div>
      </div>
    <//>`;
}
