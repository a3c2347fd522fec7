// A chime when the table waits for the player. It is off until they ask for it.
import { recall, remember } from "../lib/storage.js";

/** Two plucked notes a fifth apart: pitch in hertz, and start in seconds. */
const NOTES = [
  [587.3, 0],
  [880, 0.13],
];

/** @type {AudioContext | null} */
let audio = null;

export function soundIsOn() {
  return recall("sound", /** @type {boolean} */ (false));
}

/** Browsers let a page make sound only once it has been touched. */
function unlock() {
  if (!soundIsOn()) return;
  audio ??= new AudioContext();
  if (audio.state !== "running") audio.resume();
}
document.addEventListener("click", unlock);
document.addEventListener("keydown", unlock);

/** @param {boolean} on */
export function setSound(on) {
  remember("sound", on || null);
  unlock();
  chime();
}

export function chime() {
  if (!audio || !soundIsOn()) return;
  for (const [pitch, delay] of NOTES) {
    const start = audio.currentTime + delay;
    const [string, volume] = [audio.createOscillator(), audio.createGain()];
    string.type = "triangle";
    string.frequency.value = pitch;
    volume.gain.setValueAtTime(0.22, start);
    volume.gain.exponentialRampToValueAtTime(0.001, start + 0.9);
    string.connect(volume).connect(audio.destination);
    string.start(start);
    string.stop(start + 0.9);
  }
}
