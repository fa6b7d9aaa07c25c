// The sounds, each made of a few short tones.

import { preferences } from "./preferences.js";

/** @typedef {{ hertz: number, at?: number, fade: number, wave?: OscillatorType, volume?: number }} Tone Times are in seconds. */

/** @type {(...pitches: number[]) => Tone[]} */
const tune = (...pitches) =>
  pitches.map((hertz, index) => ({ hertz, at: 0.12 * index, fade: 0.09, wave: "sine", volume: 0.16 }));

/** @satisfies {Record<string, Tone[]>} */
const SOUNDS = {
  move: [{ hertz: 190, fade: 0.018 }],
  capture: [
    { hertz: 420, fade: 0.008, wave: "square", volume: 0.1 },
    { hertz: 140, at: 0.045, fade: 0.028, volume: 0.4 },
  ],
  check: [
    { hertz: 190, fade: 0.018 },
    { hertz: 880, at: 0.05, fade: 0.06, wave: "sine", volume: 0.14 },
  ],
  roll: [950, 720, 860, 640].map((hertz, index) => ({ hertz, at: 0.1 + 0.06 * index, fade: 0.005, volume: 0.12 })),
  notify: tune(659, 880),
  low: tune(988, 988, 988),
  win: tune(523, 659, 784, 1047),
  loss: tune(392, 330, 262),
  draw: tune(440, 440),
};

/** @typedef {keyof typeof SOUNDS} SoundName */

/** @type {AudioContext | undefined} */
let audio;

// Safari lets sound start only during a tap.
addEventListener("pointerup", () => audio?.state !== "running" && audio?.resume().catch(() => {}));

/** @type {(name: SoundName) => void} */
export function sound(name) {
  if (!preferences.hasSound || !navigator.userActivation?.hasBeenActive) return;
  audio ??= new AudioContext();
  for (const { hertz, at = 0, fade, wave = "triangle", volume = 0.3 } of /** @type {Tone[]} */ (SOUNDS[name])) {
    const start = audio.currentTime + at;
    const tone = new OscillatorNode(audio, { type: wave, frequency: hertz });
    const loudness = new GainNode(audio, { gain: volume });
    loudness.gain.setTargetAtTime(0, start, fade);
    tone.connect(loudness).connect(audio.destination);
    tone.start(start);
    tone.stop(start + 7 * fade);
  }
}
