// "Since your last move", for a player who comes back.
import { get } from "../lib/api.js";
import { Problem } from "../lib/forms.js";
import { t } from "../lib/i18n.js";
import { promptPhrase } from "../lib/phrases.js";
import { useAction, useLoad } from "../lib/tasks.js";
import { html } from "../lib/view.js";
import { Dialog, Icon } from "../lib/widgets.js";
import { optionLabel } from "./pick-words.js";
import { Sentence } from "./sentence.js";

/** @typedef {import("./match.js").Table} Table */
/**
 * @typedef {object} Recap
 * @property {number} after
 * @property {import("./seam.js").View} view
 * @property {number} turns
 * @property {{seat: number, hp_before: number | null, hp: number | null, died: boolean}[]} changes
 * @property {Move | null} last_move
 * @property {StoryLine[]} story
 * @property {number} left_out
 */
/** @typedef {{prompt: import("./seam.js").Prompt, option: number}} Move */
/**
 * @typedef {object} StoryLine
 * @property {number} seq
 * @property {"turn" | "yours" | "death" | "context" | "answer"} kind
 * @property {import("./seam.js").Phrase} [say]
 * @property {Move & {chooser: string}} [answer] In place of `say`.
 */

/** @param {{table: Table} & Omit<StoryLine, "seq">} props */
function Line({ table, kind, say, answer }) {
  const phrase = answer ? promptPhrase(answer.prompt) : say;
  const words = html`<${Sentence} ...${table} you=${table.match.you} phrase=${phrase} />`;
  if (kind === "turn") return html`<h3 class="opening">${words}</h3>`;
  const label = answer ? optionLabel(answer.prompt.options[answer.option], table.catalog, answer.prompt) : "";
  return html`
    <p data-kind=${kind}>
      ${words}
      ${answer && html`<b class="chosen">${t(`table.recap.by_${answer.chooser}`, { label })}</b>`}
    </p>`;
}

/** @param {{table: Table, recap: Recap}} props */
function Summary({ table, recap }) {
  const { page, match, catalog } = table;
  /** @type {(lines: number) => Table} With the names that seats had after this many lines of the story. */
  const after = (lines) => ({ ...table, seatName: (seat) => page.seatName(match, seat, catalog, recap.story.slice(lines)) });
  const changes = match.seats.flatMap(({ seat, name: player }) => {
    const [was, name] = [after(0).seatName(seat), page.seatName(match, seat, catalog)];
    if (was !== name && was !== player) return t("table.recap.died", { name: was });
    const change = recap.changes.find((each) => each.seat === seat);
    return change ? t(change.died ? "table.recap.died" : "table.recap.hp", { name, before: change.hp_before ?? 0, hp: change.hp ?? 0 }) : [];
  });
  return html`
    <p>${recap.turns ? t("table.recap.turns", { n: recap.turns }) : t("table.recap.same_turn")}</p>
    ${changes.length > 0 && html`<div class="row">${changes.map((change) => html`<span class="tag">${change}</span>`)}</div>`}
    ${recap.last_move && html`
      <div class="log story">
        <${Line} table=${after(0)} kind="answer" answer=${{ ...recap.last_move, chooser: "you" }} />
      </div>`}
    ${recap.left_out > 0 && html`<p class="note">${t("table.recap.left_out", { n: recap.left_out })}</p>`}
    ${recap.story.length > 0
      ? html`<div class="log story">${recap.story.map((line, at) => html`<${Line} key=${line.seq} table=${after(at + 1)} ...${line} />`)}</div>`
      : html`<p class="muted">${t("table.recap.quiet")}</p>`}`;
}

/** @param {{table: Table, onClose: () => void}} props */
export function RecapDialog({ table, onClose }) {
  const { session } = table;
  const { data: recap, error, reload } = useLoad(() => /** @type {Promise<Recap>} */ (get(`${session.path}/since`)));
  const playBack = useAction(async () => {
    await session.playBack(/** @type {Recap} */ (recap));
    onClose();
  });
  return html`
    <${Dialog} title=${t("table.recap")} onClose=${onClose}>
      <div class="stack">
        <${Problem} error=${error || playBack.error} onRetry=${reload} />
        ${recap && html`
          <${Summary} table=${table} recap=${recap} />
          <div class="story-foot">
            <button type="button" class="button primary" onClick=${playBack.run}>
              <${Icon} name="play" />${t("table.recap.play")}
            </button>
          </div>`}
      </div>
    <//>`;
}
