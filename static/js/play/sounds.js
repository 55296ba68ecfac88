// Every sound is synthesised, so there is nothing to download.
import { preferences } from "./preferences.js";

/** @type {AudioContext | null} */
let audio = null;

// Browsers let sound start only from a gesture, and iOS takes it away again after a call or a locked screen.
for (const gesture of ["click", "keydown"]) {
  addEventListener(
    gesture,
    () => {
      if (!preferences.sound || !window.AudioContext) return;
      audio ??= new AudioContext();
      if (audio.state !== "running") audio.resume().catch(() => (audio = null));
    },
    { capture: true },
  );
}

/**
 * @param {AudioContext} context
 * @param {number} at
 * @param {number} length
 * @param {number} volume
 */
function fading(context, at, length, volume) {
  const gain = context.createGain();
  gain.gain.setValueAtTime(0.0001, context.currentTime + at);
  gain.gain.exponentialRampToValueAtTime(volume, context.currentTime + at + 0.005);
  gain.gain.exponentialRampToValueAtTime(0.0001, context.currentTime + at + length);
  gain.connect(context.destination);
  return gain;
}

/** @typedef {[kind: "tone" | "hiss", hertz: number, at: number, length: number, volume: number]} Note */

/** @satisfies {Record<string, Note[]>} */
const SOUNDS = {
  turn: [
    ["tone", 660, 0, 0.3, 0.2],
    ["tone", 990, 0.12, 0.5, 0.18],
  ],
  hurry: [
    ["tone", 880, 0, 0.12, 0.2],
    ["tone", 880, 0.18, 0.12, 0.2],
    ["tone", 880, 0.36, 0.12, 0.2],
  ],
  alarm: [
    ["tone", 740, 0, 0.35, 0.35],
    ["tone", 520, 0.3, 0.35, 0.35],
    ["tone", 740, 0.6, 0.35, 0.35],
    ["tone", 520, 0.9, 0.5, 0.35],
  ],
  win: [
    ["tone", 523, 0.2, 0.3, 0.12],
    ["tone", 659, 0.3, 0.3, 0.12],
    ["tone", 784, 0.4, 0.6, 0.12],
  ],
  check: [
    ["tone", 170, 0, 0.08, 0.4],
    ["tone", 150, 0.12, 0.08, 0.35],
  ],
  chips: [
    ["hiss", 5200, 0, 0.04, 0.4],
    ["hiss", 4300, 0.05, 0.04, 0.3],
    ["hiss", 6000, 0.09, 0.05, 0.25],
  ],
  card: [["hiss", 2200, 0, 0.09, 0.25]],
  fold: [["hiss", 1000, 0, 0.18, 0.15]],
  chat: [["tone", 1200, 0, 0.12, 0.06]],
};

/** @typedef {keyof typeof SOUNDS} Sound */

/** @param {Sound} sound */
export function play(sound) {
  if (!preferences.sound || audio?.state !== "running") return;
  for (const [kind, frequency, at, length, volume] of SOUNDS[sound]) {
    const output = fading(audio, at, length, volume);
    const source = kind === "tone" ? new OscillatorNode(audio, { frequency }) : noise(audio, length);
    source.connect(new BiquadFilterNode(audio, { type: "bandpass", frequency, Q: 2 })).connect(output);
    source.start(audio.currentTime + at);
    source.stop(audio.currentTime + at + length);
  }
}

/**
 * @param {AudioContext} context
 * @param {number} length
 */
function noise(context, length) {
  const buffer = context.createBuffer(1, Math.ceil(context.sampleRate * length), context.sampleRate);
  buffer.copyToChannel(
    Float32Array.from({ length: buffer.length }, () => Math.random() * 2 - 1),
    0,
  );
  return new AudioBufferSourceNode(context, { buffer });
}
