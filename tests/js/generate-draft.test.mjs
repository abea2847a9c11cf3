import assert from 'node:assert/strict';
import test from 'node:test';
import { Grammar, generateBatch, generateSync, Vocabulary } from 'beamkit';
import fc from 'fast-check';
import { toyLogits } from '../data/generation/toy-model.mjs';
import { check, fails, range } from './helpers.mjs';

const PIECES = [null, ...'abcdefgh{}":, 1'];
const vocabulary = new Vocabulary(PIECES);

/** A model that likes to go on as it did after the last token's first occurrence. */
const copier = (seed, liking) => (prefix) => {
  const row = toyLogits({ seed, vocabSize: PIECES.length, eosTokens: [], eosSlope: 0 }, prefix);
  row[0] -= 6;
  row[prefix[prefix.indexOf(prefix.at(-1)) + 1] ?? 1] += liking;
  return row;
};

/** A scorer that knows only what a cache would: its own tokens, cut back as it is told. */
function cached(model, prompt, shape = (rows) => rows) {
  const cache = prompt.slice(0, -1);
  let drafted = 0;
  const scorer = ({ tokens, draft, accepted, sequences }) => {
    cache.length -= drafted - accepted;
    assert.deepEqual([...cache, tokens[0]], sequences[0]);
    drafted = draft.length;
    scorer.calls++;
    return shape([tokens[0], ...draft].map((token) => model(cache.slice(0, cache.push(token)))));
  };
  return Object.assign(scorer, { calls: 0 });
}

test('a drafted search equals an undrafted one under any rules', () => {
  const shape = {
    repetitionPenalty: fc.constant(1.3),
    noRepeatNgramSize: fc.constant(5),
    bannedPhrases: fc.constant([[2, 3], 'ab']),
    hotwords: fc.constant(['cafe']),
    stop: fc.constant(['hh']),
    sampling: fc.constant({ seed: 3, topK: 3 }),
    allowed: fc.constant((prefix) => range(PIECES.length).filter((token) => token !== 1 + (prefix.length % 7))),
    loopGuard: fc.constant(true),
  };
  const prompts = fc.array(fc.integer({ min: 1, max: 12 }), { minLength: 1, maxLength: 20 });
  check(
    [
      fc.nat(),
      fc.constantFrom(2, 30),
      prompts,
      fc.integer({ min: 1, max: 40 }),
      fc.record(shape, { requiredKeys: [] }),
    ],
    (seed, liking, prompt, maxTokens, rules) => {
      const model = copier(seed, liking);
      const options = { input: 'logits', eos: 0, beamWidth: 1, prompt, maxTokens, vocabulary, ...rules };
      assert.deepEqual(
        generateSync(cached(model, prompt), { ...options, draft: {} }),
        generateSync(cached(model, prompt), options),
      );
    },
  );
});

test('copying takes few calls, and free text gets few drafts', () => {
  const prompt = range(12).map((i) => i + 1);
  const options = { input: 'logits', prompt: [...prompt, 1], maxTokens: 200, draft: {} };
  const copying = cached(copier(1, 30), options.prompt);
  generateSync(copying, options);
  assert.ok(copying.calls < 30, `${copying.calls} calls`);

  let drafted = 0;
  generateSync(cached(copier(1, 0), options.prompt), {
    ...options,
    onStep: ({ beams }) => (drafted += beams.step < 100 ? 0 : beams.draft.length),
  });
  assert.ok(drafted < 20, `${drafted} drafted tokens in the last 100 steps`);
});

test('the text that a grammar forces is drafted', () => {
  const grammar = Grammar.regex('\\{"abcdefgh":1,"hgfedcba":1\\}');
  const scorer = cached(copier(1, 0), [1]);
  const [{ text }] = generateSync(scorer, { input: 'logits', eos: 0, prompt: [1], vocabulary, grammar, draft: {} });
  assert.equal(text, '{"abcdefgh":1,"hgfedcba":1}');
  assert.ok(scorer.calls <= 10, `${scorer.calls} calls`);
});

test('rows may be flat, or the last positions of a tensor', () => {
  const options = {
    input: 'logits',
    prompt: [1, 2, 3, 1],
    maxTokens: 30,
    vocabSize: PIECES.length,
    draft: { maxTokens: 4 },
  };
  const search = (shape) => generateSync(cached(copier(1, 30), options.prompt, shape), options);
  const flat = (rows) => Float32Array.from(rows.flatMap((row) => [...row]));
  assert.deepEqual(search(flat), search());
  assert.deepEqual(
    search((rows) => ({ data: flat([rows.at(-1), ...rows]), dims: [1, rows.length + 1, PIECES.length] })),
    search(),
  );
  fails(() => search((rows) => rows.slice(0, 1)), 'invalid-scores', /draft/);
});

test('a bad row counts only if the search reaches it', () => {
  const model = (prefix) => (prefix.length === 20 ? PIECES.map(() => Number.NaN) : copier(1, 30)(prefix));
  const options = { input: 'logits', prompt: [1, 2, 3, 1], draft: {} };
  fails(() => generateSync(cached(model, options.prompt), options), 'invalid-scores', /NaN/);
  assert.equal(generateSync(cached(model, options.prompt), { ...options, maxTokens: 16 })[0].tokens.length, 16);
});

test('a draft needs one beam and one prompt', async () => {
  fails(() => generateSync(assert.fail, { draft: {}, beamWidth: 2 }), 'invalid-option', /beamWidth.*draft/);
  await assert.rejects(generateBatch(assert.fail, [[1], [2]], { draft: {} }), { message: /one prompt/ });
});
