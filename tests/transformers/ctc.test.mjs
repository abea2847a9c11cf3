import assert from 'node:assert/strict';
import { test } from 'node:test';
import { CtcDecoder, memoryUsage, NgramModel } from 'beamkit';
import { ctcLabels, enableBeamSearch } from 'beamkit/transformers';
import { load } from './support.mjs';
import { CTC_LABELS } from './tiny/models.mjs';

const loadRecogniser = async (dtype) =>
  enableBeamSearch(await load('tiny-wav2vec2', { task: 'automatic-speech-recognition', dtype }));
const pipe = await loadRecogniser();

/** A frame for each character, of which `_` is a blank. `?` is a little more like `a` than like `e`. */
const soundOf = (frames) =>
  Float32Array.from(
    [...frames].flatMap((heard) => {
      const logits = heard === '?' ? { a: 10, e: 9.5 } : { [{ _: '<pad>', ' ': '|' }[heard] ?? heard]: 10 };
      return CTC_LABELS.map((label) => logits[label] ?? 0);
    }),
  );
const SOUND = soundOf('__th?_ _c_at_');

test('the labels come from the tokenizer', () => {
  const expected = { labels: CTC_LABELS, blank: 0, wordDelimiter: '|', input: 'logits' };
  assert.deepEqual(ctcLabels(pipe), expected);
  const decoder = new CtcDecoder(ctcLabels(pipe));
  assert.equal(decoder.greedy(SOUND).text, 'tha cat');
  decoder.dispose();
});

test('a language model, a lexicon, hotwords and a grammar each guide the search', async () => {
  assert.deepEqual(await pipe(SOUND), { text: 'tha cat' });
  assert.deepEqual(await pipe([SOUND, Float64Array.from(SOUND)], { num_beams: 4 }), Array(2).fill({ text: 'tha cat' }));
  const languageModel = NgramModel.fromText('the cat\nthe hat\nthe cat ate');
  for (const guide of [{ languageModel }, { lexicon: ['the', 'cat'] }, { hotwords: ['the'] }, { grammar: /.he .*/ }]) {
    assert.deepEqual(await pipe(SOUND, guide), { text: 'the cat' }, Object.keys(guide)[0]);
  }
  assert.deepEqual(await pipe(SOUND, { num_beams: 4 }), { text: 'tha cat' });
  languageModel.dispose();
});

for (const dtype of ['fp32', 'fp16']) {
  test(`in ${dtype}, words have times in seconds, and the same in chunks`, async () => {
    const recogniser = await loadRecogniser(dtype);
    for (const chunking of [{}, { chunk_length_s: 0.6 }, { chunk_length_s: 0.3, stride_length_s: 0 }]) {
      const { chunks } = await recogniser(SOUND, { return_timestamps: 'word', ...chunking });
      assert.deepEqual(
        chunks.map(({ text, timestamp }) => [text, ...timestamp]),
        [
          ['tha', 0.2, 0.5],
          ['cat', 0.8, 1.2],
        ],
      );
      assert.deepEqual(
        chunks.map(({ confidence }) => confidence.toFixed(2)),
        ['0.62', '1.00'],
      );
    }
  });
}

test('wrong options are named', async () => {
  assert.deepEqual(await pipe(SOUND, { length_penalty: 1, max_new_tokens: 9 }), { text: 'tha cat' });
  await assert.rejects(pipe(SOUND, { hotword: ['the'] }), { code: 'invalid-option', message: /hotwords/ });
  await assert.rejects(pipe(SOUND, { required: ['the'] }), { code: 'unsupported', message: /required/ });
  await assert.rejects(pipe(SOUND, { chunk_length_s: 1, stride_length_s: 1 }), { code: 'invalid-option' });
  await assert.rejects(pipe(SOUND, { signal: AbortSignal.abort() }), { name: 'AbortError' });
});

test('disposing of the pipeline frees its decoder', async () => {
  const [first, second] = [await loadRecogniser(), await loadRecogniser()];
  const usedAfter = async (recogniser) => {
    await recogniser(SOUND, { lexicon: ['the', 'cat'] });
    await recogniser.dispose();
    return memoryUsage().used;
  };
  assert.equal(await usedAfter(first), await usedAfter(second));
});
