// An action of two steps is settled whole before any of it is sent, so a player can back out.
import { satisfies } from "./picking.js";

/** @typedef {import("./seam.js").Choice} Choice */
/** @typedef {import("./seam.js").Prompt} Prompt */
/** @typedef {{prompt: Prompt, choice: Choice}} Step */

/**
 * The question that an answer would lead to, as the option previews it.
 * @param {Step} first
 * @param {number | null} you
 * @returns {Prompt | null}
 */
export function followUpOf({ prompt, choice }, you) {
  const option = prompt.options[choice.option];
  const preview = option.then?.find(({ on }) => !on || choice.targets.includes(on));
  if (!preview) return null;
  const { say, on, targets, as_many: asMany, orders_rest: ordersRest } = preview;
  const [pick, shown] = ordersRest ? [option.cards, prompt.shown] : [preview.cards, preview.shown];
  const among = pick?.among.filter((id) => !choice.cards.includes(id)) ?? [];
  const count = ordersRest ? among.length : choice.cards.length || choice.targets.length;
  if (ordersRest && count < 2) return null;
  const cards = pick && { ...pick, ...((asMany || ordersRest) && { min: count, max: count }), among };
  return {
    id: `${prompt.id}.then`,
    kind: ordersRest ? "order" : "follow_up",
    options: [{ do: option.do, skill: option.skill, cards, targets }],
    about: ordersRest ? prompt.about : option.skill ?? option.do,
    source: you,
    amount: cards?.min,
    deadline: prompt.deadline,
    vital: prompt.vital,
    say,
    on,
    shown,
  };
}

/** @type {(prompt: Prompt) => Choice} The cards of a follow-up that leaves no choice of them. */
export function forcedIn({ options: [{ cards }] }) {
  return { option: 0, cards: cards && cards.min === cards.among.length ? cards.among : [], targets: [] };
}

/**
 * The answer that was settled beforehand, if this is the question that it was settled for.
 * @param {Prompt} prompt
 * @param {Step} settled
 * @returns {Choice | null}
 */
export function answerTo(prompt, { prompt: foreseen, choice }) {
  if (prompt.say !== foreseen.say) return null;
  const option = prompt.options.findIndex(({ cards, targets }) => satisfies(cards, choice.cards) && satisfies(targets, choice.targets));
  return option < 0 ? null : { ...choice, option };
}
