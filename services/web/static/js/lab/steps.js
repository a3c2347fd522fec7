// The recorded steps, the ways back through them, and what is wrong with them.
import { t } from "../lib/i18n.js";
import { classes, html } from "../lib/view.js";
import { Icon } from "../lib/widgets.js";

/** @typedef {import("./bench.js").Bench} Bench */
/** @typedef {import("./shapes.js").Played} Played */

/** @param {{icon: Parameters<typeof Icon>[0]["name"], label: string, disabled?: boolean, onClick: () => void}} props */
export function Tool({ icon, label, disabled, onClick }) {
  return html`
    <button type="button" class="button quiet lab-tool" disabled=${disabled} onClick=${onClick}>
      <${Icon} name=${icon} /><span>${label}</span>
    </button>`;
}

/** @param {{bench: Bench}} props */
export function UndoRedo({ bench }) {
  return html`
    <span class="lab-tools">
      <${Tool} icon="undo" label=${t("lab.undo")} disabled=${!bench.canUndo} onClick=${() => bench.undo()} />
      <${Tool} icon="redo" label=${t("lab.redo")} disabled=${!bench.future.length} onClick=${() => bench.redo()} />
    </span>`;
}

/** @param {{played: Played}} props */
export function Verdict({ played: { problems, warnings } }) {
  /** @type {(title: string, look: string, lines: string[]) => import("../lib/view.js").Children} */
  const note = (title, look, lines) => lines.length > 0 && html`
    <div class=${classes("note lab-verdict", look)} role="status">
      <b>${title}</b>
      <ul>${lines.map((line) => html`<li>${line}</li>`)}</ul>
    </div>`;
  return html`${note(t("lab.problems"), "bad", problems)}${note(t("lab.warnings"), "", warnings)}`;
}

/** @param {{children: import("../lib/view.js").Children}} props It stays in sight, and scrolls if it is long. */
export function Outcome({ children }) {
  return html`<div class="lab-outcome stack tight" tabindex="0" role="group" aria-label=${t("lab.outcome")}>${children}</div>`;
}

/** @param {{bench: Bench, played: Played, onGone?: () => void}} props */
export function Steps({ bench, played: { steps }, onGone }) {
  if (!steps.length) return html`<p class="empty">${t("lab.steps.none")}</p>`;
  /** @param {number} keep */
  const goBack = (keep) => {
    bench.move({ keep });
    onGone?.();
  };
  return html`
    <div class="stack tight">
      <p class="muted small">${t("lab.steps.about")}</p>
      <ol class="plain lab-steps">
        ${steps.map(({ number, text, played, late }, index) => html`
          <li key=${number} class=${classes(!played && "unplayed", late && "late")}>
            <button type="button" onClick=${() => goBack(index)}>
              <b>${number}</b>
              <span>${text}</span>
              ${late && html`<span class="tag">${t("lab.steps.late")}</span>`}
              ${!played && html`<span class="tag">${t("lab.steps.unplayed")}</span>`}
            </button>
          </li>`)}
      </ol>
      <button type="button" class="button" onClick=${() => goBack(0)}><${Icon} name="last_turn" />${t("lab.start_over")}</button>
    </div>`;
}
