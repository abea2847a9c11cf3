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

test('beams that were kept give their sequences after the search has moved on and ended', () => {
  const long = { input: 'logits', prompt: [9], maxTokens: 600, beamWidth: 30 };
  const rowsOf = ({ step, count }) => Array.from({ length: count }, (_, row) => model([step, row]));
  const [kept, read] = [[], []];
  generateSync((beams) => rowsOf(kept[kept.push(beams) - 1]), long);
  // Each sequence is its parent's and one more token.
  for (const { step, tokens, parents } of kept)
    read.push(Array.from(tokens, (token, row) => [...(read[step - 1]?.[parents[row]] ?? []), token]));
  for (const { step, sequences } of kept) assert.deepEqual(sequences.map(String), read[step].map(String));
});

test('progress that was kept has the stable prefix of its own step', () => {
  const [kept, read] = [[], []];
  generateSync(scorer, { ...options, onStep: (progress) => kept.push(progress) });
  generateSync(scorer, { ...options, onStep: ({ stable }) => read.push(stable) });
  assert.deepEqual(
    kept.map(({ stable }) => stable),
    read,
  );
});

test('a wide, long search keeps no record of every row', () => {
  const rows = new Float32Array(20_000).map((_, i) => (i % 2 ? 0.1 : 0.9));
  const before = process.memoryUsage();
  let grown = 0;
  const onStep = ({ beams }) => {
    if (beams.step === 499) grown = process.memoryUsage().heapUsed - before.heapUsed;
  };
  generateSync(({ count }) => rows.subarray(0, 2 * count), {
    vocabSize: 2,
    beamWidth: 10_000,
    nBest: 1,
    maxTokens: 500,
    onStep,
  });
  // Two numbers for each of the 5 million rows would take 80 MB.
  assert.ok(grown < 60e6, `${grown} bytes`);
});

function drive(settings, step, prompts = [[]]) {
  const stepper = new BeamStepper(prompts, { ...options, ...settings });
  while (!stepper.done) step(stepper, scorer(stepper.beams));
  const results = stepper.results();
  stepper.dispose();
  return results;
}

test("a caller's edit of the rules' rows works like one more rule", () => {
  for (const settings of [{}, { beamWidth: 1, repetitionPenalty: 1.5 }, { renormalize: true }]) {
    const [edited] = drive(settings, (stepper, scores) => {
      const data = stepper.applyRules(scores).map((value, i) => (i % 40 < 9 && i % 40 > 2 ? -Infinity : value));
      stepper.step(scores, { edited: { data, dims: [scores.length, 40] } });
    });
    const expected = generateSync(scorer, { ...options, ...settings, bannedTokens: [3, 4, 5, 6, 7, 8] });
    assert.deepEqual(tokensOf(edited), tokensOf(expected));
    for (const [i, { score, logProb }] of expected.entries()) {
      near(edited[i].score, score);
      near(edited[i].logProb, logProb);
    }
  }
});

test('stopping one item leaves its beams as results, and the other item as it was', () => {
  for (const kind of [
    {},
    { diversity: { groups: 2, penalty: 1 } },
    { required: [[8, 9]] },
    { sampling: { seed: 1 } },
  ]) {
    let stopped;
    const settings = { ...kind, minTokens: 5 };
    const step = (stepper, scores) => {
      stepper.step(scores);
      const { step, items, sequences } = stepper.beams;
      if (step !== 3) return;
      stopped = sequences.filter((_, row) => items[row] === 0).map(String);
      stepper.stop([...items.keys()].filter((row) => items[row] === 0));
    };
    const [first, second] = drive(settings, step, [[], [7]]);
    assert.deepEqual(new Set(tokensOf(first).map(String)), new Set(stopped));
    assert.ok(first.every(({ finishReason }) => finishReason === 'stop'));
    if (!kind.sampling)
      assert.deepEqual(tokensOf(second), tokensOf(generateSync(scorer, { ...options, ...settings, prompt: [7] })));
  }
  assert.deepEqual(tokensOf(drive({}, (stepper) => stepper.stop())[0]), [[]]);
  fails(() => drive({}, (stepper) => stepper.stop([1])), 'invalid-option', /rows/);
});

test('a timer can abort a search whose scorer never waits', async () => {
  await assert.rejects(generate(always([0.5, 0.5]), { maxTokens: 2 ** 24, signal: AbortSignal.timeout(5) }), {
    name: 'TimeoutError',
  });
});

test('options count wherever a property lookup finds them', async () => {
  class Settings {
    #length = 2;
    get maxTokens() {
      return this.#length;
    }
  }
  for (const given of [new Settings(), Object.create({ maxTokens: 2 })])
    assert.equal(generateSync(always([1]), given)[0].tokens.length, 2);
  for (const given of [Promise.resolve({}), new Map([['maxTokens', 2]])])
    fails(() => generateSync(always([1]), given), 'invalid-option', /options/);
});

test('a typed array from allowed is checked like a list', () => {
  const search = (tokens) => generateSync(always([0.1, 0.6, 0.3]), { maxTokens: 1, allowed: () => tokens });
  assert.deepEqual(tokensOf(search(Int32Array.of(2, 0, 2))), [[2], [0]]);
  for (const tokens of [Int32Array.of(-1), Uint32Array.of(2 ** 32 - 1), Int16Array.of(3), Float32Array.of(0.5)]) {
    fails(() => search(tokens), 'invalid-option', /allowed/);
  }
});
