import assert from 'node:assert/strict';
import { test } from 'node:test';
import { enableBeamSearch, rankedOutputs } from 'beamkit/transformers';
import { chirp, library, load, recorder, uncached } from './support.mjs';

const pipe = enableBeamSearch(await load('tiny-whisper'));
const BEAMS = { num_beams: 4, language: 'en' };
const FIRST_TIMESTAMP = pipe.model.generation_config.no_timestamps_token_id + 1;
const END = pipe.model.generation_config.eos_token_id;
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
  const decoder_input_ids = new library.Tensor('int64', fed, [1, fed.length]);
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
  const grammar = { ...BEAMS, grammar: /cat/, chunk_length_s: 30 };
  await assert.rejects(pipe(chirp(45), grammar), { code, message: /grammar.*chunks/ });
  await assert.rejects(rankedOutputs(pipe, chirp(1), { ...BEAMS, return_timestamps: true }), { code });
  await assert.rejects(rankedOutputs(pipe, chirp(45), { ...BEAMS, chunk_length_s: 30 }), { code, message: /chunks/ });
});

test('each word and segment has the confidence of its own tokens', async () => {
  const options = { ...BEAMS, return_timestamps: true, max_new_tokens: 10 };
  const inputs = await features(chirp(3));
  const [sequence] = (await pipe.model.generate({ inputs, ...options })).tolist();
  const decoder_input_ids = new library.Tensor('int64', sequence, [1, sequence.length]);
  const { logits } = await pipe.model.forward({ input_features: inputs, decoder_input_ids });
  const probabilities = sequence.flatMap((token, i) =>
    token < END ? [library.softmax(logits[0][i - 1].data)[token]] : [],
  );
  const assertClose = (found, expected) => assert.ok(Math.abs(found / expected - 1) < 1e-3, `${found}, ${expected}`);

  const { chunks: words } = await pipe(chirp(3), { ...options, return_timestamps: 'word' });
  assert.ok(words.length > 1);
  assert.equal(words.length, probabilities.length);
  for (const [i, { confidence }] of words.entries()) assertClose(confidence, probabilities[i]);
  for (const { text, confidence } of (await pipe(chirp(3), options)).chunks) {
    const own = probabilities.splice(0, text.match(/\w+/g).length);
    assertClose(confidence, own.reduce((a, b) => a * b) ** (1 / own.length));
  }
});

test('confidences leave the merging of overlapping chunks as it is', async () => {
  for (const return_timestamps of [true, 'word']) {
    const options = { ...BEAMS, chunk_length_s: 30, return_timestamps };
    const [found] = await pipe([chirp(70)], options);
    const expected = await Object.getPrototypeOf(pipe)._call.call(pipe, chirp(70), options);
    assert.ok(found.chunks.every(({ text, confidence }) => text === '' || (confidence > 0 && confidence <= 1)));
    assert.deepEqual(
      found.chunks.map(({ text, timestamp }) => ({ text, timestamp })),
      expected.chunks,
    );
  }
});

test('the Stop button ends long audio with the text so far', async () => {
  for (const settings of [{ num_beams: 1 }, { return_timestamps: true }, { return_timestamps: 'word' }]) {
    const button = new library.InterruptableStoppingCriteria();
    const streamer = recorder();
    let steps = 0;
    const onStep = () => ++steps === 4 && button.interrupt();
    const options = { ...BEAMS, ...settings, chunk_length_s: 30, stopping_criteria: button, streamer, onStep };
    const { text } = await pipe(chirp(70), { ...options, min_new_tokens: 5 });
    assert.deepEqual([steps, streamer.tokens.length, streamer.ends], [4, 4, 1]);
    assert.equal(text, pipe.tokenizer.decode(streamer.tokens.filter((token) => token < END)));
  }
});

test('prompt_ids comes before the start tokens, and stays out of the output', async () => {
  const prompt_ids = [7, 8, 9];
  const inputs = await features(chirp(2));
  const streamer = recorder();
  const options = { inputs, ...BEAMS, max_new_tokens: 6 };
  const [found] = (await pipe.model.generate({ ...options, prompt_ids, streamer })).tolist();
  const start = streamer.puts[0][0];
  assert.equal(start.length, 4);
  const decoder_input_ids = [FIRST_TIMESTAMP - 3, ...prompt_ids, ...start];
  assert.deepEqual(found, (await pipe.model.generate({ ...options, decoder_input_ids })).tolist()[0].slice(4));
  const { text, chunks } = await pipe(chirp(2), { ...BEAMS, prompt_ids, return_timestamps: 'word' });
  assert.equal(chunks.map((chunk) => chunk.text).join(''), text);
  await assert.rejects(pipe(chirp(2), { ...BEAMS, prompt_ids: 'a cat' }), {
    code: 'invalid-option',
    message: /prompt_ids/,
  });
});

test('a failing threshold tries each temperature, and only the last attempt is streamed', async () => {
  const widths = [];
  const streamer = recorder();
  const onStep = ({ beams }) => beams.step === 1 && widths.push(beams.count);
  const options = { ...BEAMS, temperature: [0, 0.5, 1], seed: 1, onStep, streamer };
  const [best] = await rankedOutputs(pipe, chirp(2), { ...options, num_return_sequences: 1, logprob_threshold: 0 });
  assert.deepEqual([widths, streamer.tokens, streamer.ends], [[4, 1, 1], best.tokens, 1]);
  assert.deepEqual(await pipe(chirp(2), { ...options, logprob_threshold: -99 }), await pipe(chirp(2), BEAMS));
});

test('a window without speech gives no text', async () => {
  for (const return_timestamps of [false, true, 'word']) {
    const options = { ...BEAMS, return_timestamps, no_speech_threshold: 0, logprob_threshold: 0 };
    const { text, chunks = [] } = await pipe(chirp(2), options);
    assert.deepEqual([text, chunks], ['', []]);
  }
});

test('an unfinished segment is heard again in a new window, which the text so far can prompt', async () => {
  const [cat, dog, bird] = [2, 3, 4];
  const at = (step) => FIRST_TIMESTAMP + step;
  const inputs = await features(chirp(30));
  for (const condition_on_prev_tokens of [false, true]) {
    const windows = [
      [at(0), cat, at(100), at(100), bird, END],
      [at(0), dog, at(50), END],
    ];
    const script = windows.flat();
    const prompts = [];
    const lead = ([sequence], scores) => {
      if (script[0] === at(0)) prompts.push(sequence.slice(0, -3).map(Number));
      scores.data.fill(-Infinity)[script.shift()] = 0;
      return scores;
    };
    const options = { language: 'en', return_timestamps: true, condition_on_prev_tokens, logits_processor: [lead] };
    const [row] = (await pipe.model.generate({ inputs, ...options })).tolist();
    assert.deepEqual(row.slice(3).map(Number), [at(0), cat, at(100), at(100), dog, at(150), END]);
    assert.deepEqual(prompts, [[], condition_on_prev_tokens ? [FIRST_TIMESTAMP - 3, at(0), cat, at(100)] : []]);
  }
});
