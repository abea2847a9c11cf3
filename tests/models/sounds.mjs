// Sounds at 16 kHz that are not speech, on which Whisper tends to repeat itself.
import { readClip } from './support.mjs';

const RATE = 16000;
const sound = (seconds, at) => Float32Array.from({ length: seconds * RATE }, (_, i) => at(i / RATE));
const sine = (hertz, time) => Math.sin(2 * Math.PI * hertz * time);

function randomFrom(seed) {
  let state = seed;
  return () => {
    state = (state * 48271) % 2147483647;
    return state / 2 ** 30 - 1;
  };
}

const pluck = (time) =>
  [1, 2, 3, 4, 5, 6].reduce((sum, n) => sum + (sine(131 * n, time) * Math.exp(-3 * n * time)) / (3 * n), 0);

export const NOT_SPEECH = {
  'a plucked string': () => sound(10, (time) => pluck(time % 0.5)),
  beeps: () => sound(10, (time) => (time % 0.5 < 0.2 ? 0.5 * sine(1000, time) : 0)),
  'a siren': () => sound(10, (time) => 0.5 * Math.sin(2 * Math.PI * 700 * time + 200 * sine(1, time))),
  noise: () => sound(10, randomFrom(1)),
  'reversed speech': () => readClip('librivox/sense_and_sensibility_01_austen_64kb-0870.wav').reverse(),
};
