import assert from 'node:assert/strict';
import { test } from 'node:test';
import { enableBeamSearch } from 'beamkit/transformers';
import { loadPipeline, readClip } from './support.mjs';

const pipe = enableBeamSearch(await loadPipeline('wav2vec2'));
const sentence = readClip('librivox/sense_and_sensibility_01_austen_64kb-0880.wav');
const SENTENCE = 'HE WAS NOT AN ILL DISPOSED YOUNG MAN';

test('wav2vec2 gives the words of a recording, and a delay moves their times by as much', async () => {
  const options = { num_beams: 8, return_timestamps: 'word' };
  const { text, chunks } = await pipe(sentence, options);
  assert.equal(text, SENTENCE);
  assert.ok(chunks.at(-1).timestamp[1] < sentence.length / 16000);
  const delayed = Float32Array.from([...new Float32Array(32000), ...sentence]);
  for (const chunking of [{}, { chunk_length_s: 4 }]) {
    const found = await pipe(delayed, { ...options, ...chunking });
    assert.equal(found.text, SENTENCE);
    for (const [i, { timestamp }] of chunks.entries()) {
      assert.ok(Math.abs(found.chunks[i].timestamp[0] - timestamp[0] - 2) < 0.05, `${found.chunks[i].timestamp}`);
    }
  }
});

test('hotwords and a grammar change its spelling', async () => {
  const command = readClip('goforward.raw');
  assert.equal((await pipe(command)).text, 'GO FORWARD TEN METERS');
  assert.equal((await pipe(command, { hotwords: ['metres'] })).text, 'GO FORWARD TEN METRES');
  assert.equal((await pipe(command, { grammar: /go (forward|back) (two|ten) metres/ })).text, 'GO FORWARD TEN METRES');
});
