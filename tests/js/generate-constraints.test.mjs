import assert from 'node:assert/strict';
import test from 'node:test';
import { AllowedSequences, generateBatch, generateSync } from 'beamkit';
import fc from 'fast-check';
import { toyLogits } from '../data/generation/toy-model.mjs';
import { always, check, contains, fails, near, range, sum, tokensOf } from './helpers.mjs';

const toy = (seed, vocabSize) => (beams) =>
  beams.sequences.map((prefix) => toyLogits({ seed, vocabSize, eosTokens: [0], eosSlope: 0.5 }, prefix));
const phrases = (largest, most) =>
  fc.array(fc.array(fc.integer({ min: 1, max: largest }), { minLength: 1, maxLength: 3 }), {
    minLength: 1,
    maxLength: most,
  });

test('wide searches under allowed and required keep exactly the outputs that fit', () => {
  const wide = { input: 'logits', eos: 0, maxTokens: 5, beamWidth: 400 };
  check(
    [fc.nat(), phrases(3, 3)],
    (seed, lists) => {
      const all = tokensOf(generateSync(toy(seed, 4), wide));
      const allowed = lists.map((list) => [...list, 0]);
      const listed = all.filter((tokens) => allowed.some((other) => `${other}` === `${tokens}`));
      assert.deepEqual(tokensOf(generateSync(toy(seed, 4), { ...wide, allowed })), listed);

      const fitting = all.filter((tokens) => lists.every((phrase) => contains(tokens, phrase)));
      const search = () => tokensOf(generateSync(toy(seed, 4), { ...wide, required: lists }));
      if (fitting.length === 0) fails(search, 'no-hypothesis');
      else assert.deepEqual(search(), fitting);
    },
    60,
  );
});

test('any beam meets required phrases that fit end to end, whatever the threshold', () => {
  check([fc.nat(), phrases(8, 5), fc.integer({ min: 1, max: 6 }), fc.nat(3)], (seed, required, beamWidth, spare) => {
    const options = {
      input: 'logits',
      eos: 0,
      required,
      beamWidth,
      maxTokens: required.flat().length + spare,
      beamThreshold: 1,
    };
    for (const { tokens } of generateSync(toy(seed, 90), options)) {
      assert.ok(required.every((phrase) => contains(tokens, phrase)));
    }
  });
});

test('a compiled list serves many searches and outlives its disposal', () => {
  const list = [
    [3, 0],
    [5, 6, 0],
    [5, 0],
  ];
  const allowed = new AllowedSequences(list);
  const options = { input: 'logits', eos: 0 };
  const expected = generateSync(toy(1, 9), { ...options, allowed: list });
  assert.deepEqual(generateSync(toy(1, 9), { ...options, allowed }), expected);
  fails(() => generateSync(toy(1, 9), { ...options, eos: 1, allowed }), 'invalid-option', /allowed.*eos/);
  fails(() => generateSync(toy(1, 9), { ...options, allowed: [[1, 0, 2, 0]] }), 'invalid-option', /before its end/);
  fails(() => generateSync(toy(1, 6), { ...options, allowed }), 'invalid-option', /allowed.*6/);
  assert.deepEqual(generateSync(toy(1, 9), { ...options, allowed, onStep: () => allowed.dispose() }), expected);
  fails(() => generateSync(toy(1, 9), { ...options, allowed }), 'disposed');
});

test('single samples follow the distribution after temperature, topK, topP and minP', () => {
  const row = [0.1, 0.4, 0.05, 0.3, 0.15];
  const cases = [
    [{}, row],
    [{ temperature: 0.5 }, row.map((p) => p * p)],
    [{ topK: 2 }, [0, 0.4, 0, 0.3, 0]],
    [{ topP: 0.8 }, [0, 0.4, 0, 0.3, 0.15]],
    [{ minP: 0.3 }, [0, 0.4, 0, 0.3, 0.15]],
    [{ temperature: 0.5, topK: 4, topP: 0.95, minP: 0.3 }, [0, 0.16, 0, 0.09, 0]],
  ];
  for (const [shape, weights] of cases) {
    const counts = row.map(() => 0);
    for (const seed of range(5000)) {
      const [{ tokens, score, logProb }] = generateSync(always(row), {
        maxTokens: 1,
        beamWidth: 1,
        sampling: { seed, ...shape },
      });
      counts[tokens[0]]++;
      near(score, Math.log(weights[tokens[0]] / sum(weights)));
      near(logProb, Math.log(row[tokens[0]]));
    }
    for (const [token, count] of counts.entries()) near(count / 5000, weights[token] / sum(weights), 0.025);
  }
});

test('a long tail is sampled at its true rate', () => {
  const row = new Float32Array(2001).fill(0.5 / 2000).fill(0.5, 0, 1);
  const draws = range(2000).map(
    (seed) => generateSync(always(row), { maxTokens: 1, beamWidth: 1, sampling: { seed } })[0].tokens[0],
  );
  near(draws.filter((token) => token === 0).length / draws.length, 0.5, 0.03);
  near(draws.filter((token) => token > 1000).length / draws.length, 0.25, 0.03);
});

test('batch items sample as they would alone, and without a seed each differently', async () => {
  const options = { input: 'logits', maxTokens: 12, sampling: { seed: 2 ** 40 } };
  const prompts = [[1], [2, 3]];
  const batch = await generateBatch(toy(3, 50), prompts, options);
  assert.deepEqual(
    batch.map(tokensOf),
    prompts.map((prompt) => tokensOf(generateSync(toy(3, 50), { ...options, prompt }))),
  );
  const [first, second] = await generateBatch(always(new Float32Array(50)), [[1], [1]], { ...options, sampling: {} });
  assert.notDeepEqual(tokensOf(first), tokensOf(second));
});

test('options that cannot be combined are both named', () => {
  const diversity = { groups: 2, penalty: 1 };
  const search = (options) => () => generateSync(always([1]), options);
  fails(search({ diversity, sampling: {} }), 'invalid-option', /diversity and sampling/);
  fails(search({ required: [[0]], sampling: {} }), 'invalid-option', /required and sampling/);
  fails(search({ required: [[0]], diversity }), 'invalid-option', /diversity and required/);
  fails(search({ beamThreshold: 3, sampling: {} }), 'invalid-option', /sampling and beamThreshold/);
  fails(search({ beamWidth: 3, diversity }), 'invalid-option', /groups.*beamWidth/);
});
