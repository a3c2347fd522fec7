import { messageOf } from "./api.js";
import { useRef, useState } from "./view.js";

/**
 * Settings that are saved as they are changed. A change shows at once, and one that is made while
 * another is on its way follows it.
 * @template {object} T
 * @param {T} saved
 * @param {(changes: Partial<T>) => Promise<unknown>} save
 */
export function useSaving(saved, save) {
  const [unsaved, setUnsaved] = useState(/** @type {Partial<T>} */ ({}));
  const [error, setError] = useState("");
  const work = useRef({ save, changes: /** @type {Partial<T>} */ ({}), done: /** @type {Promise<void> | null} */ (null) }).current;
  work.save = save;
  const flush = async () => {
    try {
      for (let sent; sent !== work.changes; ) await work.save((sent = work.changes));
    } catch (failure) {
      setError(messageOf(failure));
    }
    work.done = null;
    setUnsaved((work.changes = {}));
  };
  /** @param {Partial<T>} changes */
  const change = (changes) => {
    setUnsaved((work.changes = { ...work.changes, ...changes }));
    setError("");
    work.done ??= flush();
  };
  return { value: { ...saved, ...unsaved }, change, error, settled: () => work.done };
}
