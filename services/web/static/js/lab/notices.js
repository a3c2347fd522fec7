// Strips above a part, for what has not gone as it was meant to.
import { t } from "../lib/i18n.js";
import { classes, html } from "../lib/view.js";

/** @param {{text: string, bad?: boolean, onShow?: () => void, children?: import("../lib/view.js").Children}} props */
export function Notice({ text, bad, onShow, children }) {
  return html`
    <div class=${classes("lab-notice", bad && "bad")} role="alert">
      <p>${text}</p>
      ${onShow && html`<button type="button" class="button small" onClick=${onShow}>${t("lab.look")}</button>`}
      ${children}
    </div>`;
}

/**
 * A change that is not in the scenario on the screen. A draft's own part says why.
 * @param {{bench: import("./bench.js").Bench, part: string, onPart: (part: string) => void}} props
 */
export function Trouble({ bench, part, onPart }) {
  const { stalled, refusals, laid, typed } = bench;
  if (stalled) {
    return html`
      <${Notice} bad text=${bench.opening ? stalled.reason : `${stalled.reason} ${t("lab.stalled")}`}>
        <button type="button" class="button small" onClick=${() => bench.retry()}>${t("common.retry")}</button>
        ${!bench.opening && html`<button type="button" class="button small" onClick=${() => bench.callOff()}>${t("table.cancel")}</button>`}
      <//>`;
  }
  const refusal = refusals.move ?? refusals.travel;
  if (refusal) return html`<${Notice} bad text=${refusal} />`;
  const drafts = /** @type {const} */ ([["table", laid], ["text", typed]]);
  const [own] = drafts.find(([kind, draft]) => kind !== part && draft?.accepted === false && !bench.awaits(kind)) ?? [];
  return own && html`<${Notice} text=${t(`lab.left_out.${own}`)} onShow=${() => onPart(own)} />`;
}
