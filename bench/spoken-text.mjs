// Made-up recordings shaped like wav2vec2's output, in which the frames of every word are known.
import { seededRandom } from './random.mjs';

export const LABELS = ['', ' ', ...'etaoinshrdlcumwfgypbvkjxqz'];

/** Words from a vocabulary of 2,000, of which a few are as frequent as in real text. */
export function randomWords(count, seed) {
  const spelling = seededRandom(99);
  const letter = () => LABELS[2 + Math.floor(26 * spelling() ** 2)];
  const vocabulary = Array.from({ length: 2000 }, (_, rank) =>
    Array.from({ length: 2 + Math.log(1 + rank) * spelling() }, letter).join(''),
  );
  const random = seededRandom(seed);
  return Array.from({ length: count }, () => vocabulary[Math.floor(2000 ** random())]);
}

/**
 * Probabilities for a list of words, `{ silence: frames }` and `{ music: frames }`, and the frames of each entry.
 * `misheard` is the share of letters that lose to another.
 */
export function recordingOf(entries, { misheard = 0.04 } = {}) {
  const random = seededRandom(7);
  const anyLetter = () => 2 + Math.floor(26 * random());
  const frames = [];
  const pause = (count) => {
    for (let i = 0; i < count; i++) frames.push([0, 0]);
  };
  const spans = entries.map((entry) => {
    const start = frames.length;
    pause(entry.silence ?? 0);
    for (let i = 0; i < (entry.music ?? 0); i++) frames.push([random() < 0.1 ? anyLetter() : 0, 0]);
    for (const letter of typeof entry === 'string' ? entry : '') {
      const column = LABELS.indexOf(letter);
      frames.push([random() < misheard ? anyLetter() : column, column]);
      pause(1 + Math.floor(3 * random()));
    }
    const end = frames.length;
    frames.push([1, 1]);
    pause(2);
    return { start, end };
  });
  const data = new Float32Array(frames.length * LABELS.length).fill(1e-4);
  for (const [frame, [best, second]] of frames.entries()) {
    data[frame * LABELS.length + best] += 0.9;
    data[frame * LABELS.length + second] += 0.097;
  }
  return { data, spans };
}
