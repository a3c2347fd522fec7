// Bots answer at once, so the board follows the events at a pace that people can read.
import { serverNow } from "../lib/server-time.js";
import { recall } from "../lib/storage.js";
import { isLive } from "./match.js";

/** @typedef {import("./match.js").Match} Match */
/** @typedef {import("./seam.js").FeedEvent} FeedEvent */

/** What each speed makes of a game's own pace. */
export const SPEEDS = { slow: 1.6, normal: 1, fast: 0.45, instant: 0 };
/** Live clocks allow for 20 seconds of playback. */
const LIVE_LAG_MS = 18000;
const BEFORE_PROMPT_MS = 300;
/** What playback leaves of the viewer's own clock, at the least. */
const TO_ANSWER_MS = 9000;

/** @returns {keyof typeof SPEEDS} */
export function chosenSpeed() {
  return recall("speed", /** @type {keyof typeof SPEEDS} */ ("normal"));
}

export class Playback {
  /**
   * @param {import("./seam.js").GamePage} page
   * @param {Match} match
   * @param {FeedEvent[]} events The latest events, up to the view's own `seq`.
   * @param {() => void} changed
   */
  constructor(page, match, events, changed) {
    this.page = page;
    this.events = events;
    this.changed = changed;
    /** The server's newest view. */
    this.latest = match;
    /** The last of the server's views that playback reached. Only those carry cards' ids. */
    this.reached = /** @type {Match | null} */ (match);
    /** @type {Map<number, Match>} */
    this.ahead = new Map();
    /** @type {import("./seam.js").View} */
    this.view = match;
    this.seq = match.seq;
    this.timer = 0;
    this.rewoundAt = 0;
    this.skipTo = 0;
  }

  /** The viewer's prompt, once the board shows the position in which it was asked. */
  get prompt() {
    const { prompt } = this.latest;
    return prompt && prompt.id === this.reached?.prompt?.id ? prompt : null;
  }

  get behind() {
    return this.seq < this.latest.seq;
  }

  /** How many of `events` the board has shown. */
  get shown() {
    return this.events.length ? this.seq - this.events[0].seq + 1 : 0;
  }

  /** @param {FeedEvent[]} events */
  takeEvents(events) {
    this.events.push(...events);
    this.advance();
  }

  /** @param {Match} match */
  takeView(match) {
    if (match.seq < this.latest.seq) return;
    // An open table has no board to apply events to.
    if (this.latest.status === "open") this.skipTo = match.seq;
    this.latest = match;
    if (match.seq >= this.seq) this.ahead.set(match.seq, match);
    this.settle();
    this.advance();
  }

  skip() {
    this.skipTo = Math.max(this.latest.seq, this.events[this.events.length - 1]?.seq ?? 0);
    this.stopDwelling();
    this.advance();
  }

  /**
   * Plays again from an earlier view. The events after it must be loaded.
   * @param {import("./seam.js").View} view
   * @param {number} seq
   */
  rewind(view, seq) {
    Object.assign(this, { view, seq, reached: null, skipTo: 0, rewoundAt: serverNow() });
    this.ahead.set(this.latest.seq, this.latest);
    this.stopDwelling();
    this.advance();
  }

  stopDwelling() {
    clearTimeout(this.timer);
    this.timer = 0;
  }

  settle() {
    const match = this.ahead.get(this.seq);
    if (!match) return;
    this.ahead.delete(this.seq);
    this.view = this.reached = match;
  }

  advance() {
    while (!this.timer && this.shown < this.events.length && this.canApply()) {
      const event = this.events[this.shown];
      if (this.view.status !== "open") this.view = this.page.apply(this.view, event);
      this.seq = event.seq;
      this.settle();
      const dwell = this.dwellOn(event);
      if (dwell > 0) {
        this.timer = setTimeout(() => {
          this.timer = 0;
          this.advance();
        }, dwell);
      }
    }
    this.changed();
  }

  canApply() {
    return this.view.status !== "open" || this.behind;
  }

  /** @param {FeedEvent} event */
  dwellOn(event) {
    if (event.seq <= this.skipTo || document.hidden) return 0;
    const pace = this.page.pace(event);
    const wish = pace * SPEEDS[chosenSpeed()];
    if (!wish) return 0;
    const rest = this.events.slice(this.shown);
    const queued = rest.reduce((sum, each) => sum + this.page.pace(each), pace);
    // The last step before one's own prompt stays on the board, so it needs no time to be read.
    const last = queued === pace && rest.some(({ type }) => type === "asked");
    return Math.min(wish, last ? BEFORE_PROMPT_MS : Infinity, (pace / queued) * this.timeToCatchUp());
  }

  /** Counted from when the events happened, so a phone that slept spends none of its clock on them. */
  timeToCatchUp() {
    const { room, status, prompt } = this.latest;
    const newest = Date.parse(this.events[this.events.length - 1].at);
    const caughtUp = isLive(room) && status === "playing" ? Math.max(newest, this.rewoundAt) + LIVE_LAG_MS : Infinity;
    const mustAnswer = prompt?.deadline && !room.paused ? Date.parse(prompt.deadline) - TO_ANSWER_MS : Infinity;
    return Math.min(caughtUp, mustAnswer) - serverNow();
  }
}
