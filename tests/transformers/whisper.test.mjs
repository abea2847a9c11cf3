import assert from 'node:assert/strict';
import { test } from 'node:test';
import { Tensor } from '@huggingface/transformers';
import { enableBeamSearch, rankedOutputs } from 'beamkit/transformers';
import { chirp, load, uncached } from './support.mjs';

const pipe = enableBeamSearch(await load('tiny-whisper'));
const BEAMS = { num_beams: 4, language: 'en' };
const FIRST_TIMESTAMP = pipe.model.generation_config.no_timestamps_token_id + 1;
const features = async (audio) => (await pipe.processor(audio)).input_features;

test('the pipeline returns the best transcript', async () => {
  const [{ tokens }] = await uncached(pipe, chirp(2), { maxTokens: 10 });
  const words = tokens.filter((token) => token < FIRST_TIMESTAMP);
  const { text } = await pipe(chirp(2), BEAMS);
  assert.equal(text, pipe.tokenizer.decode(words, { skip_special_tokens: true }));
});

test('every hypothesis starts with an early timestamp, and time never runs backwards', async () => {
  const options = { ...BEAMS, return_timestamps: true, max_new_tokens: 30, num_beams: 8, num_return_sequences: 8 };
  const output = await pipe.model.generate({ inputs: await features(chirp(3)), ...options });
  for (const row of output.tolist()) {
    const generated = row.slice(3).map((token) => Number(token) - FIRST_TIMESTAMP);
    const times = generated.filter((time) => time >= 0);
    assert.ok(generated[0] >= 0 && generated[0] <= 50 && times.length > 1);
    assert.deepEqual(
      times,
      times.toSorted((a, b) => a - b),
    );
    assert.doesNotMatch(generated.map((time) => (time >= 0 ? 'T' : 'w')).join(''), /^TT|TTT|wTw.*T/);
  }
});

test("cross-attentions are traced back to those of the best hypothesis's own tokens", async () => {
  const inputs = await features(chirp(2));
  const output = await pipe.model.generate({ inputs, ...BEAMS, return_token_timestamps: true, num_frames: 100 });
  assert.ok(output.beam_indices.data.some((row) => row > 0n));
  const fed = output.sequences.data.slice(0, -1);
  const decoder_input_ids = new Tensor('int64', fed, [1, fed.length]);
  const expected = (await pipe.model.forward({ input_features: inputs, decoder_input_ids }))[
    'cross_attentions.1'
  ][0][0];
  const traced = output.cross_attentions.flatMap((layers) => [...layers[1][0][0].data]);
  assert.equal(traced.length, expected.size);
  assert.ok(expected.data.every((weight, i) => Math.abs(traced[i] / weight - 1) < 1e-3));
});

for (const return_timestamps of [true, 'word']) {
  test(`long audio is searched chunk by chunk, with return_timestamps: ${return_timestamps}`, async () => {
    const widths = new Set();
    const onStep = ({ beams }) => widths.add(beams.count);
    const { chunks } = await pipe(chirp(45), { ...BEAMS, chunk_length_s: 30, return_timestamps, onStep });
    assert.ok(widths.has(4));
    assert.ok(chunks.some(({ timestamp }) => timestamp[0] >= 20));
  });
}

test('several sequences with timestamps, and a ranking of several chunks, are refused', async () => {
  const code = 'unsupported';
  const several = { ...BEAMS, return_timestamps: true, num_return_sequences: 2 };
  await assert.rejects(pipe(chirp(1), several), { code, message: /num_return_sequences/ });
  await assert.rejects(pipe(chirp(1), { ...BEAMS, prompt_ids: [3] }), { code, message: /prompt_ids/ });
  await assert.rejects(rankedOutputs(pipe, chirp(1), { ...BEAMS, return_timestamps: true }), { code });
  await assert.rejects(rankedOutputs(pipe, chirp(45), { ...BEAMS, chunk_length_s: 30 }), { code, message: /chunks/ });
});
