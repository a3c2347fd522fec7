// One open match: what the server has said of it, and the requests that change it.
import { ApiError, get, post } from "../lib/api.js";
import { language } from "../lib/i18n.js";
import { gatherPictures } from "../lib/media.js";
import { refreshPending } from "../lib/pending.js";
import { keep, keptOf } from "../lib/receipts.js";
import { sleep } from "../lib/sleep.js";
import { followVisitor } from "../lib/visitor.js";
import { doubtDeadlines, recheckPause } from "./deadlines.js";
import { Feed, fetchEvents, startAgain } from "./feed.js";
import { Playback } from "./playback.js";
import { loadGame } from "./seam.js";

/** @typedef {import("./match.js").Match} Match */
/** @typedef {import("./seam.js").FeedEvent} FeedEvent */

const EVENTS_AT_FIRST = 200;
const RETRY_MS = 2000;
const REPEATS = 3;
const REPEAT_MS = 600;
const STREAM_GRACE_MS = 700;
const TICK_MS = 1000;
const OVERDUE_MS = 5000;

/** @param {string} id */
export async function openMatch(id) {
  const path = `/api/matches/${encodeURIComponent(id)}`;
  /** @type {Match} */
  const match = await get(path);
  gatherPictures(match.game, id);
  const [page, catalog, events] = await Promise.all([
    loadGame(match.game),
    get(`/api/games/${match.game}/catalog`, { match: id, lean: language }),
    fetchEvents(path, Math.max(0, match.seq - EVENTS_AT_FIRST), match.seq),
  ]);
  const session = new Session(path, page, catalog, match, events);
  if (match.room.fork && match.you && match.status !== "open") await openAtFork(session).catch(() => {});
  return session;
}

/**
 * Bots play on while the page loads, so a first visit goes back to the moment that was asked for.
 * @param {Session} session
 */
async function openAtFork(session) {
  const { id } = session.match;
  if (keptOf(id).sawForkBegin) return;
  keep(id, { sawForkBegin: true });
  /** @type {import("./recap.js").Recap} */
  const recap = await get(`${session.path}/since`);
  if (!recap.last_move && recap.after < session.match.seq) await session.playBack(recap);
}

/**
 * Runs `work`. Calls made while it runs cause one more run, and a failure another try.
 * @param {() => Promise<void>} work
 */
function coalesced(work) {
  let running = false;
  let wanted = false;
  return async () => {
    wanted = true;
    if (running) return;
    running = true;
    while (wanted) {
      wanted = false;
      await work().catch((error) => {
        if (!(error instanceof ApiError)) console.error(error);
        wanted ||= error instanceof ApiError && error.status !== 404;
        return sleep(RETRY_MS);
      });
    }
    running = false;
  };
}

export class Session {
  /**
   * @param {string} path
   * @param {import("./seam.js").GamePage} page
   * @param {import("./seam.js").Catalog} catalog
   * @param {Match} match
   * @param {FeedEvent[]} events
   */
  constructor(path, page, catalog, match, events) {
    this.path = path;
    this.page = page;
    this.catalog = catalog;
    this.onChange = () => {};
    this.reachable = true;
    this.answeredAt = 0;
    /** @type {import("./chat.js").Talk | null} */
    this.chat = null;
    /** Where there is a choice, the safer one comes first. */
    this.writesToPartner = true;
    this.playback = new Playback(page, match, events, () => this.onChange());
    this.viewedAt = Date.now();
    this.refresh = coalesced(async () => {
      if (this.feed.seq > this.match.seq || !this.reachable || this.isStale) await this.readView();
    });
    this.refreshChat = coalesced(async () => {
      this.chat = await get(`${path}/chat`);
      this.onChange();
    });
    this.feed = this.follow(match.seq);
    setInterval(() => this.isStale && this.refresh(), TICK_MS);
    // A tab out of sight has no stream to tell it that a substitute has taken its seat.
    document.addEventListener("visibilitychange", () => {
      if (!document.hidden && this.match.status === "playing" && this.match.you) this.readView().catch(this.refresh);
    });
    followVisitor(() => this.welcome());
  }

  get match() {
    return this.playback.latest;
  }

  get isStale() {
    return !document.hidden && Date.now() - this.viewedAt > recheckPause(this.match);
  }

  async readView() {
    const overdue = setTimeout(() => doubtDeadlines(true), OVERDUE_MS);
    const match = await get(this.path)
      .catch((error) => {
        this.setReachable(false);
        throw error;
      })
      .finally(() => clearTimeout(overdue));
    if (this.match.status !== "open" && match.status !== "open" && match.you !== this.match.you) return void startAgain();
    this.take(match);
    this.setReachable(true);
  }

  /** @param {boolean} reachable */
  setReachable(reachable) {
    doubtDeadlines(!reachable);
    if (reachable === this.reachable) return;
    this.reachable = reachable;
    this.onChange();
  }

  /** Another tab has signed the visitor in. Only until the start do all viewers get the same events. */
  welcome() {
    if (this.match.status !== "open" || this.feed.seq > this.match.seq) return location.reload();
    this.feed.open();
    this.readView().catch(this.refresh);
  }

  /** @param {number} seq */
  follow(seq) {
    return new Feed(this.path, seq, {
      match: () => this.match,
      events: (events) => {
        this.playback.takeEvents(events);
        this.refresh();
      },
      chat: this.refreshChat,
      // The table is back only with a fresh view, whose deadlines allow for the outage.
      link: (reachable) => (reachable ? this.refresh() : this.setReachable(false)),
    });
  }

  /** @param {Match} match */
  take(match) {
    const waited = Boolean(this.match.prompt);
    // The start and the end change who reads which channel.
    if (this.match.status !== match.status) this.refreshChat();
    this.viewedAt = Date.now();
    this.playback.takeView(match);
    if (waited !== Boolean(this.match.prompt)) refreshPending();
    setTimeout(() => this.feed.seq < match.seq && this.feed.poll(), STREAM_GRACE_MS);
  }

  /**
   * Any request that answers with the view, sent once.
   * @param {string} route Below the match's address.
   * @param {unknown} body
   * @param {(path: string, body: unknown) => Promise<any>} [method]
   */
  async send(route, body, method = post) {
    const match = await method(`${this.path}/${route}`, body);
    this.take(match);
    return match;
  }

  /**
   * Like `send`, but a request without a reply may have been carried out, so it is repeated a few times.
   * @param {string} route
   * @param {unknown} [body]
   * @param {(path: string, body: unknown) => Promise<any>} [method]
   * @param {(match: Match) => boolean} [isDone] For a request that would count twice.
   */
  async act(route, body = {}, method = post, isDone = undefined) {
    for (let repeats = 0; ; repeats++) {
      try {
        if (repeats && isDone) await this.readView();
        return repeats && isDone?.(this.match) ? this.match : await this.send(route, body, method);
      } catch (error) {
        if (!(error instanceof ApiError)) throw error;
        // The first request has done it, or been overtaken. Either way the view tells.
        if (repeats && error.status === 409) return this.readView().then(() => this.match);
        if (!error.mayPass || error.status === 429 || repeats === REPEATS) throw error;
      }
      await sleep(REPEAT_MS);
    }
  }

  /** @param {import("./recap.js").Recap} recap */
  async playBack({ after, view }) {
    await this.loadEarlier(after);
    this.playback.rewind({ ...view, you: this.match.you }, after);
  }

  /** @param {number} after Makes sure that the events after this one are loaded. */
  async loadEarlier(after) {
    const { playback } = this;
    const earlier = await fetchEvents(this.path, after, playback.events[0].seq - 1);
    playback.events = [...earlier.filter(({ seq }) => seq < playback.events[0].seq), ...playback.events];
    this.onChange();
  }
}
