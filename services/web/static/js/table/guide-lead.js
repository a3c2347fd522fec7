// Teaches by pointing at the next thing to tap, on the way to the answer that a hint would give.
import { NO_MATCH, wishForGuide } from "../lib/guide-wish.js";
import { hasText, t } from "../lib/i18n.js";
import { phraseText } from "../lib/phrases.js";
import { NEVER, RATHER_NOT, avoiding, follow, middleOf, placeNear, visibleBoxOf } from "../lib/placing.js";
import { useLoad } from "../lib/tasks.js";
import { html, useLayoutEffect, useRef, useState } from "../lib/view.js";
import { Icon, toast } from "../lib/widgets.js";
import { controlAt, nextStep } from "./guide-steps.js";
import { fetchAdvice } from "./hint.js";

/** @typedef {import("./match.js").Table} Table */

/** The ring and the arrow reach this far above what they mark. */
const ARROW_HEIGHT = 26;

/**
 * @param {{selector: string, vitals: string, words: string, name: string, why: string, onDismiss: () => void}} props
 */
function Pointer({ selector, vitals, words, name, why, onDismiss }) {
  const ring = useRef(/** @type {HTMLElement | null} */ (null));
  const note = useRef(/** @type {HTMLElement | null} */ (null));
  useLayoutEffect(() => {
    controlAt(selector)?.scrollIntoView({ block: "nearest", inline: "nearest" });
    return follow(`${selector}, .prompt, .tray`, () => {
      const control = controlAt(selector);
      if (!control || !ring.current || !note.current) return;
      const box = visibleBoxOf(control);
      const [width, height] = [box.right - box.left, box.bottom - box.top];
      ring.current.hidden = width <= 0 || height <= 0;
      Object.assign(ring.current.style, { left: `${box.left}px`, top: `${box.top}px`, width: `${width}px`, height: `${height}px` });
      placeNear(note.current, middleOf(box), [
        [{ ...box, top: box.top - ARROW_HEIGHT }, 10 * NEVER],
        ...avoiding(".prompt .question, .prompt button, .top-bar, .banner", NEVER),
        ...avoiding(`${vitals}, [data-card], [data-target], [data-options]`, 5 * RATHER_NOT),
        ...avoiding("[data-seat], .tray", RATHER_NOT),
      ]);
    });
  }, [selector, words, why]);
  return html`
    <div class="guide-ring" ref=${ring}></div>
    <div class="guide-note" ref=${note}>
      <p><b>${words}</b><span class="sr-only">${name}</span> ${why}</p>
      <button type="button" class="button quiet" aria-label=${t("guide.dismiss")} title=${t("guide.dismiss")} onClick=${onDismiss}>
        <${Icon} name="close" />
      </button>
    </div>`;
}

/**
 * Give it the prompt's id as its `key`.
 * @param {{table: Table, picking: import("./use-picking.js").Answering}} props
 */
export function Lead({ table: { session, page, catalog, seatName }, picking }) {
  const advice = useLoad(() => fetchAdvice(session)).data;
  const [step, setStep] = useState(/** @type {import("./guide-steps.js").Step | null} */ (null));
  useLayoutEffect(() => {
    const next = advice?.prompt === (picking.first ?? picking).prompt.id ? nextStep(picking, advice) : null;
    if (JSON.stringify(next) !== JSON.stringify(step)) setStep(next);
  });
  const control = step && controlAt(step.selector);
  if (!step || !control) return null;

  const forKind = `guide.${step.what}.${picking.prompt.kind}`;
  const words = t(hasText(forKind) ? forKind : `guide.${step.what}`, { label: control.textContent?.trim() ?? "" });
  const reason = !picking.first && advice?.reason;
  const explained = reason && ["option", "card", "target", "pass"].includes(step.what);
  const dismiss = () => {
    wishForGuide(NO_MATCH);
    toast(t("guide.dismissed"));
    session.onChange();
  };
  return html`
    <${Pointer} selector=${step.selector} vitals=${page.vitals} words=${words} onDismiss=${dismiss}
      name=${control.querySelector(".sr-only")?.textContent ?? ""}
      why=${explained ? phraseText(reason, catalog.texts, seatName) : ""} />`;
}
