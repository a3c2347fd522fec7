// What the table asks of the viewer, and the buttons that answer it.
import { get } from "../lib/api.js";
import { hasText, listOf, t } from "../lib/i18n.js";
import { promptPhrase, word } from "../lib/phrases.js";
import { useAction } from "../lib/tasks.js";
import { classes, html, useEffect, useRef, useState } from "../lib/view.js";
import { Countdown } from "./clock.js";
import { OrderOffer } from "./order-offer.js";
import { NOTHING } from "./picking.js";
import { Sentence, entryOf } from "./sentence.js";
import { tip } from "./tips.js";

/** @typedef {import("./match.js").Table} Table */
/** @typedef {import("./picking.js").Action} Action */
/** @typedef {import("./picking.js").Draft} Draft */
/** @typedef {import("./seam.js").Choice} Choice */
/** @typedef {import("./use-picking.js").Answering} Answering */

/**
 * @param {import("./seam.js").Option} option
 * @param {import("./seam.js").Catalog} catalog
 */
export function optionLabel({ do: deed, skill, mode }, { texts }) {
  if (deed === "pass") return t("table.pass");
  const keys = mode ? [`mode.${deed}.${mode}`, `character.${mode}`, `name.${mode}`] : [`name.${deed}`];
  const name = word(texts, keys.find((key) => key in texts) ?? keys[0]);
  return skill && skill !== deed ? `${word(texts, `name.${skill}`)}\u00A0· ${name}` : name;
}

/** @type {(draft: Draft) => Action[]} The actions that need a button just now. */
function buttonsOf({ prompt, actions, pinned, fitting, selection }) {
  if (prompt.kind !== "play" && actions.length === 1 && pinned && !pinned.bare) return [];
  const ways = selection.cards.length ? fitting.filter(({ byCard }) => byCard) : [];
  return actions.filter((action) => !action.byCard || (ways.length > 1 && ways.includes(action)));
}

/** @type {(table: Table, draft: Draft) => string} What to pick next, or what Confirm will do. */
function guidance({ catalog, seatName }, { action, actions, choice, wanted, selection, targets }) {
  if (!action) return actions.some(({ byCard }) => byCard) ? t("table.pick.any") : "";
  const label = optionLabel(action.sample, catalog);
  const picked = (wanted?.what === "targets" ? targets : selection.cards).length;
  if (!wanted || (choice && picked >= wanted.max)) {
    return targets.length ? `${label} → ${listOf(targets.map(seatName))}` : t("table.pick.ready", { label });
  }
  const { what, min, max } = wanted;
  const wish = t(`table.pick.${what}${min === max ? "" : "_between"}`, { n: max, min });
  const step = max > 1 ? t("table.pick.progress", { wish, picked }) : wish;
  return actions.length > 1 ? t("table.pick.step", { label, step }) : step;
}

/** @type {(table: Table, kind: string) => string} */
function passLabel({ match }, kind) {
  const keys = [`${match.game}.pass.${kind}`, `table.pass.${kind}`];
  return t(keys.find(hasText) ?? "table.pass");
}

/**
 * Give it the prompt's id as its `key`.
 * @param {{table: Table, picking: Answering, whole: boolean, busy: boolean, refusal: string,
 *   send: (choice: Choice) => void}} props
 */
export function PromptBar({ table, picking, whole, busy, refusal, send }) {
  const { match, catalog, session } = table;
  const { prompt, draft, choice } = picking;
  const bar = useRef(/** @type {HTMLElement | null} */ (null));
  const [advice, setAdvice] = useState(/** @type {import("./seam.js").Children} */ (null));
  const pass = prompt.options.findIndex((option) => option.do === "pass");
  const begun = draft.selection.action !== null || draft.selection.cards.length > 0;
  // A choice between plain answers takes one tap. In one's own turn, a slip would cost more.
  const atOnce = prompt.kind !== "play" && !whole;
  const confirms = draft.actions.some(({ bare }) => !bare || !atOnce);

  useEffect(() => {
    if (document.activeElement === document.body) bar.current?.focus({ preventScroll: true });
    /** @param {KeyboardEvent} event */
    const onKey = (event) => event.key === "Escape" && picking.select(NOTHING);
    document.addEventListener("keydown", onKey);
    return () => document.removeEventListener("keydown", onKey);
  }, []);

  const hint = useAction(async () => {
    const { answer, reason } = await get(`${session.path}/hint`);
    if (answer.prompt !== prompt.id) return;
    picking.choose({ cards: [], targets: [], ...answer });
    const label = answer.option === pass ? passLabel(table, prompt.kind) : optionLabel(prompt.options[answer.option], catalog);
    setAdvice([t("table.hint.advice", { label }), reason && html`<${Sentence} ...${table} phrase=${reason} />`]);
  });

  /** @type {(option: number) => void} */
  const sendBare = (option) => send({ option, cards: [], targets: [] });
  /** @param {Action} action */
  const button = (action) => {
    const { do: deed, skill } = action.sample;
    const entry = entryOf(catalog, skill ?? deed);
    const direct = action.bare && atOnce;
    const press = () => (direct ? sendBare(action.options[0]) : picking.select(draft.afterAction(action)));
    return html`
      <button type="button" class=${classes("button action", deed, direct && !confirms && "primary")} key=${action.key}
        data-options=${action.options.join(" ")} data-tip=${entry.body && tip(entry)}
        aria-pressed=${direct ? undefined : action === draft.action} onClick=${press}>
        ${optionLabel(action.sample, catalog)}
      </button>`;
  };
  const buttons = whole ? [] : buttonsOf(draft);
  const problem = refusal || hint.error;
  return html`
    <section class=${classes("prompt asking", prompt.vital && "vital")} ref=${bar} tabindex="-1"
      aria-label=${t("table.your_move")} aria-busy=${busy} data-prompt=${prompt.id} data-kind=${prompt.kind} data-sudden>
      <div class="prompt-words" aria-live="polite">
        <p class="question">
          ${prompt.deadline && !match.room.paused && html`<${Countdown} deadline=${prompt.deadline} />`}
          <${Sentence} ...${table} you=${match.you} phrase=${promptPhrase(prompt)} />
        </p>
        ${problem
          ? html`<p class="guidance refusal" role="alert">${problem}</p>`
          : html`<p class=${classes("guidance", advice && "advice")}>${advice ?? (whole ? "" : guidance(table, draft))}</p>`}
      </div>
      <div class="prompt-buttons" onClickCapture=${() => setAdvice(null)}>
        <div class="aids">
          ${!match.room.rated && html`
            <button type="button" class="button quiet small hint" onClick=${hint.run}>${t("table.hint")}</button>`}
          <${OrderOffer} table=${table} draft=${draft} />
        </div>
        ${buttons.length > 0 && html`<div class="actions">${buttons.map(button)}</div>`}
        <div class="verdict">
          ${confirms && html`
            <button type="button" class="button primary confirm" disabled=${!choice}
              onClick=${() => choice && send(choice)}>${t("table.confirm")}</button>`}
          ${begun && prompt.kind === "play"
            ? html`<button type="button" class="button undo" onClick=${() => picking.select(NOTHING)}>${t("table.cancel")}</button>`
            : pass >= 0 && html`
              <button type="button" class="button pass" onClick=${() => sendBare(pass)}>${passLabel(table, prompt.kind)}</button>`}
        </div>
      </div>
    </section>`;
}
