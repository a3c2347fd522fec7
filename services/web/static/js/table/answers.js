// Answers: put together from taps, and sent.
import { keepReceipt } from "../lib/receipts.js";
import { useAction } from "../lib/tasks.js";
import { useEffect, useRef } from "../lib/view.js";
import { toast } from "../lib/widgets.js";
import { usePicking } from "./use-picking.js";

/**
 * @param {import("./session.js").Session} session
 * @param {string} prompt
 * @param {import("./seam.js").Choice} choice
 */
async function deliver(session, prompt, choice) {
  session.answeredAt = Date.now();
  try {
    const reply = await session.act("answers", { prompt, ...choice });
    keepReceipt(session.match.id, reply.receipt, reply);
  } catch (error) {
    session.feed.poll();
    throw error;
  }
}

/**
 * A refusal stays beside its prompt, or shows in passing if that has closed.
 * @param {import("./match.js").Table} table
 */
export function useAnswers({ session, catalog }) {
  const { prompt } = session.playback;
  const sentFor = useRef("");
  const sending = useAction((/** @type {import("./seam.js").Choice} */ choice) => {
    sentFor.current = prompt?.id ?? "";
    return deliver(session, sentFor.current, choice);
  });
  const stillOpen = sentFor.current === prompt?.id;
  useEffect(() => {
    if (sending.error && !stillOpen) toast(sending.error, "bad");
  }, [sending.error, stillOpen]);
  const picking = usePicking(prompt, catalog);
  return { picking, send: sending.run, busy: sending.busy, refusal: stillOpen ? sending.error : "" };
}
