// The tiny models soon repeat themselves, so some of their drafts are accepted and some are not.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { enableBeamSearch, rankedOutputs } from 'beamkit/transformers';
import { assertSameHypotheses, library, load, recorder, SENTENCES } from './support.mjs';

const GREEDY = { num_beams: 1, max_new_tokens: 60, suppress_tokens: [1] };
const DRAFTED = { ...GREEDY, prompt_lookup_num_tokens: 5 };
const writer = enableBeamSearch(await load('tiny-gpt2'));

/** Records the number of tokens in each later call of a model. */
function countTokens(model) {
  const counts = [];
  const forward = model.forward.bind(model);
  model.forward = (inputs) => counts.push(inputs.input_ids.dims[1]) && forward(inputs);
  return counts;
}

for (const [name, dtype] of [
  ['tiny-gpt2', 'fp32'],
  ['tiny-gpt2-flat-cache', 'fp32'],
  ['tiny-gpt2', 'fp16'],
]) {
  test(`${name} in ${dtype}: drafts give the same tokens and scores in fewer calls`, async () => {
    const pipe = await load(name, { dtype });
    const expected = [];
    for (const input of SENTENCES) expected.push(await rankedOutputs(pipe, input, GREEDY));
    const counts = countTokens(pipe.model);
    for (const [i, input] of SENTENCES.entries()) {
      assertSameHypotheses(await rankedOutputs(pipe, input, DRAFTED), expected[i], dtype === 'fp16' ? 2e-2 : 1e-4);
    }
    const needed = SENTENCES.length * 59 + pipe.tokenizer.encode(SENTENCES.join(' ')).length;
    assert.ok(counts.length < SENTENCES.length * 60, 'some drafts are accepted');
    assert.ok(counts.reduce((a, b) => a + b) > needed, 'some are cut back');
  });
}

const SETTINGS = [
  { repetition_penalty: 1.2, no_repeat_ngram_size: 6 },
  { suppress_tokens: [], min_new_tokens: 20 },
  { hotwords: ['red river'], bannedPhrases: ['old'] },
  { stop_strings: ['there there'] },
  { suppress_tokens: [], grammar: /((cat|dog) sees the red moon ){5}again/ },
  { do_sample: true, seed: 5, temperature: 0.3 },
  { logits_processor: [(_, scores) => scores] },
  { prefix_allowed_tokens_fn: (_, sequence) => [4 + (sequence.length % 3), 9] },
];

for (const settings of SETTINGS) {
  test(`drafts change nothing under ${Object.keys(settings).join(' and ')}`, async () => {
    for (const input of SENTENCES) {
      const expected = await rankedOutputs(writer, input, { ...GREEDY, ...settings });
      assertSameHypotheses(await rankedOutputs(writer, input, { ...DRAFTED, ...settings }), expected);
    }
  });
}

test('a criterion stops within a draft, and the streamer and the cache stop there too', async () => {
  const { model, tokenizer } = writer;
  const inputs = tokenizer(SENTENCES[2]);
  for (let length = 30; length < 60; length++) {
    const call = {
      ...inputs,
      return_dict_in_generate: true,
      stopping_criteria: [(rows) => rows.map((row) => row.length === length)],
    };
    const streamer = recorder();
    const expected = await model.generate({ ...call, ...GREEDY });
    const found = await model.generate({ ...call, ...DRAFTED, streamer });
    assert.deepEqual(found.sequences.tolist(), expected.sequences.tolist());
    assert.equal(streamer.tokens.length, length - 7);
    const [ours, theirs] = [found, expected].map((output) => output.past_key_values['past_key_values.1.value']);
    assert.deepEqual(ours.dims, theirs.dims);
    assert.ok(theirs.data.every((value, i) => Math.abs(ours.data[i] - value) < 1e-4));
  }
});

test("drafts reach the model's last position and go no further", async () => {
  const input_ids = new library.Tensor('int64', new BigInt64Array(270).fill(6n), [1, 270]);
  const attention_mask = library.ones_like(input_ids);
  assert.equal((await writer.model.generate({ input_ids, attention_mask, ...DRAFTED })).dims[1], 300);
});

test('a batch is searched without drafts', async () => {
  assert.deepEqual(await writer(SENTENCES, DRAFTED), await writer(SENTENCES, GREEDY));
});

test('what can never be drafted is refused', async () => {
  const code = 'unsupported';
  await assert.rejects(writer('a bird', { ...DRAFTED, num_beams: 2 }), { code, message: /one beam/ });
  await assert.rejects(rankedOutputs(await load('tiny-bart'), 'a bird', DRAFTED), { code, message: /decoder-only/ });
  await assert.rejects(rankedOutputs(await load('tiny-qwen'), 'a bird', DRAFTED), { code, message: /recurrent/ });
  await assert.rejects(writer('a bird', { prompt_lookup_num_tokens: 1.5 }), { code: 'invalid-option' });
});
