// Whisper's prompt and thresholds against Python's, and its behaviour on sounds that are not speech.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { enableBeamSearch } from 'beamkit/transformers';
import { NOT_SPEECH } from './sounds.mjs';
import { loadPipeline, readClip, recordedCalls } from './support.mjs';

const pipe = enableBeamSearch(await loadPipeline('whisper-tiny'));
const soundOf = (input) => (input === 'silence' ? new Float32Array(32000) : readClip(input));

test("prompt_ids gives Python's transcripts", async () => {
  const calls = recordedCalls('whisper-checks', 'prompt');
  assert.equal(calls.length, 4);
  for (const { input, options, text } of calls) assert.equal((await pipe(soundOf(input), options)).text, text);
});

test('each threshold tips where it does in Python', async () => {
  const calls = recordedCalls('whisper-checks', 'thresholds');
  assert.equal(calls.length, 6);
  for (const { input, options, noSpeech, logProb, ratio } of calls) {
    async function outcome(thresholds) {
      let attempts = 0;
      const onStep = ({ beams }) => beams.step === 1 && attempts++;
      const { text } = await pipe(soundOf(input), { ...options, ...thresholds, temperature: [0, 0.2], onStep });
      return text === '' ? 'dropped' : attempts === 1 ? 'kept' : 'retried';
    }
    const outcomes = [
      await outcome({
        logprob_threshold: logProb - 0.005,
        compression_ratio_threshold: ratio * 1.001,
        no_speech_threshold: 0,
      }),
      await outcome({ logprob_threshold: logProb + 0.005, no_speech_threshold: noSpeech * 1.02 }),
      await outcome({ logprob_threshold: logProb + 0.005, no_speech_threshold: noSpeech * 0.98 }),
      await outcome({ compression_ratio_threshold: ratio * 0.999 }),
    ];
    assert.deepEqual(outcomes, ['kept', 'retried', 'dropped', 'retried'], `${input}, ${options.num_beams} beams`);
  }
});

for (const [name, sound] of Object.entries(NOT_SPEECH)) {
  test(`${name} gives no more than 150 characters`, async () => {
    for (const options of [{ num_beams: 5 }, { num_beams: 1 }, { num_beams: 5, return_timestamps: true }]) {
      const { text } = await pipe(sound(), { ...options, language: 'en' });
      assert.ok(text.length <= 150, `${JSON.stringify(options)}: ${text}`);
    }
  });
}

test('a sentence that is spoken three times comes out three times', async () => {
  const once = [...readClip('librivox/sense_and_sensibility_01_austen_64kb-0880.wav'), ...new Float32Array(8000)];
  const audio = Float32Array.from([...once, ...once, ...once]);
  for (const return_timestamps of [false, true]) {
    const { text } = await pipe(audio, { num_beams: 5, language: 'en', return_timestamps });
    assert.equal(text.match(/young man/g).length, 3, text);
  }
});
