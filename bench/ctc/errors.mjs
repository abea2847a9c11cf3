// Word error rates, and the searches for settings that go by them.

/** Pruning may cost this many points of word error rate: two words in a thousand. */
const TOLERANCE = 0.2;

const wordsOf = (text) => text.split(' ').filter(Boolean);

function editDistance(truth, guess) {
  let above = Array.from({ length: guess.length + 1 }, (_, index) => index);
  for (const word of truth) {
    const row = [above[0] + 1];
    for (const [at, other] of guess.entries()) {
      row.push(Math.min(above[at] + (word === other ? 0 : 1), above[at + 1] + 1, row[at] + 1));
    }
    above = row;
  }
  return above.at(-1);
}

export const wordCount = (samples) => samples.reduce((sum, { text }) => sum + wordsOf(text).length, 0);

/** In percent. Case and punctuation count. */
export function wordErrorRate(samples, guesses) {
  const edits = samples.reduce((sum, { text }, at) => sum + editDistance(wordsOf(text), wordsOf(guesses[at])), 0);
  return (100 * edits) / wordCount(samples);
}

export const percent = (rate) => `${rate.toFixed(1)}%`;

/** Coordinate descent from the middle of `choices`, until no change of a step or two helps. */
export async function tuneSettings(fixed, choices, errorRate) {
  const middle = Object.entries(choices).map(([key, values]) => [key, values[values.length >> 1]]);
  let best = { ...fixed, ...Object.fromEntries(middle) };
  let lowest = await errorRate(best);
  for (let before = Infinity; lowest < before; ) {
    before = lowest;
    for (const [key, values] of Object.entries(choices)) {
      const at = values.indexOf(best[key]);
      for (const value of values.slice(Math.max(0, at - 2), at + 3)) {
        const rate = await errorRate({ ...best, [key]: value });
        if (rate < lowest) [best, lowest] = [{ ...best, [key]: value }, rate];
      }
    }
  }
  return best;
}

const loosest = (pruning) => Object.fromEntries(Object.entries(pruning).map(([key, all]) => [key, all.at(-1)]));

/** Tightens each kind of pruning in turn, as far as it keeps the `target` rate or, if that is lower, the loosest's. */
export async function tightestPruning(fixed, pruning, errorRate, target) {
  const settings = { ...fixed, ...loosest(pruning) };
  const allowed = Math.max(target, await errorRate(settings)) + TOLERANCE;
  for (const [key, values] of Object.entries(pruning)) {
    for (const value of values) {
      settings[key] = value;
      if ((await errorRate(settings)) <= allowed) break;
    }
  }
  return settings;
}
