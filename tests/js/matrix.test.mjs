import assert from 'node:assert/strict';
import test from 'node:test';
import { beamSearch, exactSearch, greedySearch, logSoftmax, splitBatch } from 'beamkit';
import fc from 'fast-check';
import { seededRandom } from '../../bench/random.mjs';
import { plainBeamSearch, plainViterbi } from '../../web/src/speed/plain-js.mjs';
import { check, everySequence, fails, near, range, referenceLogSoftmax, sum, tokensOf } from './helpers.mjs';

const randomValues = (length, random) => Float32Array.from({ length }, () => random() ** 4);

test('beam search equals a plain one under every selection', () => {
  const sizes = [fc.integer({ min: 1, max: 12 }), fc.integer({ min: 1, max: 700 }), fc.integer({ min: 1, max: 50 })];
  check(
    [fc.nat(), ...sizes],
    (seed, steps, vocabSize, beamWidth) => {
      const data = randomValues(steps * vocabSize, seededRandom(seed));
      const expected = plainBeamSearch(data, vocabSize, beamWidth);
      const results = beamSearch(data, { vocabSize, beamWidth });
      assert.equal(results.length, expected.length);
      for (const [i, { score, tokens }] of results.entries()) {
        near(score, expected[i].score, 1e-12);
        near(score, sum(tokens.map((token, step) => Math.log(data[step * vocabSize + token]))), 1e-12);
      }
      for (const selection of ['heap', 'partition', 'sort']) {
        assert.deepEqual(beamSearch(data, { vocabSize, beamWidth, selection }), results);
      }
    },
    60,
  );
});

test('exact search equals Viterbi on long inputs, and brute force on short ones', () => {
  check(
    [fc.nat(), fc.integer({ min: 2, max: 70 })],
    (seed, vocabSize) => {
      const random = seededRandom(seed);
      const data = randomValues(200 * vocabSize, random);
      const transitions = randomValues(vocabSize ** 2, random).map((p) => (p < 1e-4 ? -Infinity : Math.log(p)));
      transitions[0] = 0;
      const [best] = exactSearch(data, { vocabSize, transitions });
      assert.deepEqual(best.tokens, plainViterbi(data, vocabSize, transitions).tokens);
    },
    30,
  );

  const random = seededRandom(1);
  const [rows, transitions] = [5, 3].map((count) => range(count).map(() => randomValues(3, random)));
  const scoreOf = (tokens) =>
    sum(tokens.map((token, t) => rows[t][token] + (t ? transitions[tokens[t - 1]][token] : 0)));
  const expected = everySequence(5, 3).sort((a, b) => scoreOf(b) - scoreOf(a));
  assert.deepEqual(tokensOf(exactSearch(rows, { input: 'scores', transitions, nBest: 500 })), expected);
});

test('every form of scores is read alike, across chunks', () => {
  const [steps, width] = [50, 333];
  const random = seededRandom(2);
  // Exact in float16: 1 + fraction / 1024.
  const fractions = range(steps * width).map(() => Math.floor(random() * 1024));
  const values = fractions.map((fraction) => 1 + fraction / 1024);
  const nested = range(steps).map((step) => values.slice(step * width, (step + 1) * width));
  const halves = Uint16Array.from([0, ...fractions], (fraction) => 0x3c00 + fraction).subarray(1);
  const dims = [steps, width];
  const forms = [
    Float64Array.from(values),
    nested,
    nested.map((row) => Float64Array.from(row)),
    { data: values, dims },
    { data: halves, dims: [1, ...dims], type: 'float16' },
    splitBatch({ data: halves, dims: [1, ...dims], type: 'float16' }, BigInt64Array.of(50n))[0],
  ];
  const expected = beamSearch(Float32Array.from(values), { vocabSize: width, input: 'logits' });
  for (const scores of forms) {
    assert.deepEqual(beamSearch(scores, { vocabSize: width, input: 'logits' }), expected);
    const normalized = logSoftmax(scores, { vocabSize: width });
    for (const [token, value] of referenceLogSoftmax(nested[49]).entries()) near(normalized[49 * width + token], value);
  }
});

test('logSoftmax keeps impossible tokens and rows impossible', () => {
  assert.deepEqual(
    [
      ...logSoftmax([
        [-Infinity, 7],
        [-Infinity, -Infinity],
      ]),
    ],
    [-Infinity, 0, -Infinity, -Infinity],
  );
});

test('bad scores are named by row and token', () => {
  fails(
    () =>
      greedySearch([
        [0.5, 0.5],
        [0.5, null],
      ]),
    'invalid-scores',
    /row 1, token 1 is null/,
  );
  fails(() => greedySearch([['0.5']]), 'invalid-scores', /"0.5", not a number/);
  fails(
    () => greedySearch(new Float32Array(30_000).fill(NaN, 29_999), { vocabSize: 3 }),
    'invalid-scores',
    /row 9999, token 2/,
  );
  fails(
    () =>
      greedySearch([
        [0, 0],
        [NaN, 1],
      ]),
    'invalid-scores',
    /NaN/,
  );
  fails(() => greedySearch([0.5, 0.5]), 'invalid-scores', /Float32Array/);
  fails(() => greedySearch({ data: new Uint16Array(2), dims: [1, 2] }), 'invalid-scores', /float16/);
  fails(() => greedySearch({ data: new Float32Array(5), dims: [2, 2] }), 'invalid-scores', /5 values/);
  fails(() => greedySearch([[1, 0]], { vocabSize: 3 }), 'invalid-scores', /2 values.*3/);
  fails(() => greedySearch([[1, 0]], { transitions: [[0, 0]] }), 'invalid-scores', /transitions must be 2 × 2/);
  fails(() => greedySearch([[1, 0]], { endScores: [0, NaN] }), 'invalid-scores', /endScores.*token 1/);
  fails(() => beamSearch([[1, 0]], { beamWidth: 2, nBest: 3 }), 'invalid-option', /nBest/);
  fails(() => beamSearch([[1, 0]], { beam_width: 2 }), 'invalid-option', /did you mean beamWidth/);
});

test('logSoftmax does not depend on how large the call before it was', () => {
  const row = Float64Array.from({ length: 100_000 }, (_, token) => token % 7);
  const expected = logSoftmax(row, { vocabSize: row.length });
  greedySearch([new Float32Array(1_300_000)], { input: 'logits' });
  assert.deepEqual(logSoftmax(row, { vocabSize: row.length }).subarray(0, 7), expected.subarray(0, 7));
});
