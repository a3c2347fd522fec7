// What the best bot would answer: selected, brought into sight, and put into words.
import { get } from "../lib/api.js";
import { t } from "../lib/i18n.js";
import { useAction } from "../lib/tasks.js";
import { html, useLayoutEffect, useRef } from "../lib/view.js";
import { answerWords, bothWords } from "./pick-words.js";
import { Sentence } from "./sentence.js";

/** @typedef {import("./seam.js").Choice} Choice */
/**
 * @typedef {object} Advice
 * @property {Choice} choice
 * @property {Choice} [then] For its follow-up.
 * @property {import("./seam.js").Phrase} [reason]
 */

/** @type {(answer: {option: number, cards?: number[], targets?: number[]}) => Choice} */
const choiceOf = ({ option, cards = [], targets = [] }) => ({ option, cards, targets });

/**
 * @param {import("./session.js").Session} session
 * @returns {Promise<Advice & {prompt: string}>}
 */
export async function fetchAdvice(session) {
  const { answer, then, reason } = await get(`${session.path}/hint`);
  return { prompt: answer.prompt, choice: choiceOf(answer), then: then ? choiceOf(then) : undefined, reason };
}

/** @param {Choice} choice */
function bringIntoSight({ option, cards, targets }) {
  const picks = [`[data-options~="${option}"]`, ...cards.map((id) => `[data-card="${id}"]`), ...targets.map((seat) => `[data-target="${seat}"]`)];
  for (const control of document.querySelectorAll(picks.join())) control.scrollIntoView({ block: "nearest", inline: "nearest" });
}

/**
 * @param {import("./match.js").Table} table
 * @param {import("./use-picking.js").Answering} picking
 */
export function useHint(table, picking) {
  const { session } = table;
  const { prompt, first, advice } = picking;
  const latest = useRef(picking);
  latest.current = picking;
  const { run, error } = useAction(async () => {
    const given = await fetchAdvice(session);
    if (given.prompt === (first?.prompt ?? prompt).id && given.prompt === session.playback.prompt?.id) latest.current.advise(given);
  });
  useLayoutEffect(() => {
    if (advice) bringIntoSight(advice.choice);
    if (advice?.then) bringIntoSight(advice.then);
  }, [advice]);
  if (!advice) return { run, error };
  const step = { prompt, choice: advice.then ?? advice.choice };
  const label = first ? bothWords(table, first, step) : answerWords(table, step);
  return { run, error, words: [t("table.hint.advice", { label }), advice.reason && html`<${Sentence} ...${table} phrase=${advice.reason} />`] };
}
