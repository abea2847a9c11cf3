import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';

export const sample = (name) => readFileSync(new URL(`../data/lm/${name}`, import.meta.url));

/** Compares natural logs with the base-10 logs that ARPA files and KenLM use. */
export function assertLog10(scores, log10, tolerance = 2e-5) {
  assert.equal(scores.length, log10.length);
  for (const [i, score] of scores.entries()) {
    const expected = log10[i] * Math.LN10;
    assert.ok(score === expected || Math.abs(score - expected) <= tolerance, `word ${i}: ${score}, not ${expected}`);
  }
}

export const failure = (code, message) => ({ name: 'BeamkitError', code, message });
export const invalidModel = (message) => failure('invalid-model', message);

export async function* inChunks(data, size) {
  for (let at = 0; at < data.length; at += size) yield data.slice(at, at + size);
}
