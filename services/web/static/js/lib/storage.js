// localStorage that never throws: private windows and some webviews refuse it.

/**
 * @template T
 * @param {string} key
 * @param {T} otherwise
 * @returns {T}
 */
export function recall(key, otherwise) {
  try {
    return JSON.parse(localStorage.getItem(`shiguan.${key}`) ?? "null") ?? otherwise;
  } catch {
    return otherwise;
  }
}

/**
 * @param {string} key
 * @param {unknown} value `null` forgets the key.
 */
export function remember(key, value) {
  try {
    if (value === null) localStorage.removeItem(`shiguan.${key}`);
    else localStorage.setItem(`shiguan.${key}`, JSON.stringify(value));
  } catch {
    // Nothing kept here is needed to play.
  }
}
