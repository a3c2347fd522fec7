import { useMemo, useState } from "../lib/view.js";
import { followUpOf, forcedIn } from "./follow-ups.js";
import { Draft, actionsOf, selectionOf } from "./picking.js";

/** @typedef {import("./follow-ups.js").Step} Step */
/** @typedef {import("./hint.js").Advice} Advice */
/** @typedef {import("./picking.js").Selection} Selection */
/** @typedef {import("./seam.js").Choice} Choice */

/**
 * @typedef {object} Steering
 * @property {Draft} draft
 * @property {Step | null} first The step that is settled, but not sent, while `prompt` is its follow-up.
 * @property {boolean} leadsOn A follow-up comes before anything is sent.
 * @property {Advice} [advice] It goes as soon as the selection changes.
 * @property {(advice: Advice) => void} advise Selects all that it names.
 * @property {(next: Selection) => void} select
 * @property {() => void} undo Back to how the step began, and from there to the step before.
 * @property {() => void} back
 * @property {(choice: Choice) => void} submit Goes on to the follow-up, or else sends.
 */
/** @typedef {import("./seam.js").Picking & Steering} Answering */

/**
 * @typedef {object} Progress
 * @property {string} prompt The id of the one that the server asked.
 * @property {Selection} [selection] Left out until the step is touched.
 * @property {{choice: Choice, selection?: Selection}} [settled] The first step.
 * @property {Advice} [advice]
 */

/**
 * The selection for the open prompt. It outlives a refusal, and goes with the prompt.
 * @param {import("./match.js").Scene} table
 * @param {import("./seam.js").Prompt | null | undefined} asked
 * @param {Choice | null} sending The answer that is on its way. Nothing changes meanwhile.
 * @param {(step: Step, then?: Step) => void} send
 * @returns {Answering | null}
 */
export function usePicking({ match, page, catalog }, asked, sending, send) {
  const [kept, keep] = useState(/** @type {Progress} */ ({ prompt: "" }));
  const { settled, selection, advice } = kept.prompt === asked?.id ? kept : /** @type {Partial<Progress>} */ ({});
  const first = asked && settled ? { prompt: asked, choice: settled.choice } : null;
  const prompt = first ? followUpOf(first, match.you) : asked;
  const actions = useMemo(() => (prompt ? actionsOf(prompt, catalog) : []), [prompt?.id]);
  if (!asked || !prompt) return null;

  const start = first ? forcedIn(prompt) : sending ?? page.pickerFor(prompt)?.start;
  const draft = new Draft(prompt, actions, selection ?? selectionOf(actions, start));
  const { choice } = draft;
  /** @param {Omit<Progress, "prompt">} progress */
  const go = (progress) => sending || keep({ prompt: asked.id, ...progress });
  /** @param {Selection} next */
  const select = (next) => go({ settled, selection: next });
  const back = () => go({ selection: settled?.selection });
  /** @type {(id: number, next: Selection | null, picked: number[], before?: number[]) => import("./seam.js").Spot} */
  const spot = (id, next, picked, before = []) => ({
    id,
    open: next !== null,
    // What the first step took stays marked, unless this one may take it too.
    order: next === null ? before.indexOf(id) + 1 : picked.includes(id) ? before.length + picked.indexOf(id) + 1 : 0,
    tap: () => next && select(next),
  });
  const previews = (draft.action || prompt.kind === "play" ? draft.options.map((index) => prompt.options[index]) : prompt.options)
    .flatMap(({ then = [] }) => then);
  return {
    prompt,
    draft,
    choice,
    first,
    leadsOn: choice ? followUpOf({ prompt, choice }, match.you) !== null : previews.length > 0,
    ahead: previews.find(({ shown }) => shown)?.shown ?? [],
    advice,
    advise(given) {
      const chosen = selectionOf(actionsOf(asked, catalog), given.choice);
      const next = followUpOf({ prompt: asked, choice: given.choice }, match.you);
      if (!given.then || !next) go({ selection: chosen, advice: { ...given, then: undefined } });
      else go({ settled: { choice: given.choice, selection: chosen }, selection: selectionOf(actionsOf(next, catalog), given.then), advice: given });
    },
    select,
    back,
    undo: () => (first && !selection ? back() : go({ settled })),
    submit(whole) {
      const step = { prompt, choice: whole };
      if (sending) return;
      if (first) send(first, step);
      else if (followUpOf(step, match.you)) go({ settled: { choice: whole, selection } });
      else send(step);
    },
    choose: (whole) => select(selectionOf(actions, whole)),
    aiming: draft.aims.length > 0,
    card: (id) => spot(id, draft.afterCard(id), draft.selection.cards, prompt.kind === "order" ? [] : first?.choice.cards),
    seat: (seat) => spot(seat, draft.afterSeat(seat), draft.targets, first?.choice.targets),
  };
}
