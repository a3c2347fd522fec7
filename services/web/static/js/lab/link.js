// The lab's addresses. A link holds the whole scenario in its fragment, which no server sees.
import { unzlibSync, zlibSync } from "../../vendor/fflate.js";
import { withQuery } from "../lib/api.js";
import { t } from "../lib/i18n.js";

/** Well over a scenario's own limit, which the server states. */
const MOST_BYTES = 256 * 1024;

/** @type {(bytes: Uint8Array) => string} A zlib stream ends with that of its content. */
const checksumOf = (bytes) => bytes.subarray(-4).join();

/** @param {string} text */
function pack(text) {
  const bytes = zlibSync(new TextEncoder().encode(text), { level: 9 });
  const base64 = btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
  return base64.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
}

/**
 * @param {string} packed
 * @returns {{text: string, fault?: undefined} | {text?: undefined, fault: string}}
 */
export function unpack(packed) {
  const tooLarge = { fault: t("lab.link.too_large") };
  if (packed.length > MOST_BYTES) return tooLarge;
  try {
    const bytes = Uint8Array.from(atob(packed.replaceAll("-", "+").replaceAll("_", "/")), (letter) => letter.charCodeAt(0));
    const content = unzlibSync(bytes, { out: new Uint8Array(MOST_BYTES) });
    if (content.length >= MOST_BYTES) return tooLarge;
    // The library does not check the sum, and a changed letter may still make a scenario.
    if (checksumOf(zlibSync(content, { level: 0 })) === checksumOf(bytes)) return { text: new TextDecoder().decode(content) };
  } catch {
    // It is no more whole than one with a wrong sum.
  }
  return { fault: t("lab.link.damaged") };
}

/**
 * What follows `/lab`. The part comes last, since chat apps leave a final `-` or `_` out of a link.
 * @param {{text: string, ruling?: {id: string} | null}} work
 * @param {string} [part]
 */
export function tailOf({ text, ruling }, part) {
  const fragment = [text && !ruling && `scenario=${pack(text)}`, part && `part=${part}`].filter(Boolean).join("&");
  return `${withQuery("", { ruling: ruling?.id })}#${fragment}`;
}

let retry = 0;

/**
 * At once, so that a reload finds the latest move. Safari throws at a page that does it often.
 * @param {string} tail
 * @param {"pushState" | "replaceState"} [how]
 */
export function showTail(tail, how = "replaceState") {
  clearTimeout(retry);
  try {
    history[how](null, "", location.pathname + tail);
  } catch {
    retry = setTimeout(() => showTail(tail, how), 1000);
  }
}
