// Synthetic scores shaped like real models' output.
import { gaussian, seededRandom } from './random.mjs';

/** Logits like a language model's: a Gaussian bulk (deviation 2), and eight tokens from 10 to 18 above its mean. */
export function likelyLogits(rows, vocabSize, seed = 1) {
  const random = seededRandom(seed);
  const data = new Float32Array(rows * vocabSize).map(() => 2 * gaussian(random));
  for (let row = 0; row < rows; row++) {
    for (let i = 0; i < 8; i++) data[row * vocabSize + Math.floor(random() * vocabSize)] = 10 + 8 * random();
  }
  return data;
}

/** Rows of probabilities. With a `skew` of 1 they are nearly flat; a higher one favours a few tokens. */
export function randomProbs(rows, vocabSize, skew = 8, seed = 1) {
  const random = seededRandom(seed);
  const data = new Float32Array(rows * vocabSize).map(() => random() ** skew + 1e-9);
  for (let start = 0; start < data.length; start += vocabSize) {
    const row = data.subarray(start, start + vocabSize);
    const total = row.reduce((sum, value) => sum + value);
    row.set(row.map((value) => value / total));
  }
  return data;
}

/** A scorer that cycles through prepared steps of [beams, vocabSize] scores, so that the model costs nothing. */
export const replaying =
  (steps, vocabSize) =>
  ({ step, count }) =>
    steps[step % steps.length].subarray(0, count * vocabSize);

/** A function that copies flat scores once, row by row: the least that reading them can cost. */
export function copier(data, vocabSize) {
  const row = new Float32Array(vocabSize);
  return () => {
    for (let start = 0; start < data.length; start += vocabSize) row.set(data.subarray(start, start + vocabSize));
  };
}
