// What the table asks of the viewer, and the buttons that answer it.
import { t } from "../lib/i18n.js";
import { promptPhrase } from "../lib/phrases.js";
import { classes, html, useEffect, useRef } from "../lib/view.js";
import { guidance, optionLabel, passLabel } from "./pick-words.js";
import { Sentence, entryOf } from "./sentence.js";
import { tip } from "./tips.js";

/** @typedef {import("./seam.js").Children} Children */
/** @typedef {import("./picking.js").Action} Action */
/** @typedef {import("./picking.js").Draft} Draft */
/** @typedef {import("./use-picking.js").Answering} Answering */

/** @type {(draft: Draft) => Action[]} The actions that need a button just now. */
function buttonsOf({ prompt, actions, pinned, fitting, selection }) {
  if (prompt.kind !== "play" && actions.length === 1 && pinned && !pinned.bare) return [];
  const ways = selection.cards.length ? fitting.filter(({ byCard }) => byCard) : [];
  return actions.filter((action) => {
    if (action.menu) return action === actions.find(({ menu }) => menu === action.menu);
    return action.byCard ? ways.length > 1 && ways.includes(action) : !action.sample.character;
  });
}

/**
 * Give it the prompt's id as its `key`.
 * @param {{table: import("./match.js").Scene, picking: Answering, whole: boolean, busy: boolean,
 *   problem?: string, advice?: Children, lead?: Children, aids?: Children}} props `lead` goes before the question.
 */
export function PromptBar({ table, picking, whole, busy, problem, advice, lead, aids }) {
  const { match, catalog } = table;
  const { prompt, draft, choice, first } = picking;
  const bar = useRef(/** @type {HTMLElement | null} */ (null));
  const pass = prompt.options.findIndex((option) => option.do === "pass");
  const begun = prompt.kind === "play" && (draft.selection.action !== null || draft.selection.cards.length > 0);
  // A choice between plain answers takes one tap. In one's own turn, a slip would cost more.
  const atOnce = prompt.kind !== "play" && !whole;
  const confirms = draft.actions.some(({ bare, sample }) => !bare || !atOnce || sample.character);

  useEffect(() => {
    if (document.activeElement === document.body) bar.current?.focus({ preventScroll: true });
  }, [begun]);
  const undo = useRef(picking.undo);
  undo.current = picking.undo;
  useEffect(() => {
    /** @param {KeyboardEvent} event */
    const onKey = (event) => event.key === "Escape" && !event.isComposing && undo.current();
    document.addEventListener("keydown", onKey);
    return () => document.removeEventListener("keydown", onKey);
  }, []);

  /** @type {(option: number) => void} */
  const sendBare = (option) => picking.submit({ option, cards: [], targets: [] });
  /** @param {string} menu */
  const menuButton = (menu) => {
    const entry = entryOf(catalog, menu);
    const options = draft.actions.flatMap((action) => (action.menu === menu ? action.options : []));
    return html`
      <button type="button" class="button action" key=${menu} data-options=${options.join(" ")} data-tip=${tip(entry)}
        aria-pressed=${menu === (draft.action?.menu ?? draft.selection.action)} onClick=${() => picking.select(draft.afterMenu(menu))}>
        ${entry.title}…
      </button>`;
  };
  /** @param {Action} action */
  const button = (action) => {
    if (action.menu) return menuButton(action.menu);
    const { do: deed, skill } = action.sample;
    const entry = entryOf(catalog, skill ?? deed);
    const direct = action.bare && atOnce;
    const press = () => (direct ? sendBare(action.options[0]) : picking.select(draft.afterAction(action)));
    return html`
      <button type="button" class=${classes("button action", deed, direct && !confirms && "primary")} key=${action.key}
        data-options=${action.options.join(" ")} data-tip=${entry.body && tip(entry)}
        aria-pressed=${direct ? undefined : action === draft.action} onClick=${press}>
        ${optionLabel(action.sample, catalog, prompt)}
      </button>`;
  };
  const buttons = whole ? [] : buttonsOf(draft);
  /** @type {(look: string, label: string, press: () => void) => Children} Its key keeps the focus from passing to another. */
  const wayOut = (look, label, press) => html`<button type="button" class="button ${look}" key=${look} onClick=${press}>${label}</button>`;
  return html`
    <section class=${classes("prompt asking", prompt.vital && "vital")} ref=${bar} tabindex="-1"
      aria-label=${t("table.your_move")} aria-busy=${busy} data-prompt=${prompt.id} data-kind=${prompt.kind} data-sudden>
      <div class="prompt-words" aria-live="polite">
        <p class="question">
          ${lead}
          ${prompt.vital && html`<b class="stakes">${t("table.vital")}</b>`}
          <${Sentence} ...${table} you=${match.you} phrase=${promptPhrase(prompt)} />
        </p>
        ${problem
          ? html`<p class="guidance refusal" role="alert">${problem}</p>`
          : html`<p class=${classes("guidance", advice && "advice")}>${advice ?? (whole ? "" : guidance(table, picking))}</p>`}
      </div>
      <div class="prompt-buttons">
        <div class="aids">${aids}</div>
        ${buttons.length > 0 && html`<div class="actions">${buttons.map(button)}</div>`}
        <div class="verdict">
          ${confirms && html`
            <button type="button" class="button primary confirm" disabled=${!choice}
              onClick=${() => choice && picking.submit(choice)}>${t(picking.leadsOn ? "table.onward" : "table.confirm")}</button>`}
          ${first && wayOut("undo", t("table.back"), picking.back)}
          ${begun ? wayOut("undo", t("table.cancel"), picking.undo) : pass >= 0 && wayOut("pass", passLabel(table, prompt), () => sendBare(pass))}
        </div>
      </div>
    </section>`;
}
