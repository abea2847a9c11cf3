import assert from 'node:assert/strict';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { test } from 'node:test';
import { enableBeamSearch, rankedOutputs } from 'beamkit/transformers';
import {
  assertSameHypotheses,
  inputsFor,
  library,
  load,
  modelsFolder,
  SENTENCES,
  textOf,
  uncached,
} from './support.mjs';

const TWO_BEST = { num_beams: 4, num_return_sequences: 2, max_new_tokens: 8 };
const twoBest = async (pipe, input) =>
  (await uncached(pipe, input, { nBest: 2, maxTokens: 8 })).map((hypothesis) => textOf(pipe, hypothesis));

const KEYS = {
  translation: 'translation_text',
  summarization: 'summary_text',
  'text2text-generation': 'generated_text',
};
for (const [task, key] of Object.entries(KEYS)) {
  test(`${task} lists each input's hypotheses in turn`, async () => {
    const pipe = enableBeamSearch(await load('tiny-bart', { task }));
    const texts = (await Promise.all(SENTENCES.map((input) => twoBest(pipe, input)))).flat();
    assert.deepEqual(
      await pipe(SENTENCES, TWO_BEST),
      texts.map((text) => ({ [key]: text })),
    );
  });
}

test('text generation nests them, after the prompt', async () => {
  const pipe = enableBeamSearch(await load('tiny-gpt2'));
  const outputs = await pipe(SENTENCES, TWO_BEST);
  for (const [i, input] of SENTENCES.entries()) {
    const expected = (await twoBest(pipe, input)).map((text) => ({ generated_text: `${input} ${text}`.trim() }));
    assert.deepEqual(outputs[i], expected);
  }
});

test('image-to-text nests them', async () => {
  const pipe = enableBeamSearch(await load('tiny-vit'));
  const images = inputsFor('tiny-vit');
  const outputs = await pipe(images, TWO_BEST);
  for (const [i, image] of images.entries()) {
    assert.deepEqual(
      outputs[i].map((output) => output.generated_text),
      await twoBest(pipe, image),
    );
  }
});

test('a list that is too short is filled with its last hypothesis, so that inputs keep their places', async () => {
  const pipe = enableBeamSearch(await load('tiny-bart'));
  const outputs = await pipe(SENTENCES.slice(0, 2), { ...TWO_BEST, allowed: [[6, 1]] });
  assert.deepEqual(outputs, Array(4).fill({ translation_text: 'cat' }));
});

test('only models that were opted in search, and only when asked to', async () => {
  const [plain, enabled] = [await load('tiny-bart'), await load('tiny-bart')];
  const greedy = await plain(SENTENCES, { max_new_tokens: 8 });
  assert.equal(enableBeamSearch(enableBeamSearch(enabled).model), enabled.model);
  await rankedOutputs(plain, SENTENCES[0], TWO_BEST);
  assert.deepEqual(await plain(SENTENCES, TWO_BEST), greedy);
  assert.deepEqual(await enabled(SENTENCES, { max_new_tokens: 8 }), greedy);
  assert.notDeepEqual(await enabled(SENTENCES, { num_beams: 4, max_new_tokens: 8 }), greedy);
});

test("a model's own num_beams is its default", async () => {
  const pipe = enableBeamSearch(await load('tiny-bart'));
  const expected = await pipe(SENTENCES, { num_beams: 6, max_new_tokens: 8 });
  pipe.model.generation_config.num_beams = 6;
  assert.deepEqual(await pipe(SENTENCES, { max_new_tokens: 8 }), expected);
  assert.equal((await rankedOutputs(pipe, 'a bird', { max_new_tokens: 8 })).length, 6);
});

test('return_dict_in_generate has scores that beam_indices leads through', async () => {
  const { model, tokenizer } = enableBeamSearch(await load('tiny-bart'));
  const settings = { ...TWO_BEST, length_penalty: 0, return_dict_in_generate: true, output_scores: true };
  const output = await model.generate({ ...tokenizer(SENTENCES, { padding: true }), ...settings });
  assert.deepEqual(output.sequences_scores.dims, [10]);
  for (const [i, [, ...tokens]] of output.sequences.tolist().entries()) {
    const rows = output.beam_indices[i].tolist().filter((row) => row >= 0n);
    const sum = rows.reduce((total, row, step) => total + output.scores[step][row].data[tokens[step]], 0);
    assert.ok(Math.abs(sum - output.sequences_scores.data[i]) < 1e-4);
    assert.ok(tokens.slice(rows.length).every((token) => token === 0n));
  }
});

test('a streamer gets the best output, starting before the search ends', async () => {
  const pipe = enableBeamSearch(await load('tiny-gpt2'));
  let steps = 0;
  const pieces = [];
  const callback_function = (text) => pieces.push({ text, steps });
  const streamer = new library.TextStreamer(pipe.tokenizer, { skip_prompt: true, callback_function });
  const options = { num_beams: 2, max_new_tokens: 30, min_new_tokens: 30, streamer, onStep: () => steps++ };
  const [best] = await rankedOutputs(pipe, SENTENCES[0], options);
  assert.equal(pieces.map(({ text }) => text).join(''), best.text);
  assert.ok(pieces[0].steps < steps - 1);
  await assert.rejects(pipe(SENTENCES, options), /TextStreamer only supports batch size of 1/);
});

test('the CommonJS builds work together', async () => {
  const require = createRequire(import.meta.url);
  const { pipeline } = require(process.env.BEAMKIT_TRANSFORMERS ?? '@huggingface/transformers');
  const pipe = await pipeline('translation', join(modelsFolder, 'tiny-bart'), { dtype: 'fp32' });
  const found = await require('beamkit/transformers').rankedOutputs(pipe, 'a bird', { max_new_tokens: 8 });
  assertSameHypotheses(found, await uncached(await load('tiny-bart'), 'a bird', { maxTokens: 8 }));
});

test('what is not a supported pipeline is refused with the reason', async () => {
  const loading = load('tiny-gpt2');
  assert.throws(() => enableBeamSearch(loading), { code: 'invalid-option', message: /await/ });
  assert.throws(() => enableBeamSearch(undefined), { code: 'invalid-option' });
  const pipe = await loading;
  await assert.rejects(rankedOutputs(pipe.model, 'a bird'), { code: 'invalid-option', message: /pipeline/ });
  await assert.rejects(rankedOutputs(pipe, SENTENCES, TWO_BEST), { code: 'unsupported', message: /one input/ });

  const { sessions } = pipe.model;
  const withInputs = (...inputMetadata) => ({ sessions: { model: { inputMetadata } } });
  const refusals = [
    [{ can_generate: false }, /token by token/],
    [{ _prepare_model_inputs: undefined }, /\(4\.\d+\.\d+ is installed\) has no _prepare_model_inputs/],
    [{ sessions: { ...sessions, encodec_decode: sessions.model } }, /encodec_decode/],
    [withInputs({ name: 'input_ids' }), /without a key-value cache/],
    [withInputs({ name: 'token_type_ids' }), /token_type_ids/],
    [withInputs({ name: 'past_0', shape: [2, 'batch_size'] }), /past_0/],
  ];
  for (const [changes, message] of refusals) {
    const model = Object.assign(Object.create(pipe.model), changes);
    assert.throws(() => enableBeamSearch(model), { code: 'unsupported', message });
  }
});
