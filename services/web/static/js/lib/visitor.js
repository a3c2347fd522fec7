// Who the visitor is. All tabs share one cookie, so another tab may change that at any moment.
import { get, post, sessionMark, startOver } from "./api.js";
import { boot } from "./boot.js";
import { isLeaving } from "./navigation.js";
import { randomHex } from "./random.js";
import { recall, remember } from "./storage.js";
import { ownZone } from "./time.js";

/** @typedef {import("./boot.js").Player} Player */

/** No event tells of a changed cookie. */
const LOOK_MS = 1000;
const KEY_BYTES = 32;

const cameAsStranger = !boot.me;
let knownMark = sessionMark();
let signingIn = false;

/** The same in every tab, so that the server makes one player of them all. */
function browserKey() {
  const key = recall("browser_key", "") || randomHex(KEY_BYTES);
  remember("browser_key", key);
  return key;
}

// Tabs have settled on one key long before any is tapped. Once used, it is as secret as the cookie.
if (cameAsStranger) browserKey();
else remember("browser_key", null);

/**
 * @param {string} path
 * @param {object} body
 */
export async function openSession(path, body) {
  signingIn = true;
  try {
    const { id, name, guest } = await post(path, body);
    remember("browser_key", null);
    knownMark = sessionMark();
    boot.me = { id, name, guest };
    return boot.me;
  } finally {
    signingIn = false;
  }
}

/** @param {object} body Of `POST /api/players`. */
export function signUp(body) {
  return openSession("/api/players", { ...body, timezone: ownZone(), browser_key: cameAsStranger ? browserKey() : null });
}

/**
 * Keeps the page in step with other tabs. If its player has gone, it starts over.
 * @param {() => void} onArrival Another tab has signed in, and `boot.me` is set.
 */
export function followVisitor(onArrival) {
  const look = async () => {
    const mark = sessionMark();
    if (mark === knownMark || signingIn || isLeaving()) return;
    /** @type {Player | null | undefined} */
    const me = mark ? await get("/api/me").catch((error) => (error.mayPass ? undefined : null)) : null;
    if (me === undefined || mark === knownMark || signingIn || isLeaving()) return;
    knownMark = mark;
    if (boot.me && boot.me.id !== me?.id) return startOver();
    boot.me = me;
    if (me) onArrival();
  };
  setInterval(look, LOOK_MS);
  document.addEventListener("visibilitychange", look);
}
