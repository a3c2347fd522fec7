// localStorage that never throws: private windows and some webviews refuse it.

/** @type {Map<string, any>} What was refused lasts as long as the page, so that a switch such as Mute still works. */
const refused = new Map();

/**
 * @template T
 * @param {string} key
 * @param {T} otherwise
 * @returns {T}
 */
export function recall(key, otherwise) {
  if (refused.has(key)) return refused.get(key) ?? otherwise;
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
    refused.delete(key);
  } catch {
    refused.set(key, value);
  }
}
