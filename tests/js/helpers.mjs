import assert from 'node:assert/strict';
import fc from 'fast-check';

/** Runs a fast-check property with a fixed seed. TEST_SEED and TEST_RUNS explore further. */
export function check(arbitraries, predicate, numRuns = 300) {
  const settings = { seed: Number(process.env.TEST_SEED ?? 1), numRuns: Number(process.env.TEST_RUNS ?? numRuns) };
  fc.assert(
    fc.property(...arbitraries, (...values) => void predicate(...values)),
    settings,
  );
}

export function near(actual, expected, tolerance = 1e-5) {
  const close = actual === expected || Math.abs(actual - expected) <= tolerance * Math.max(1, Math.abs(expected));
  assert.ok(close, `${actual} is not ${expected}`);
}

export const fails = (call, code, message = /./) => assert.throws(call, { name: 'BeamkitError', code, message });

export const tokensOf = (results) => results.map(({ tokens }) => tokens);
export const sum = (numbers) => numbers.reduce((total, number) => total + number, 0);
export const range = (length) => Array.from({ length }, (_, i) => i);
export const contains = (tokens, phrase) => `,${tokens},`.includes(`,${phrase},`);

export const everySequence = (length, size) =>
  range(size ** length).map((code) => range(length).map((place) => Math.floor(code / size ** place) % size));

export function referenceLogSoftmax(values) {
  const best = Math.max(...values);
  if (best === -Infinity) return [...values];
  const logSum = Math.log(sum(Array.from(values, (value) => Math.exp(value - best))));
  return Array.from(values, (value) => value - best - logSum);
}

/** A scorer that gives every beam the same row. */
export const always = (row) => (beams) => range(beams.count).map(() => row);

export const LETTERS = ['', ' ', ..."abcdefghijklmnopqrstuvwxyz,'"];

/** CTC frames: each entry is a certain label, or the probabilities of some labels. */
export const framesOf = (labels, entries) =>
  entries.map((entry) =>
    labels.map((label) => (typeof entry === 'string' ? Number(entry === label) : (entry[label] ?? 0))),
  );

/** Frames that spell a text beyond doubt. */
export const spelled = (labels, text) =>
  framesOf(
    labels,
    [...text].flatMap((character) => [character, '']),
  );
