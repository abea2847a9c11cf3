// Whatever goes in, the result is valid or a BeamkitError.
import assert from 'node:assert/strict';
import test from 'node:test';
import * as kit from 'beamkit';
import fc from 'fast-check';
import { check, range } from './helpers.mjs';

const WIDTH = 4;
const extreme = fc.constantFrom(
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
const junk = fc.oneof(
  extreme,
  fc.anything({ withBigInt: true, withTypedArray: true, withSparseArray: true, withNullPrototype: true, maxDepth: 2 }),
);
/** Mostly valid, so that calls get past the checks and into the search. */
const mostly = (valid, weight = 25) => fc.oneof({ weight, arbitrary: valid }, { weight: 1, arbitrary: junk });
const optionsOf = (shape) =>
  mostly(
    fc.record(Object.fromEntries(Object.entries(shape).map(([key, valid]) => [key, mostly(valid)])), {
      requiredKeys: [],
    }),
  );

const value = mostly(fc.oneof(fc.float({ min: 0, max: 1, noNaN: true }), fc.constantFrom(0, 0.5, 1)), 60);
const row = mostly(fc.array(value, { minLength: WIDTH, maxLength: WIDTH }), 60);
const rows = fc.array(row, { maxLength: 7 });
const flat = fc.array(fc.oneof(extreme, fc.float()), { minLength: 2 * WIDTH, maxLength: 2 * WIDTH });
const tensor = fc.record({ data: flat.map((list) => Float32Array.from(list)), dims: mostly(fc.constant([2, WIDTH])) });
const scores = mostly(fc.oneof(rows, rows, tensor));
const input = fc.constantFrom('probs', 'logProbs', 'logits', 'scores', 'logits', 'scores');
const count = fc.integer({ min: 1, max: 6 });
const amount = fc.oneof(fc.double({ min: 0, max: 4, noNaN: true }), fc.constantFrom(1e-9, 30, 1e9));
const tokens = fc.array(mostly(fc.nat(WIDTH - 1), 60), { minLength: 1, maxLength: 2 });
const phrases = fc.array(tokens, { maxLength: 3 });
const text = fc.string({ unit: fc.constantFrom('a', 'a', 'b', ' ', '中', '\ud800', '\0'), maxLength: 4 });

function survives(call, validate = () => {}) {
  let result;
  try {
    result = call();
  } catch (error) {
    if (error instanceof kit.BeamkitError) return undefined;
    throw error;
  }
  validate(result);
  return result;
}

function validHypotheses(results) {
  assert.ok(results.length > 0);
  for (const { score, logProb, tokens } of results) {
    assert.ok(Number.isFinite(score) && !Number.isNaN(logProb));
    assert.ok(tokens.every((token) => Number.isInteger(token) && token >= 0));
  }
}

test('matrix searches and helpers', () => {
  const chain = {
    input,
    transitions: fc.array(row, { minLength: WIDTH, maxLength: WIDTH }),
    startScores: row,
    endScores: row,
  };
  check(
    [scores, optionsOf(chain), optionsOf({ beamWidth: count, nBest: count })],
    (given, options, widths) => {
      survives(() => [kit.greedySearch(given, options)], validHypotheses);
      survives(() => kit.beamSearch(given, { ...options, ...widths }), validHypotheses);
      survives(() => kit.exactSearch(given, { ...options, nBest: 3 }), validHypotheses);
      survives(
        () => kit.logSoftmax(given),
        (result) => assert.ok(result.every((logProb) => logProb <= 0)),
      );
    },
    1500,
  );
  check([junk, junk, junk], (a, b, c) => {
    survives(() => kit.splitBatch({ data: new Float32Array(4), dims: [2, 1, 2] }, a));
    for (const call of [kit.splitBatch, kit.gatherRows, kit.logSoftmax, kit.fromGenerationConfig, kit.generateSync]) {
      survives(() => call(a, b, c));
    }
    for (const Class of [kit.AllowedSequences, kit.BeamStepper, kit.CtcDecoder])
      survives(() => new Class(a, b))?.dispose();
    for (const key of [
      'num_beams',
      'max_length',
      'bad_words_ids',
      'force_words_ids',
      'sequence_bias',
      'forced_eos_token_id',
    ]) {
      survives(() => kit.fromGenerationConfig({ [key]: a, do_sample: b }));
    }
  });
});

test('generation', () => {
  const search = optionsOf({
    input,
    prompt: tokens,
    eos: tokens,
    beamWidth: count,
    lengthPenalty: fc.constantFrom(-32, 0, 32),
    patience: count,
    renormalize: fc.boolean(),
  });
  const control = fc.oneof(
    optionsOf({
      repetitionPenalty: amount,
      noRepeatNgramSize: count,
      bias: fc.array(fc.tuple(tokens, extreme), { maxLength: 1 }),
    }),
    optionsOf({
      bannedPhrases: phrases,
      bannedTokens: tokens,
      minTokens: count,
      forcedPrefix: tokens,
      forcedEos: count,
    }),
    optionsOf({ required: phrases, beamThreshold: amount }),
    optionsOf({
      allowed: fc.oneof(
        phrases,
        mostly(tokens).map((next) => () => next),
      ),
    }),
    optionsOf({ diversity: fc.record({ groups: count, penalty: amount }) }),
    optionsOf({ sampling: optionsOf({ seed: fc.integer(), temperature: amount, topK: count, topP: amount }) }),
  );
  const anyRows = fc.array(
    fc.oneof(
      row,
      flat.map((list) => list.slice(0, WIDTH)),
    ),
    { minLength: 1, maxLength: 2 },
  );
  check(
    [anyRows, search, control, control],
    (pool, ...parts) => {
      const scorer = ({ step, count }) => range(count).map((i) => pool[(step + i) % pool.length]);
      survives(() => kit.generateSync(scorer, Object.assign({}, ...parts, { maxTokens: 5 })), validHypotheses);
    },
    3000,
  );
});

test('CTC decoding', () => {
  const model = kit.NgramModel.fromText('a b ab\n中 a');
  const odd = fc.array(fc.oneof(text, fc.constantFrom('▁a', '##b', '<0xE4>', '<0x20>', '|', '▁')), {
    minLength: WIDTH,
    maxLength: WIDTH,
  });
  const labels = fc.oneof(fc.constant(['', 'a', 'b', ' ']), odd);
  const setup = optionsOf({
    pieces: fc.constantFrom('sentencepiece', 'wordpiece', null),
    wordDelimiter: fc.constantFrom(null, ' ', undefined),
    silentLabels: fc.array(text),
    languageModel: fc.constant(model),
    lmUnit: fc.constantFrom('word', 'label'),
    lexicon: fc.array(text, { minLength: 1 }),
  });
  const call = optionsOf({
    input,
    beamWidth: count,
    beamThreshold: amount,
    tokenThreshold: amount,
    hotwords: fc.array(text, { maxLength: 1 }),
    hotwordWeight: amount,
    commitDelay: fc.nat(2),
    lmWeight: amount,
    characterBonus: amount,
  });
  check(
    [labels, fc.nat(WIDTH - 1), setup, call, scores, mostly(text)],
    (labels, blank, settings, options, given, truth) => {
      const decoder = survives(() => new kit.CtcDecoder({ labels, blank, ...settings }));
      if (!decoder) return;
      survives(() => [decoder.greedy(given)], validHypotheses);
      survives(() => decoder.decode(given, options), validHypotheses);
      survives(() => [decoder.align(given, truth, { input: 'scores' })], validHypotheses);
      survives(
        () => decoder.tune([{ scores: given, text: truth }], options),
        ({ wordErrorRate }) => assert.ok(wordErrorRate >= 0),
      );
      const stream = survives(() => decoder.stream(options));
      for (const _ of range(stream ? 3 : 0)) survives(() => stream.push(given));
      if (stream) survives(() => stream.finish(), validHypotheses);
      decoder.dispose();
    },
    2000,
  );
});
