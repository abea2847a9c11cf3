import assert from 'node:assert/strict';
import test from 'node:test';
import { BeamStepper, gatherRows, generate, generateBatch, generateSync } from 'beamkit';
import { toyLogits } from '../data/generation/toy-model.mjs';
import { always, fails, near, referenceLogSoftmax, sum, tokensOf } from './helpers.mjs';

const model = (prefix) => toyLogits({ seed: 21, vocabSize: 40, eosTokens: [2], eosSlope: 0.25 }, prefix);
const scorer = (beams) => beams.sequences.map(model);
const options = { input: 'logits', eos: 2, maxTokens: 25, noRepeatNgramSize: 2 };

test('rows, parents and log-probabilities trace back through the calls', async () => {
  const prompts = [[4, 5], [], [7]];
  const calls = [];
  const recording = (beams) => scorer(calls[calls.push(beams) - 1]);
  const batch = await generateBatch(recording, prompts, options);
  assert.deepEqual([...calls[0].tokens], [5, -1, 7]);
  for (const [item, results] of batch.entries()) {
    assert.deepEqual(tokensOf(results), tokensOf(await generate(scorer, { ...options, prompt: prompts[item] })));
    for (const { tokens, rows, tokenLogProbs, logProb } of results) {
      near(logProb, sum(tokenLogProbs));
      for (const [step, row] of rows.entries()) {
        near(tokenLogProbs[step], referenceLogSoftmax(model(calls[step].sequences[row]))[tokens[step]]);
        near(calls[step].sums[row], sum(tokenLogProbs.slice(0, step)));
        assert.equal(calls[step].parents[row], rows[step - 1] ?? item);
      }
    }
  }
});

test('changing the arrays of Beams does not change the search', () => {
  const vandal = (beams) => {
    const rows = scorer(beams);
    for (const array of [beams.tokens, beams.parents, ...beams.sequences]) array.fill(0);
    return rows;
  };
  assert.deepEqual(generateSync(vandal, options), generateSync(scorer, options));
});

test('a rejected step can be tried again, under every kind of search', () => {
  for (const kind of [
    {},
    { sampling: { seed: 1 } },
    { diversity: { groups: 2, penalty: 1 } },
    { required: [[8, 9]] },
  ]) {
    const stepper = new BeamStepper([[]], { ...options, ...kind });
    while (!stepper.done) {
      const rows = scorer(stepper.beams);
      fails(() => stepper.step(rows.with(-1, rows[0].with(3, NaN))), 'invalid-scores', /token 3/);
      stepper.step(rows);
    }
    assert.deepEqual(stepper.results(), [generateSync(scorer, { ...options, ...kind })]);
    fails(() => stepper.step([]), 'invalid-scores', /done/);
    stepper.dispose();
  }
});

test('the stable prefix ends as the one result', () => {
  const seen = [];
  const [best] = generateSync(scorer, { ...options, nBest: 1, onStep: ({ stable }) => seen.push(stable[0]) });
  for (const stable of seen) assert.deepEqual(stable, best.tokens.slice(0, stable.length));
  assert.deepEqual(seen.at(-1), best.tokens);
});

test('an impossible item fails the batch by name, and an empty batch is empty', async () => {
  const allowed = (_sequence, item) => (item === 1 ? [] : [0]);
  await assert.rejects(generateBatch(always([1]), [[], []], { allowed }), { code: 'no-hypothesis', message: /item 1/ });
  assert.deepEqual(await generateBatch(always([1]), []), []);
});

test('an aborted signal stops the search before the model is called', () => {
  const reason = new Error('stop');
  assert.throws(
    () => generateSync(assert.fail, { signal: AbortSignal.abort(reason) }),
    (error) => error === reason,
  );
});

test('the vocabulary cannot change between steps', () => {
  fails(
    () => generateSync((beams) => always(beams.step ? [0.5, 0.5] : [1])(beams)),
    'invalid-scores',
    /2 values.*had 1/,
  );
});

test('gatherRows keeps the type, and checks its arguments', () => {
  assert.deepEqual(
    gatherRows(BigInt64Array.of(1n, 2n, 3n, 4n), 2, [1, 1, 0]),
    BigInt64Array.of(3n, 4n, 3n, 4n, 1n, 2n),
  );
  fails(() => gatherRows(new Float32Array(5), 2, [0]), 'invalid-option', /rowCount/);
  fails(() => gatherRows(new Float32Array(4), 2, [2]), 'invalid-option', /parents\[0\]/);
});
