import assert from 'node:assert/strict';
import test from 'node:test';
import { enableBeamSearch } from 'beamkit/transformers';
import { loadPipeline } from './support.mjs';
import { badTranslations, holds, namedClips } from './words.mjs';

test('T5 uses the terms of a glossary without padding', async () => {
  const bad = await badTranslations(enableBeamSearch(await loadPipeline('t5-small')));
  assert.ok(bad.length <= 1, bad.join('\n'));
});

test('hotwords make Whisper spell rare names, and leave silence alone', async () => {
  const pipe = enableBeamSearch(await loadPipeline('whisper-tiny'));
  const { clips, terms, absent } = namedClips();
  const hear = async (audio, hotwords) => (await pipe(audio, { num_beams: 5, language: 'en', hotwords })).text;
  const found = { without: 0, with: 0 };
  for (const {
    audio,
    terms: [term],
  } of clips.filter((_, i) => i % 5 === 0)) {
    found.without += holds(await hear(audio), term);
    found.with += holds(await hear(audio, terms), term);
  }
  assert.ok(found.with >= found.without + 4, JSON.stringify(found));

  const silence = new Float32Array(48_000);
  const expected = await hear(silence);
  for (const hotwords of [terms.slice(0, 1), terms, absent]) assert.equal(await hear(silence, hotwords), expected);
});
