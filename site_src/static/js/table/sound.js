// The sounds of a wooden box, made on the spot, with a buzz to match.
import { preferences } from "../store/preferences.js";
import { BOUNCES, TUMBLE_MS } from "../ui/box.js";

/** @typedef {{at: number, pitch: number, ring: number, loudness: number}} Knock Seconds and hertz. */

/** @type {(at: number, pitch: number, ring: number, loudness: number) => Knock} */
const knock = (at, pitch, ring, loudness) => ({ at, pitch, ring, loudness });
/** @type {(usual: number) => number} No two knocks are quite alike. */
const about = (usual) => usual * (0.88 + Math.random() * 0.24);

/** The dice click together as they leave the hand, and then each bounces more and more softly. */
function rattle() {
  const inTheHand = [0, 0.035, 0.08].map((at) => knock(at, about(2300), 0.02, 0.3));
  const onTheTray = [1, 1.1].flatMap((lateness) =>
    BOUNCES.map((share, bounce) =>
      knock((share * TUMBLE_MS * lateness) / 1000, about(980), 0.05, 0.9 / (bounce + 1)),
    ),
  );
  return [...inTheHand, ...onTheTray];
}

/** @type {(pitches: number[]) => Knock[]} A run on a xylophone. */
const tune = (pitches) => pitches.map((pitch, index) => knock(0.11 * index, pitch, 0.45, 0.55));

const SOUNDS = {
  tile: () => [knock(0, about(620), 0.07, 0.9), knock(0.045, about(760), 0.03, 0.25)],
  roll: rattle,
  dead: () => [knock(0.05, 210, 0.14, 0.9), knock(0.23, 160, 0.2, 0.9)],
  won: () => tune([587, 784]),
  shut: () => tune([523, 659, 784, 1047, 1319]),
};
/** @typedef {keyof typeof SOUNDS} SoundName */

/** @type {Record<SoundName, number[]>} Milliseconds on and off. */
const BUZZES = {
  tile: [8],
  roll: [0, 170, 12, 150, 8],
  dead: [30],
  won: [15, 90, 15],
  shut: [15, 90, 15, 90, 40],
};

/** @type {AudioContext | undefined} */
let audio;
/** @type {GainNode | undefined} What the sound now playing goes through. */
let playing;

/**
 * A new sound cuts the last one short, so dice that are landed early stop rattling.
 * @param {SoundName} name
 */
export function playSound(name) {
  if (!preferences.sound) return;
  // A browser may close the context while the page is in the background.
  if (!audio || audio.state === "closed") audio = new AudioContext();
  audio.resume().catch(() => {});
  playing?.disconnect();
  playing = new GainNode(audio, { gain: 0.5 });
  playing.connect(audio.destination);
  for (const each of SOUNDS[name]()) strike(playing, each);
  navigator.vibrate?.(BUZZES[name]);
}

/** The overtones of a wooden bar, as multiples of its pitch. The higher ones die away sooner. */
const OVERTONES = [1, 2.76, 5.4];

/**
 * A knock is the click of the blow, which is noise, and the wood's own brief ring.
 * @param {GainNode} output
 * @param {Knock} knock
 */
function strike(output, { at, pitch, ring, loudness }) {
  const { context } = output;
  const start = context.currentTime + at;
  /** @type {(source: AudioScheduledSourceNode, level: number, length: number) => void} */
  const sound = (source, level, length) => {
    const fading = new GainNode(context);
    fading.gain.setValueAtTime(level, start).exponentialRampToValueAtTime(0.001, start + length);
    source.connect(fading).connect(output);
    source.start(start);
    source.stop(start + length);
  };
  const buffer = context.createBuffer(1, 1024, context.sampleRate);
  buffer.copyToChannel(
    Float32Array.from({ length: buffer.length }, () => Math.random() * 2 - 1),
    0,
  );
  sound(new AudioBufferSourceNode(context, { buffer }), loudness * 0.5, 0.018);
  OVERTONES.forEach((multiple, index) => {
    const tone = new OscillatorNode(context, { frequency: pitch * multiple });
    sound(tone, (loudness * 0.6) / (index + 1), ring / (index + 1));
  });
}
