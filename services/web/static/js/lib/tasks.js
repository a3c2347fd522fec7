// Hooks for work that takes a trip to the server.
import { ApiError, messageOf } from "./api.js";
import { isLeaving } from "./navigation.js";
import { useEffect, useMemo, useRef, useState } from "./view.js";

const RETRY_MS = 5000;

/**
 * Something that the visitor sets off. It cannot run twice at once, and keeps its error to show.
 * Work that ends on another page awaits `leaveFor`.
 * @template {unknown[]} Args
 * @param {(...args: Args) => Promise<unknown>} work
 */
export function useAction(work) {
  const [state, setState] = useState({ busy: false, error: "" });
  const running = useRef(false);
  /** @param {Args} args */
  const run = async (...args) => {
    if (args[0] instanceof Event) args[0].preventDefault();
    if (running.current || isLeaving()) return;
    running.current = true;
    setState({ busy: true, error: "" });
    let error = "";
    try {
      await work(...args);
    } catch (failure) {
      error = messageOf(failure);
    }
    running.current = false;
    setState({ busy: false, error });
  };
  return { ...state, run };
}

/**
 * @template T
 * @typedef {object} Loading
 * @property {T | undefined} data
 * @property {string} error
 * @property {boolean} stale The last try failed, but `data` is an earlier answer to the same question.
 * @property {() => void} reload
 */

/**
 * Loads again whenever one of `inputs` changes, and by itself after a failure that may pass. What
 * was loaded last stays until then.
 * @template T
 * @param {() => Promise<T>} load
 * @param {unknown[]} inputs
 * @param {number} [refreshMs] The pause after each load, for what changes by itself.
 * @returns {Loading<T>}
 */
export function useLoad(load, inputs = [], refreshMs = 0) {
  const question = useMemo(() => ({}), inputs);
  const [state, setState] = useState({ data: /** @type {T | undefined} */ (undefined), answers: {}, error: "", pause: 0 });
  const [round, setRound] = useState(0);
  const reload = () => setRound((n) => n + 1);
  useEffect(() => {
    let wanted = true;
    load().then(
      (data) => wanted && setState({ data, answers: question, error: "", pause: refreshMs }),
      (failure) => {
        const pause = failure instanceof ApiError && failure.mayPass ? RETRY_MS : refreshMs;
        if (wanted) setState((before) => ({ ...before, error: messageOf(failure), pause }));
      },
    );
    return () => {
      wanted = false;
    };
  }, [question, round]);
  useEffect(() => {
    if (!state.pause) return undefined;
    const again = () => document.hidden || reload();
    const timer = setTimeout(again, state.pause);
    document.addEventListener("visibilitychange", again);
    return () => {
      clearTimeout(timer);
      document.removeEventListener("visibilitychange", again);
    };
  }, [state]);
  const { data, error } = state;
  return { data, error, stale: Boolean(error) && state.answers === question, reload };
}
