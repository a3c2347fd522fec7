// Answers: put together from taps, and sent until the server has said what became of them.
import { ApiError, messageOf } from "../lib/api.js";
import { keepReceipt } from "../lib/receipts.js";
import { sleep } from "../lib/sleep.js";
import { useLayoutEffect, useState } from "../lib/view.js";
import { toast } from "../lib/widgets.js";
import { answerTo } from "./follow-ups.js";
import { usePicking } from "./use-picking.js";

/** @typedef {import("./follow-ups.js").Step} Step */

/**
 * The latest answer.
 * @typedef {object} Sent
 * @property {Step} step
 * @property {Step} [then] For the follow-up, when that is asked.
 * @property {"sending" | "repeating" | "done"} state
 * @property {string} [refusal]
 */

const FIRST_PAUSE_MS = 250;
const LONGEST_PAUSE_MS = 3000;

/**
 * Without a reply the move may have been made or not. Repeating it is safe either way, since the
 * server acknowledges an answer that it already has.
 * @param {import("./session.js").Session} session
 * @param {Step} step
 * @param {() => void} onRepeat
 */
async function deliver(session, { prompt, choice }, onRepeat) {
  for (let pause = FIRST_PAUSE_MS; ; pause = Math.min(2 * pause, LONGEST_PAUSE_MS)) {
    session.answeredAt = Date.now();
    try {
      const reply = await session.send("answers", { prompt: prompt.id, ...choice });
      return keepReceipt(session.match.id, reply.receipt, reply);
    } catch (error) {
      session.feed.poll();
      // A fault of the server's own may come after the move too, but may also never pass.
      const again = error instanceof ApiError && (error.mayPass || (error.status === 500 && pause === FIRST_PAUSE_MS));
      if (!again) throw error;
    }
    await sleep(pause);
    onRepeat();
  }
}

/**
 * A refusal stays beside its prompt, or shows in passing if that has closed.
 * @param {import("./match.js").Table} table
 */
export function useAnswers(table) {
  const { session, match } = table;
  const [sent, setSent] = useState(/** @type {Sent | null} */ (null));

  /** @type {(step: Step, then?: Step) => Promise<void>} */
  const send = async (step, then) => {
    /** @param {Partial<Sent>} news */
    const note = (news) => setSent((latest) => (latest?.step === step ? { ...latest, ...news } : latest));
    setSent({ step, then, state: "sending" });
    try {
      await deliver(session, step, () => note({ state: "repeating" }));
      note({ state: "done" });
    } catch (error) {
      const closed = session.match.prompt?.id !== step.prompt.id || (error instanceof ApiError && error.code === "prompt_closed");
      if (closed) toast(messageOf(error), "bad");
      note({ state: "done", then: undefined, refusal: closed ? "" : messageOf(error) });
    }
  };

  // Only the very next prompt can be the follow-up. It need not wait for the board to get there.
  useLayoutEffect(() => {
    const { prompt } = match;
    if (!prompt || !sent?.then || prompt.id === sent.step.prompt.id) return;
    const choice = answerTo(prompt, sent.then);
    if (choice) send({ prompt, choice });
    else setSent({ ...sent, then: undefined });
  }, [match.prompt?.id]);

  const own = sent?.step.prompt.id === session.playback.prompt?.id ? sent : null;
  const sending = own && own.state !== "done" ? own.step.choice : null;
  return {
    picking: usePicking(table, session.playback.prompt, sending, send),
    busy: sending !== null,
    repeating: own?.state === "repeating",
    refusal: own?.refusal ?? "",
  };
}
