// One scenario being worked on. Its text is the whole state: the server turns a text and a change
// into the next text. Changes go one at a time, each from the outcome of the one before.
import { ApiError, messageOf, post } from "../lib/api.js";
import { language } from "../lib/i18n.js";
import { randomHex } from "../lib/random.js";
import { keepWork, recentWorks } from "./works.js";

/** @typedef {import("./shapes.js").Played} Played */
/** @typedef {import("./shapes.js").Ruling} Ruling */
/** @typedef {import("./shapes.js").Table} Table */
/** @typedef {"open" | "table" | "text" | "move" | "travel"} Kind */
/** @typedef {{kind: Kind, run: () => Promise<() => void>}} Job It changes nothing itself, since it may be called off or tried again. */

const FIRST_PAUSE_MS = 1000;
const LONGEST_PAUSE_MS = 8000;
const MOST_KNOWN = 40;

/** @type {Map<string, Played>} So that Undo and Redo need no server. */
const known = new Map();

/** @param {object} body */
async function play(body) {
  /** @type {Played} */
  const played = await post(`/api/scenarios/play?lang=${language}`, body);
  known.delete(played.text);
  known.set(played.text, played);
  if (known.size > MOST_KNOWN) known.delete([...known.keys()][0]);
  return played;
}

/** @param {string} text */
const run = async (text) => known.get(text) ?? play({ text });

export class Bench {
  constructor() {
    this.id = randomHex(8);
    /** @type {Played | null} */
    this.played = null;
    /** @type {Ruling | null} The one that it began as. */
    this.origin = null;
    /** @type {string[]} */
    this.past = [];
    /** @type {string[]} */
    this.future = [];
    /** @type {{text: string, accepted: boolean} | null} Only its author drops what is not accepted. */
    this.typed = null;
    /** @type {{table: Table, accepted: boolean} | null} */
    this.laid = null;
    /** @type {Partial<Record<Kind, string>>} */
    this.refusals = {};
    /** @type {Job[]} The first is under way. */
    this.queue = [];
    /** @type {{reason: string, timer: number, pause: number} | null} The first has failed, and will be tried again. */
    this.stalled = null;
    /** @type {Kind | null} */
    this.lastChange = null;
    this.wasTyping = false;
    this.onChange = () => {};
  }

  get text() {
    return this.played?.text ?? "";
  }

  /** A ruling's answer is about its own text. */
  get ruling() {
    return this.origin?.text === this.text ? this.origin : null;
  }

  get busy() {
    return this.queue.length > 0;
  }

  get opening() {
    return this.awaits("open");
  }

  get canUndo() {
    return this.past.length > 0 || Boolean(this.played?.steps.length) || this.laid?.accepted === false;
  }

  /** @param {Kind} kind */
  awaits(kind) {
    return this.queue.some((job) => job.kind === kind);
  }

  /** @param {() => Promise<{text: string, ruling?: Ruling}>} find */
  open(find) {
    this.enqueue("open", async () => {
      const { text, ruling = null } = await find();
      const outcome = text.trim() ? await run(text).catch(unlessRefused) : null;
      return () => {
        this.origin = ruling;
        if (typeof outcome === "string") [this.typed, this.refusals.text] = [{ text, accepted: false }, outcome];
        else this.played = outcome;
        this.resume();
        if (this.typed) this.keep();
      };
    });
    return this;
  }

  /** Takes up what was left unfinished on this text. */
  resume() {
    const { text, typed: own } = this;
    const work = recentWorks().find((each) => each.text === text && (!own || each.typed === own.text));
    if (!work) return;
    [this.id, this.future] = [work.id, work.future];
    if (work.typed !== null) this.typed = { text: work.typed, accepted: false };
    if (work.table) this.lay(work.table);
  }

  /**
   * @param {Table} table
   * @param {boolean} [isTyping]
   */
  lay(table, isTyping = false) {
    this.laid = { table, accepted: false };
    this.keep();
    this.enqueue("table", async () => {
      const { laid } = this;
      if (!laid || laid.accepted) return () => {};
      const played = await play({ text: this.text, table: laid.table });
      return () => {
        laid.accepted = true;
        this.advance("table", played, isTyping);
      };
    });
  }

  /** @param {string | null} text Null goes back to the scenario's own. */
  type(text) {
    this.typed = text === null ? null : { text, accepted: false };
    if (!text?.trim()) delete this.refusals.text;
    this.keep();
    this.onChange();
  }

  runTyped() {
    this.enqueue("text", async () => {
      const { typed } = this;
      if (!typed || typed.accepted || !typed.text.trim()) return () => {};
      const played = await run(typed.text);
      return () => {
        typed.accepted = true;
        this.advance("text", played, true);
      };
    });
  }

  /** @param {{answers: import("./shapes.js").Answer[]} | {ahead: true} | {keep: number}} move */
  move(move) {
    // An answer is meant for the table on the screen, which is about to change.
    if (this.busy && !("keep" in move)) return;
    this.enqueue("move", async () => {
      const played = await play({ text: this.text, ...move });
      return () => this.advance("move", played);
    });
  }

  undo() {
    this.enqueue("travel", async () => {
      if (this.laid?.accepted === false) return () => this.unlay();
      const [before] = this.past.slice(-1);
      const steps = this.played?.steps.length ?? 0;
      if (before === undefined && !steps) return () => {};
      const played = await (before === undefined ? play({ text: this.text, keep: steps - 1 }) : run(before));
      return () => {
        this.past.pop();
        this.future.push(this.text);
        this.show("travel", played);
      };
    });
  }

  redo() {
    this.enqueue("travel", async () => {
      if (!this.future.length) return () => {};
      const played = await run(this.future[this.future.length - 1]);
      return () => {
        this.future.pop();
        this.past.push(this.text);
        this.show("travel", played);
      };
    });
  }

  unlay() {
    this.laid = null;
    delete this.refusals.table;
    this.keep();
    this.onChange();
  }

  /**
   * @param {Kind} kind
   * @param {Played} played
   * @param {boolean} [isTyping] One spell of it is one thing to undo.
   */
  advance(kind, played, isTyping = false) {
    if (played.text !== this.text) {
      if (this.played && !(isTyping && this.wasTyping && kind === this.lastChange)) this.past.push(this.text);
      [this.future, this.wasTyping] = [[], isTyping];
      this.show(kind, played);
    }
    this.keep();
  }

  /**
   * @param {Kind} kind
   * @param {Played} played
   */
  show(kind, played) {
    [this.played, this.lastChange] = [played, kind];
    if (kind !== "text" && this.typed?.accepted) this.typed = null;
    if (kind !== "table" && this.laid?.accepted) this.laid = null;
    this.keep();
  }

  keep() {
    const { id, text, typed, laid } = this;
    keepWork({
      id,
      text,
      title: this.played?.title ?? "",
      typed: typed && !typed.accepted ? typed.text : null,
      table: laid && !laid.accepted ? laid.table : null,
      future: this.future.slice(0, 1),
    });
  }

  /**
   * @param {Kind} kind
   * @param {Job["run"]} run
   */
  enqueue(kind, run) {
    if (this.queue.push({ kind, run }) === 1) this.work();
    this.onChange();
  }

  async work() {
    const [job] = this.queue;
    if (!job) return;
    const outcome = await job.run().catch((error) => ({ error }));
    if (job !== this.queue[0]) return;
    if ("error" in outcome && outcome.error instanceof ApiError && outcome.error.mayPass) {
      const pause = this.stalled ? Math.min(2 * this.stalled.pause, LONGEST_PAUSE_MS) : FIRST_PAUSE_MS;
      this.stalled = { reason: outcome.error.message, pause, timer: setTimeout(() => this.retry(), pause) };
    } else {
      // What is wrong with a draft stays so, whatever else is done.
      const { text, table } = this.refusals;
      this.refusals = { text, table, [job.kind]: "error" in outcome ? messageOf(outcome.error) : undefined };
      if (!("error" in outcome)) outcome();
      this.stalled = null;
      this.queue.shift();
      this.work();
    }
    this.onChange();
  }

  retry() {
    if (!this.stalled?.timer) return;
    clearTimeout(this.stalled.timer);
    this.stalled.timer = 0;
    this.work();
  }

  /** Gives up what has not got through. Drafts stay. */
  callOff() {
    clearTimeout(this.stalled?.timer);
    [this.queue, this.stalled] = [[], null];
    this.onChange();
  }
}

/** @param {unknown} error A text that the server cannot read is still opened, to be mended. */
function unlessRefused(error) {
  if (error instanceof ApiError && [413, 422].includes(error.status)) return error.message;
  throw error;
}
