// Web Push in this browser. No other module touches the service worker, which plain HTTP lacks.
import { del, get, post } from "./api.js";
import { boot } from "./boot.js";
import { language } from "./i18n.js";
import { sleep } from "./sleep.js";
import { recall, remember } from "./storage.js";
import { ownZone } from "./time.js";

/** @typedef {"wechat" | "plain_http" | "install_first" | "unsupported" | "denied" | "unanswered" | "unreachable"} Obstacle */
/** @typedef {{player: string, channel: string, endpoint: string}} Subscribed */

export const NOTICES = "/api/me/notices";
/** A browser that cannot reach its push service may never give up by itself. */
const PATIENCE_MS = 15000;

/** @type {ServiceWorkerContainer | undefined} */
const workers = navigator.serviceWorker;

/** @returns {Obstacle | null} What is known to stand in the way before anything is tried. */
export function obstacleToPush() {
  const agent = navigator.userAgent;
  if (/MicroMessenger/i.test(agent)) return "wechat";
  if (!isSecureContext) return "plain_http";
  if (!workers || !("PushManager" in window) || !("Notification" in window)) {
    // An iPad calls itself a Mac.
    const isApple = /iPhone|iPad|Macintosh/.test(agent) && navigator.maxTouchPoints > 0;
    return isApple && !matchMedia("(display-mode: standalone)").matches ? "install_first" : "unsupported";
  }
  return Notification.permission === "denied" ? "denied" : null;
}

/** @returns {Subscribed | null} The visitor's own, if it was turned on here. */
export function subscribedHere() {
  const kept = recall("push", /** @type {Subscribed | null} */ (null));
  return kept?.player === boot.me?.id ? kept : null;
}

async function pushManager() {
  const container = /** @type {ServiceWorkerContainer} */ (workers);
  await container.register("/service-worker.js");
  return (await container.ready).pushManager;
}

/** Always a new one: the last may be dead, or have been another account's. @param {string} key */
async function newSubscription(key) {
  const manager = await pushManager();
  await (await manager.getSubscription())?.unsubscribe();
  const raw = atob(key.replace(/-/g, "+").replace(/_/g, "/"));
  const applicationServerKey = Uint8Array.from(raw, (each) => each.charCodeAt(0));
  return manager.subscribe({ userVisibleOnly: true, applicationServerKey });
}

/** @returns {Promise<Obstacle | null>} */
async function subscribe() {
  const { key } = await get(`${NOTICES}/push`);
  const subscription = await Promise.race([newSubscription(key).catch(() => null), sleep(PATIENCE_MS)]);
  if (!subscription) return "unreachable";
  const { id } = await post(`${NOTICES}/push`, { ...subscription.toJSON(), language, timezone: ownZone() });
  remember("push", { player: boot.me?.id, channel: id, endpoint: subscription.endpoint });
  return null;
}

/** Call it straight from a tap, or Safari will not ask. @returns {Promise<Obstacle | null>} */
export async function turnPushOn() {
  const permission = await Notification.requestPermission();
  if (permission === "granted") return subscribe();
  return permission === "denied" ? "denied" : "unanswered";
}

/** For a channel that has been removed. */
export async function forgetPush() {
  remember("push", null);
  if (workers) await (await (await workers.getRegistration())?.pushManager.getSubscription())?.unsubscribe();
}

async function renewIfChanged() {
  const kept = subscribedHere();
  const manager = await pushManager();
  if (!kept || obstacleToPush() || Notification.permission !== "granted") return;
  if ((await manager.getSubscription())?.endpoint === kept.endpoint || (await subscribe())) return;
  /** @type {{channels: {id: string}[]}} */
  const { channels } = await get(NOTICES);
  if (channels.some(({ id }) => id === kept.channel)) await del(`${NOTICES}/${kept.channel}`);
}

/** Installs the service worker, and renews a subscription that the browser has changed or lost. */
export function keepUpWebApp() {
  // The next visit tries again.
  if (workers) renewIfChanged().catch(() => {});
}
