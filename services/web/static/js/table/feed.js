// A match's events, in order and without gaps: by stream while this tab has one that works, else by polling.
import { ApiError, get, parseReply, withInvite } from "../lib/api.js";
import { boot } from "../lib/boot.js";
import { isLeaving } from "../lib/navigation.js";
import { isLive } from "./match.js";
import { giveUpTurn, hasTurn, takeFreeTurn, takeTurn } from "./stream-turns.js";

/** @typedef {import("./seam.js").FeedEvent} FeedEvent */

const TICK_MS = 1000;
const BURST_MS = 30;
/** The server pings as a stream opens, and then every 10 seconds. */
const FIRST_PING_MS = 4000;
const SILENCE_MS = 25000;
const REOPEN_MS = 5000;
const POLL_MS = 2000;
/** For a hidden table whose clock, if it has one, is in no hurry. */
const IDLE_POLL_MS = 6000;
const SIGNS_OF_USE = ["focus", "pointerdown", "keydown"];

/** What the page holds was meant for a viewer whom the visitor no longer is. */
export const startAgain = () => isLeaving() || location.reload();

/**
 * The events after `after`, through every page, stopping once `until` is reached.
 * @param {string} path The match's address in the API.
 * @param {number} after
 * @returns {Promise<FeedEvent[]>}
 */
export async function fetchEvents(path, after, until = Infinity) {
  const events = [];
  for (let next = /** @type {number | null} */ (after); next !== null && next < until; ) {
    const page = await get(`${path}/events`, { after: next });
    events.push(...page.events);
    next = page.next;
  }
  return events.filter(({ seq }) => seq <= until);
}

export class Feed {
  /**
   * @param {string} path
   * @param {number} seq The last event already known.
   * @param {object} listener
   * @param {() => import("./match.js").Match} listener.match The newest view.
   * @param {(events: FeedEvent[]) => void} listener.events
   * @param {() => void} listener.chat The chat may have changed.
   * @param {(reachable: boolean) => void} listener.link
   */
  constructor(path, seq, listener) {
    this.path = path;
    this.seq = seq;
    this.listener = listener;
    /** @type {EventSource | null} */
    this.stream = null;
    this.flowing = false;
    this.polling = false;
    this.openedAt = this.heardAt = this.polledAt = this.nextPoll = this.refusals = 0;
    setInterval(() => this.tick(), TICK_MS);
    document.addEventListener("visibilitychange", () => this.wake());
    addEventListener("online", () => this.wake());
    addEventListener("storage", () => hasTurn() || this.close());
    addEventListener("pagehide", giveUpTurn);
    for (const sign of SIGNS_OF_USE) addEventListener(sign, () => this.noteUse(), true);
    this.open();
  }

  /** Starts a stream afresh, if this table should have one. Another tab may lose its own. */
  open() {
    this.close();
    if (this.wantsStream) takeTurn();
    else giveUpTurn();
    if (hasTurn()) this.connect();
  }

  connect() {
    this.openedAt = this.heardAt = Date.now();
    const query = { after: this.seq, chat: 1, ping: 1, player: boot.me?.id };
    const stream = new EventSource(withInvite(`${this.path}/stream`, query));
    /** @type {FeedEvent[]} */
    const burst = [];
    // Bots make hundreds of events at once, and each handing over redraws the page.
    stream.onmessage = ({ data }) => {
      if (burst.push(parseReply(data)) === 1) setTimeout(() => this.take(burst.splice(0)), BURST_MS);
    };
    stream.addEventListener("chat", this.listener.chat);
    stream.addEventListener("reseated", startAgain);
    stream.addEventListener("ping", () => {
      this.heardAt = Date.now();
      if (this.flowing) return;
      this.flowing = true;
      this.listener.link(true);
      this.listener.chat();
    });
    // The browser's own retry gives up for good after one error page, so `tick` does it instead.
    stream.onerror = () => {
      this.close();
      this.poll();
    };
    this.stream = stream;
  }

  close() {
    this.stream?.close();
    this.stream = null;
    this.flowing = false;
  }

  get isOver() {
    const { status, seq } = this.listener.match();
    return status === "finished" && this.seq >= seq;
  }

  get wantsStream() {
    return !document.hidden && !this.isOver;
  }

  /** Out of sight, only a player's own move matters. */
  get pollPause() {
    if (!document.hidden) return POLL_MS;
    const { you, room } = this.listener.match();
    if (you === null || this.isOver) return Infinity;
    return isLive(room) ? POLL_MS : IDLE_POLL_MS;
  }

  /** A phone that slept keeps a stream that looks open but is dead. */
  wake() {
    this.open();
    this.poll();
  }

  noteUse() {
    if (!this.wantsStream) return;
    if (hasTurn()) takeTurn();
    else this.open();
  }

  tick() {
    const now = Date.now();
    if (this.wantsStream) takeFreeTurn();
    else giveUpTurn();
    if (!hasTurn() || now - this.heardAt > SILENCE_MS) this.close();
    if (hasTurn() && !this.stream && now - this.openedAt > REOPEN_MS) this.connect();
    const stalled = !this.stream || (!this.flowing && now - this.openedAt > FIRST_PING_MS);
    if (stalled && now - this.polledAt >= this.pollPause) this.poll();
  }

  async poll() {
    if (this.polling) return;
    this.polling = true;
    clearTimeout(this.nextPoll);
    const events = this.isOver ? [] : await fetchEvents(this.path, this.seq).catch((error) => this.noteFailure(error));
    this.polling = false;
    this.polledAt = Date.now();
    // A hidden tab's repeating timers may run only once a minute. One that a reply sets is spared.
    if (document.hidden && this.pollPause < Infinity) this.nextPoll = setTimeout(() => this.poll(), this.pollPause);
    this.listener.link(events !== null || this.flowing);
    if (events === null) return;
    this.take(events);
    if (!this.flowing && !document.hidden) this.listener.chat();
  }

  /** @param {unknown} error The first refusal is let pass, since whoever has just left the table is on their way out. */
  noteFailure(error) {
    if (error instanceof ApiError && error.code === "not_a_watcher" && this.refusals++) startAgain();
    return null;
  }

  /** @param {FeedEvent[]} events */
  take(events) {
    const fresh = events.filter(({ seq }) => seq > this.seq);
    if (!fresh.length) return;
    this.seq = fresh[fresh.length - 1].seq;
    this.listener.events(fresh);
  }
}
