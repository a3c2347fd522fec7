// When the table makes a sound, and the switch that mutes it.
import { t } from "../lib/i18n.js";
import { fetchAll, listMedia } from "../lib/media.js";
import { recall, remember } from "../lib/storage.js";
import { html, useEffect, useLayoutEffect, useState } from "../lib/view.js";
import { Icon } from "../lib/widgets.js";

const QUIET_AFTER_ANSWER_MS = 4000;
/** Playback that is hurrying to catch up would only rattle. */
const SHORTEST_DWELL_MS = 200;

/** @type {AudioContext | null} */
let audio = null;
/** @type {Map<string, Blob>} They are decoded as they are played, since decoded sound is ten times the size. */
const recordings = new Map();
/** @type {Set<AudioBufferSourceNode>} */
const sounding = new Set();
/** Fetches the table's recordings, once. */
let gather = () => {};

const loadSynth = () => import("./synth.js").catch(() => null);

export function soundIsOn() {
  return recall("sound", /** @type {boolean} */ (true));
}

/** Browsers let a page make sound only once it has been touched. A locked-down iPhone never does. */
async function unlock() {
  if (!soundIsOn() || !window.AudioContext) return;
  audio ??= new AudioContext();
  loadSynth();
  // It is refused while a call or another app holds the speaker.
  if (audio.state !== "running") await audio.resume().catch(() => {});
}
document.addEventListener("click", unlock);
document.addEventListener("keydown", unlock);

/**
 * @param {import("./synth.js").SoundName | undefined} name
 * @param {(string | undefined)[]} [voices] Cards and skills whose recordings go before it.
 */
async function play(name, voices = []) {
  // A context that is not running would save its sounds up, and play them all at once.
  if (!soundIsOn() || audio?.state !== "running") return;
  const context = audio;
  for (const file of [...voices, name].flatMap((id) => recordings.get(id ?? "") ?? [])) {
    // Not every browser reads every format.
    const buffer = await file.arrayBuffer().then((bytes) => context.decodeAudioData(bytes)).catch(() => null);
    if (!soundIsOn()) return;
    if (!buffer) continue;
    const source = new AudioBufferSourceNode(context, { buffer });
    source.connect(context.destination);
    source.onended = () => sounding.delete(source);
    sounding.add(source);
    return source.start();
  }
  if (name) (await loadSynth())?.synthesise(context, name);
}

/**
 * Sounds each event that playback dwells on, which it does not while skipping or hidden, and chimes
 * at the viewer's move.
 * @param {import("./session.js").Session} session
 */
export function useSounds(session) {
  const { playback, page, match } = session;
  useEffect(() => {
    gather = async () => {
      gather = () => {};
      await fetchAll((await listMedia(match.game, match.id)).sounds, (id, file) => recordings.set(id, file));
    };
    if (soundIsOn()) gather();
  }, []);
  useLayoutEffect(() => {
    const event = playback.events[playback.shown - 1];
    if (playback.timer && playback.dwellOn(event) >= SHORTEST_DWELL_MS) play(page.soundOf(event), page.voicesOf?.(event));
  }, [playback.seq]);
  useEffect(() => {
    // The next step of one's own turn needs no calling.
    if (playback.prompt && Date.now() - session.answeredAt > QUIET_AFTER_ANSWER_MS) play("chime");
  }, [playback.prompt?.id]);
}

export function MuteButton() {
  const [, redraw] = useState({});
  const on = soundIsOn();
  const toggle = () => {
    remember("sound", !on);
    redraw({});
    if (on) sounding.forEach((source) => source.stop());
    else gather();
    unlock().then(() => play("chime"));
  };
  return html`
    <button type="button" class="button quiet square mute" onClick=${toggle}>
      <${Icon} name=${on ? "sound" : "silence"} />
      <span class="caption">${t(on ? "table.mute" : "table.unmute")}</span>
    </button>`;
}
