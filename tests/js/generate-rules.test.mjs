import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import test from 'node:test';
import { gunzipSync } from 'node:zlib';
import { fromGenerationConfig, generateSync } from 'beamkit';
import fc from 'fast-check';
import { toyLogits } from '../data/generation/toy-model.mjs';
import { slowGenerate } from './generate-oracle.mjs';
import { always, check, fails, near, range, tokensOf } from './helpers.mjs';

const scorerOf = (model) => (beams) => beams.sequences.map(model);

test('generation configs give what Python transformers gave', () => {
  const file = gunzipSync(readFileSync(new URL('../data/generation/cases.jsonl.gz', import.meta.url)));
  for (const line of file.toString().trim().split('\n')) {
    const { id, model, prompt, generate: config, expected } = JSON.parse(line);
    const options = {
      ...fromGenerationConfig(config, { promptLength: prompt.length }),
      allowed: config.allowed_sequences,
    };
    const results = generateSync(
      scorerOf((prefix) => toyLogits(model, prefix)),
      { ...options, input: 'logits', prompt },
    );
    assert.deepEqual(tokensOf(results), tokensOf(expected), id);
    for (const [i, { score }] of expected.entries()) if (score !== null) near(results[i].score, score, 1e-4);
  }
});

function optionsFor(vocabSize) {
  // Few distinct tokens, so that phrases fire and rules meet.
  const token = fc.nat(Math.min(vocabSize - 1, 5));
  const phrase = fc.array(token, { minLength: 1, maxLength: 3 });
  const mostTokens = fc.nat(3).map((kept) => range(vocabSize).filter((other) => other % 29 > kept));
  const shape = {
    prompt: fc.array(token, { maxLength: 4 }),
    eos: fc.array(token, { maxLength: 2 }),
    maxTokens: fc.integer({ min: 1, max: 9 }),
    beamWidth: fc.constantFrom(1, 2, 4, 6, 40),
    lengthPenalty: fc.constantFrom(-1, 0, 0.6, 2),
    earlyStopping: fc.constantFrom(true, false, 'never'),
    patience: fc.constantFrom(1.5, 3),
    beamThreshold: fc.constantFrom(0, 1.37, 4.21),
    minTokens: fc.nat(4),
    repetitionPenalty: fc.constantFrom(0.3, 0.9, 1.3, 5),
    noRepeatNgramSize: fc.nat(3),
    bannedTokens: fc.oneof(fc.array(token, { maxLength: 2 }), mostTokens),
    bannedPhrases: fc.array(phrase, { maxLength: 4 }),
    bannedAtStart: fc.array(token, { maxLength: 2 }),
    bias: fc.array(fc.tuple(phrase, fc.constantFrom(-Infinity, -3.1, 0.7, 9.3)), { maxLength: 4 }),
    forcedPrefix: fc.array(token, { maxLength: 2 }),
    forcedEos: token,
    allowed: fc.constant((prefix) => range(vocabSize).filter((next) => (next + prefix.length) % 3 > 0)),
    timestamps: fc.record(
      { first: fc.constant(Math.ceil(vocabSize * 0.6)), maxInitialIndex: fc.nat(3) },
      { requiredKeys: ['first'] },
    ),
    renormalize: fc.boolean(),
    diversity: fc.record({ groups: fc.constant(2), penalty: fc.constantFrom(0, 0.83, 50) }),
  };
  return fc
    .record(shape, { requiredKeys: ['prompt', 'eos', 'maxTokens', 'beamWidth'] })
    .filter(({ beamWidth, diversity }) => beamWidth > 1 || !diversity);
}

test('any mix of rules equals the slow way', () => {
  const setups = fc.constantFrom(3, 8, 70, 600).chain((size) => fc.tuple(fc.constant(size), optionsFor(size)));
  check(
    [setups, fc.nat()],
    ([vocabSize, options], seed) => {
      const toy = { seed, vocabSize, eosTokens: [], eosSlope: 0 };
      // The sine breaks up the toy model's round values, whose sums would tie.
      const model = (prefix) =>
        toyLogits(toy, prefix).map((logit, token) => logit + Math.sin(1e4 * logit) + (token < 6 ? 3 : 0));
      const expected = slowGenerate(model, options);
      const search = () => generateSync(scorerOf(model), { ...options, input: 'logits' });
      if (expected.length === 0) return fails(search, 'no-hypothesis');
      const results = search();
      assert.equal(results.length, expected.length);
      for (const [i, { score, tokens }] of results.entries()) {
        near(score, expected[i].score, 2e-3);
        const rivals = expected.filter((other) => Math.abs(other.score - score) < 2e-3 * Math.max(1, Math.abs(score)));
        assert.ok(rivals.length > 1 || `${tokens}` === `${expected[i].tokens}`);
      }
    },
    600,
  );
});

test('equal candidates go to the earlier row, then the lower token', () => {
  const results = generateSync(always(new Float32Array(500)), {
    input: 'logits',
    maxTokens: 2,
    beamWidth: 3,
    bannedTokens: range(20),
  });
  assert.deepEqual(tokensOf(results), [
    [20, 20],
    [20, 21],
    [20, 22],
  ]);
});

test('a token outside the vocabulary names its option, but a prompt may have one', () => {
  const outside = {
    eos: 2,
    bannedTokens: [2],
    bannedPhrases: [[0, 2]],
    bannedAtStart: [2],
    bias: [[[2], 1]],
    forcedPrefix: [2],
    forcedEos: 2,
    required: [[2]],
    allowed: () => [2],
  };
  for (const [name, value] of Object.entries(outside)) {
    fails(() => generateSync(always([0.5, 0.5]), { [name]: value }), 'invalid-option', new RegExp(name));
  }
  const options = {
    prompt: [2 ** 31 - 1],
    maxTokens: 1,
    repetitionPenalty: 0.5,
    noRepeatNgramSize: 1,
    renormalize: true,
  };
  assert.deepEqual(tokensOf(generateSync(always([0.4, 0.6]), options)), [[1], [0]]);
});

test('a config is translated, and what cannot be honoured is refused', () => {
  const bart = {
    num_beams: 4,
    min_length: 56,
    max_length: 142,
    forced_bos_token_id: 0,
    forced_eos_token_id: 2,
    top_k: 3,
    repetition_penalty: 1,
    bad_words_ids: null,
  };
  assert.deepEqual(fromGenerationConfig(bart), {
    beamWidth: 4,
    nBest: 1,
    maxTokens: 141,
    minTokens: 55,
    forcedPrefix: [0],
    forcedEos: 2,
  });
  assert.deepEqual(fromGenerationConfig(bart, { promptLength: 60 }), {
    beamWidth: 4,
    nBest: 1,
    maxTokens: 82,
    forcedEos: 2,
  });
  assert.deepEqual(fromGenerationConfig({ do_sample: true, num_return_sequences: 3, top_p: 0.9, typical_p: 1 }), {
    beamWidth: 3,
    nBest: 3,
    sampling: { temperature: 1, topK: 50, topP: 0.9 },
  });
  fails(() => fromGenerationConfig({ do_sample: true, typical_p: 0.1 }), 'unsupported', /typical_p/);
  fails(() => fromGenerationConfig({ force_words_ids: [[[1], [2]]] }), 'unsupported', /force_words_ids/);
  fails(() => fromGenerationConfig({ max_length: 20 }, { promptLength: 20 }), 'invalid-option', /max_length/);
});

test('rows full of ties equal the slow way', () => {
  const levels = fc.array(fc.nat(2), { minLength: 1, maxLength: 9 });
  const tokens = fc.array(fc.nat(30), { maxLength: 20 });
  check([levels, tokens, tokens, fc.integer({ min: 2, max: 6 })], (pattern, eos, bannedTokens, beamWidth) => {
    const row = range(200).map((token) => pattern[token % pattern.length]);
    const options = { prompt: [], eos, bannedTokens, beamWidth, maxTokens: 3, lengthPenalty: 0 };
    assert.deepEqual(
      tokensOf(generateSync(always(row), { ...options, input: 'logits' })),
      tokensOf(slowGenerate(() => row, options)),
    );
  });
});
