import { useMemo, useState } from "../lib/view.js";
import { Draft, NOTHING, actionsOf, selectionOf } from "./picking.js";

/** @typedef {import("./picking.js").Selection} Selection */
/** @typedef {import("./seam.js").Picking & {draft: Draft, select: (next: Selection) => void}} Answering */

/**
 * The selection for the open prompt. It outlives a refusal, and goes with the prompt.
 * @param {import("./seam.js").Prompt | null} prompt
 * @param {import("./seam.js").Catalog} catalog
 * @returns {Answering | null}
 */
export function usePicking(prompt, catalog) {
  const [kept, keep] = useState({ prompt: "", selection: NOTHING });
  const actions = useMemo(() => (prompt ? actionsOf(prompt, catalog) : []), [prompt?.id]);
  if (!prompt) return null;

  const draft = new Draft(prompt, actions, kept.prompt === prompt.id ? kept.selection : NOTHING);
  /** @param {Selection} selection */
  const select = (selection) => keep({ prompt: prompt.id, selection });
  /** @type {(id: number, next: Selection | null, place: number) => import("./seam.js").Spot} */
  const spot = (id, next, place) => ({
    id,
    open: next !== null,
    order: place + 1,
    tap: () => next && select(next),
  });
  const { choice } = draft;
  return {
    prompt,
    draft,
    choice,
    select,
    choose: (whole) => select(selectionOf(actions, whole)),
    aiming: draft.aims.length > 0,
    card: (id) => spot(id, draft.afterCard(id), draft.selection.cards.indexOf(id)),
    seat: (seat) => spot(seat, draft.afterSeat(seat), draft.targets.indexOf(seat)),
  };
}
