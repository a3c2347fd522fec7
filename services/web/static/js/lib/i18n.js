import { boot } from "./boot.js";
import { recall, remember } from "./storage.js";

/** @typedef {import("./boot.js").Language} Language */

/**
 * The server chooses. A file opened offline carries both languages and chooses here.
 * @type {Language}
 */
export const language =
  boot.language ?? history.state?.language ?? recall("language", navigator.language.startsWith("zh") ? "zh" : "en");

export const locale = language === "zh" ? "zh-CN" : "en-GB";

const texts = boot.texts[language];

/** `{name}`, or `{name|one|many}`, which picks a word by the number `name`. */
export const SLOT = /\{(\w+)(?:\|([^|}]*)\|([^}]*))?\}/g;

/** @param {Record<string, string>} more */
export function addTexts(more) {
  Object.assign(texts, more);
}

/** @param {string} key */
export function hasText(key) {
  return key in texts;
}

/**
 * The text of `key`, with its `{slots}` filled in.
 * @param {string} key
 * @param {Record<string, string | number>} [slots]
 */
export function t(key, slots = {}) {
  if (!hasText(key)) {
    console.error(`missing text: ${key}`);
    return key;
  }
  return texts[key].replace(SLOT, (_, name, one, many) => {
    if (one === undefined) return String(slots[name]);
    return slots[name] === 1 ? one : many;
  });
}

/** @param {readonly string[]} items */
export function listOf(items) {
  return items.join(language === "zh" ? "、" : ", ");
}

/** @param {Language} chosen */
export function setLanguage(chosen) {
  document.cookie = `shiguan_language=${chosen}; path=/; max-age=31536000; samesite=lax`;
  remember("language", chosen);
  // A file's storage may be refused, and Chromium sometimes drops it in a reload.
  history.replaceState({ ...history.state, language: chosen }, "");
  location.reload();
}
