import assert from 'node:assert/strict';
import { test } from 'node:test';
import { enableBeamSearch, rankedOutputs } from 'beamkit/transformers';
import { assertSameList } from './compare.mjs';
import { loadPipeline, readClip, recordedCalls } from './support.mjs';

const pipe = enableBeamSearch(await loadPipeline('whisper-tiny'));
const calls = recordedCalls('whisper-tiny', 'plain');
const BEAMS = { num_beams: 4, language: 'en' };
const decode = (tokens) => pipe.tokenizer.decode(tokens, { skip_special_tokens: true });

test("whisper-tiny gives Python's best transcript of 14 clips", async () => {
  assert.equal(calls.length, 14);
  for (const call of calls) {
    assertSameList((await rankedOutputs(pipe, readClip(call.input), call.options)).slice(0, 1), call);
  }
});

test("and Python's segment timestamps", async () => {
  for (const call of recordedCalls('whisper-tiny', 'timestamps')) {
    const { sequences, sequences_scores } = await pipe.model.generate({
      inputs: (await pipe.processor(readClip(call.input))).input_features,
      ...call.options,
      // The ONNX repository has an older value than the checkpoint that Python ran.
      max_initial_timestamp_index: 50,
      return_dict_in_generate: true,
    });
    assertSameList([{ tokens: sequences.tolist()[0].slice(3).map(Number), score: sequences_scores.data[0] }], call);
  }
});

test('word timestamps are those of a greedy search that is led along the same tokens', async () => {
  const audio = readClip(calls[2].input);
  const options = { ...BEAMS, return_timestamps: true, return_token_timestamps: true, max_new_tokens: 32 };
  const inputs = (await pipe.processor(audio)).input_features;
  const num_frames = Math.floor(audio.length / 320);
  const found = await pipe.model.generate({ inputs, num_frames, ...options });
  assert.ok(found.beam_indices.data.some((row) => row > 0n));

  const [path] = found.sequences.tolist();
  const lead = ([sequence], scores) => {
    scores.data[path[sequence.length]] = 1e4;
    return scores;
  };
  const greedy = await pipe.model.generate({ inputs, num_frames, ...options, num_beams: 1, logits_processor: [lead] });
  assert.deepEqual(greedy.sequences.tolist(), [path]);
  assert.deepEqual(found.token_timestamps.tolist(), greedy.token_timestamps.tolist());
});

test('audio of more than 30 seconds is transcribed in chunks, with word timestamps', async () => {
  const clips = [0, 1, 2, 3, 4, 9, 10].map((i) => readClip(calls[i].input));
  const audio = Float32Array.from(clips.flatMap((clip) => [...clip]));
  const { text, chunks } = await pipe(audio, { ...BEAMS, chunk_length_s: 30, return_timestamps: 'word' });
  assert.match(text, /leisure to consider.*amiable.*forward,? (10|ten) meters/is);
  const starts = chunks.map(({ timestamp }) => timestamp[0]);
  assert.deepEqual(
    starts,
    starts.toSorted((a, b) => a - b),
  );
  assert.ok(starts.at(-1) > 30);
});

test('the quantised model finds the same words in clear speech', async () => {
  const quantised = enableBeamSearch(await loadPipeline('whisper-tiny', { dtype: 'q8' }));
  const call = calls.find(({ input }) => input === 'goforward.raw');
  const words = (text) => text.toLowerCase().match(/\w+/g);
  const { text } = await quantised(readClip(call.input), BEAMS);
  assert.deepEqual(words(text), words(decode(call.hypotheses[0].tokens)));
});
