// A match's events, in order and without gaps: by stream while that works, by polling otherwise.
import { get, withQuery } from "../lib/api.js";
import { boot } from "../lib/boot.js";

/** @typedef {import("./seam.js").FeedEvent} FeedEvent */

const TICK_MS = 1000;
const BURST_MS = 30;
/** The server pings as a stream opens, and then every 10 seconds. */
const FIRST_PING_MS = 4000;
const SILENCE_MS = 25000;
const REOPEN_MS = 5000;
const POLL_MS = 2000;
/** A hidden tab gives up its stream, of which a browser and a player may hold only a few. */
const DOZE_AFTER_MS = 45000;
const DOZING_POLL_MS = 20000;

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
    this.openedAt = this.heardAt = this.polledAt = 0;
    this.seenAt = Date.now();
    setInterval(() => this.tick(), TICK_MS);
    document.addEventListener("visibilitychange", () => this.wake());
    addEventListener("online", () => this.wake());
    this.open();
  }

  open() {
    this.close();
    this.openedAt = this.heardAt = Date.now();
    const query = { after: this.seq, chat: 1, ping: 1, player: boot.me?.id };
    const stream = new EventSource(withQuery(`${this.path}/stream`, query));
    /** @type {FeedEvent[]} */
    const burst = [];
    // Bots make hundreds of events at once, and each handing over redraws the page.
    stream.onmessage = ({ data }) => {
      if (burst.push(JSON.parse(data)) === 1) setTimeout(() => this.take(burst.splice(0)), BURST_MS);
    };
    stream.addEventListener("chat", this.listener.chat);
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

  /** A phone that slept keeps a stream that looks open but is dead. */
  wake() {
    if (document.hidden) return;
    this.open();
    this.poll();
  }

  tick() {
    const now = Date.now();
    if (!document.hidden) this.seenAt = now;
    const dozing = now - this.seenAt > DOZE_AFTER_MS;
    if (dozing || now - this.heardAt > SILENCE_MS) this.close();
    if (!dozing && !this.stream && now - this.openedAt > REOPEN_MS) this.open();
    const stalled = !this.stream || (!this.flowing && now - this.openedAt > FIRST_PING_MS);
    if (stalled && now - this.polledAt >= (dozing ? DOZING_POLL_MS : POLL_MS)) this.poll();
  }

  async poll() {
    if (this.polling) return;
    this.polling = true;
    const events = await fetchEvents(this.path, this.seq).catch(() => null);
    this.polling = false;
    this.polledAt = Date.now();
    this.listener.link(events !== null || this.flowing);
    if (events === null) return;
    this.take(events);
    if (!this.flowing) this.listener.chat();
  }

  /** @param {FeedEvent[]} events */
  take(events) {
    const fresh = events.filter(({ seq }) => seq > this.seq);
    if (!fresh.length) return;
    this.seq = fresh[fresh.length - 1].seq;
    this.listener.events(fresh);
  }
}
