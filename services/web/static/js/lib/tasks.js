// Hooks for work that takes a trip to the server.
import { messageOf } from "./api.js";
import { useEffect, useRef, useState } from "./view.js";

/**
 * Something that the visitor sets off. It cannot run twice at once, and keeps its error to show.
 * @template {unknown[]} Args
 * @param {(...args: Args) => Promise<unknown>} work
 */
export function useAction(work) {
  const [state, setState] = useState({ busy: false, error: "" });
  const running = useRef(false);
  /** @param {Args} args */
  const run = async (...args) => {
    if (args[0] instanceof Event) args[0].preventDefault();
    if (running.current) return;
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
 * @typedef {{data: T | undefined, error: string, reload: () => void}} Loading
 */

/**
 * Loads again whenever one of `inputs` changes. What was loaded last stays until then.
 * @template T
 * @param {() => Promise<T>} load
 * @param {unknown[]} inputs
 * @returns {Loading<T>}
 */
export function useLoad(load, inputs = []) {
  const [state, setState] = useState({ data: /** @type {T | undefined} */ (undefined), error: "" });
  const [round, setRound] = useState(0);
  useEffect(() => {
    let wanted = true;
    load().then(
      (data) => wanted && setState({ data, error: "" }),
      (failure) => wanted && setState(({ data }) => ({ data, error: messageOf(failure) })),
    );
    return () => {
      wanted = false;
    };
  }, [...inputs, round]);
  return { ...state, reload: () => setRound((n) => n + 1) };
}
