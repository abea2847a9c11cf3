// Mostly valid and sometimes absurd arguments, for the arbitrary-input tests.
import assert from 'node:assert/strict';
import { BeamkitError } from 'beamkit';
import fc from 'fast-check';
import { check } from './helpers.mjs';

const LEAST_SUCCESS_RATE = 0.1;
export const WIDTH = 4;
export const extreme = fc.constantFrom(
  0,
  -0,
  1,
  -1,
  0.5,
  1e-45,
  3e38,
  -3e38,
  1e9,
  1e308,
  -1e308,
  2 ** 31,
  2 ** 32,
  NaN,
  Infinity,
  -Infinity,
);
export const junk = fc.oneof(
  extreme,
  fc.anything({ withBigInt: true, withTypedArray: true, withSparseArray: true, withNullPrototype: true, maxDepth: 2 }),
);
/** Mostly valid, so that calls get past the checks and into the search. */
export const mostly = (valid, weight = 25) => fc.oneof({ weight, arbitrary: valid }, { weight: 1, arbitrary: junk });
export const optionsOf = (shape) =>
  mostly(
    fc.record(Object.fromEntries(Object.entries(shape).map(([key, valid]) => [key, mostly(valid)])), {
      requiredKeys: [],
    }),
  );

const value = mostly(fc.oneof(fc.float({ min: 0, max: 1, noNaN: true }), fc.constantFrom(0, 0.5, 1)), 60);
export const row = mostly(fc.array(value, { minLength: WIDTH, maxLength: WIDTH }), 60);
export const rows = fc.array(row, { maxLength: 7 });
export const flat = fc.array(fc.oneof(extreme, fc.float()), { minLength: 2 * WIDTH, maxLength: 2 * WIDTH });
const tensor = fc.record({ data: flat.map((list) => Float32Array.from(list)), dims: mostly(fc.constant([2, WIDTH])) });
export const scores = mostly(fc.oneof(rows, rows, tensor));
export const input = fc.constantFrom('probs', 'logProbs', 'logits', 'scores', 'logits', 'scores');
export const count = fc.integer({ min: 1, max: 6 });
export const amount = fc.oneof(fc.double({ min: 0, max: 4, noNaN: true }), fc.constantFrom(1e-9, 30, 1e9));
export const share = fc.oneof(fc.double({ min: 0.01, max: 1, noNaN: true }), fc.constantFrom(0, 1e-9, 1));
export const tokens = fc.array(mostly(fc.nat(WIDTH - 1), 60), { minLength: 1, maxLength: 2 });
export const phrases = fc.array(tokens, { maxLength: 3 });
export const text = fc.string({ unit: fc.constantFrom('a', 'a', 'b', ' ', '中', '\ud800', '\0'), maxLength: 4 });
export const word = fc.constantFrom('a', 'b', 'ab', 'a b', 'ba');
const hotword = fc.oneof(word, word, text, fc.record({ text: mostly(word), weight: mostly(amount) }));
export const hotwords = fc.array(mostly(hotword), { maxLength: 2 });

/**
 * Like `check`, but the predicate's first argument is `survives(name, call, validate)`, which allows only a valid
 * result or a BeamkitError. Refusing everything would pass that, so each named call must also succeed often enough.
 */
export function checkCalls(arbitraries, predicate, numRuns) {
  const tallies = {};
  function survives(name, call, validate = () => {}) {
    tallies[name] ??= { calls: 0, successes: 0 };
    tallies[name].calls++;
    const result = resultOrRefusal(call);
    if (result === undefined) return undefined;
    tallies[name].successes++;
    validate(result);
    return result;
  }
  check(arbitraries, (...values) => predicate(survives, ...values), numRuns);
  for (const [name, { calls, successes }] of Object.entries(tallies)) {
    assert.ok(successes >= LEAST_SUCCESS_RATE * calls, `${name} succeeded only ${successes} times in ${calls}`);
  }
}

/** What the call returns, or undefined if it throws a BeamkitError. */
export function resultOrRefusal(call) {
  try {
    return call();
  } catch (error) {
    if (error instanceof BeamkitError) return undefined;
    throw error;
  }
}

export function validHypotheses(results) {
  assert.ok(results.length > 0);
  for (const { score, logProb, tokens } of results) {
    assert.ok(Number.isFinite(score) && !Number.isNaN(logProb));
    assert.ok(tokens.every((token) => Number.isInteger(token) && token >= 0));
  }
}
