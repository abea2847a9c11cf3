import assert from 'node:assert/strict';
import test from 'node:test';
import { CtcDecoder, memoryUsage, NgramModel } from 'beamkit';
import fc from 'fast-check';
import { seededRandom } from '../../bench/random.mjs';
import { check, fails, framesOf, LETTERS, range, spelled } from './helpers.mjs';

const languageModel = NgramModel.fromText('ab ba a\nb ab ab aa');
const DECODERS = [
  { labels: ['', ' ', 'a', 'b'] },
  { labels: ['', ' ', 'a', 'b'], languageModel, hotwords: ['b b'] },
  { labels: ['', '▁a', 'b', '▁', '<0xC3>', '<0xA9>'], pieces: 'sentencepiece' },
  { labels: ['', '中', '文', 'a', ' '] },
].map((options) => ({ size: options.labels.length, decoder: new CtcDecoder({ ...options, blank: 0, nBest: 3 }) }));

test('a stream equals one call, and what it commits is final', () => {
  const inputs = [fc.constantFrom(...DECODERS), fc.nat(), fc.constantFrom(0, 3, 20), fc.integer({ min: 1, max: 30 })];
  check(
    inputs,
    ({ size, decoder }, seed, commitDelay, chunk) => {
      const random = seededRandom(seed);
      const rows = range(150).map(() => range(size).map(() => random() ** 6));
      const stream = decoder.stream({ commitDelay });
      const committed = [];
      for (let start = 0; start < rows.length; start += chunk)
        committed.push(...stream.push(rows.slice(start, start + chunk)).committed);
      const results = stream.finish();
      assert.deepEqual(results, decoder.decode(rows, { commitDelay }));
      assert.equal(new Set(results.map(({ text }) => text)).size, results.length);
      for (const { words, tokenSpans } of results) {
        assert.deepEqual(words.slice(0, committed.length), committed);
        assert.ok(
          tokenSpans.every(({ start, end }, i) => start < end && end <= 150 && start >= (tokenSpans[i - 1]?.end ?? 0)),
        );
      }
    },
    150,
  );
});

test('committed and pending text make up the best guess', () => {
  const labels = [...LETTERS, ...'中文'];
  const stream = new CtcDecoder({ labels, blank: 0 }).stream({ commitDelay: 3 });
  const text = 'it is 中文中文a文 now ok';
  const words = [];
  for (const [i, character] of [...text].entries()) {
    const { committed, pending } = stream.push(spelled(labels, character));
    words.push(...committed.map((word) => word.text));
    assert.equal([...words, pending].join(' ').trim(), text.slice(0, i + 1).trim());
  }
  assert.deepEqual(words, ['it', 'is', '中文中文a文', 'now']);
});

test('a character split over chunks shows only once whole', () => {
  const labels = ['', '<0xC3>', '<0xA9>'];
  const stream = new CtcDecoder({ labels, blank: 0 }).stream();
  assert.deepEqual(
    labels.slice(1).map((label) => stream.push(framesOf(labels, [label])).pending),
    ['', 'é'],
  );
});

test('a rejected push changes nothing, and a stream outlives its decoder', () => {
  const decoder = new CtcDecoder({ labels: LETTERS, blank: 0 });
  const stream = decoder.stream();
  decoder.dispose();
  fails(
    () => stream.push([...spelled(LETTERS, 'x'.repeat(500)), LETTERS.map(() => NaN)]),
    'invalid-scores',
    /row 1000/,
  );
  stream.push(spelled(LETTERS, 'ok'));
  assert.equal(stream.finish()[0].text, 'ok');
  fails(() => stream.push([]), 'disposed');
});

test('memory grows only with the text, with or without spaces', () => {
  for (const labels of [
    ['', 'a', 'b', ' '],
    ['', '中', '文', '字'],
  ]) {
    const random = seededRandom(5);
    const chunk = Float32Array.from({ length: 4 * 1000 }, () => random() ** 4);
    const stream = new CtcDecoder({ labels, blank: 0 }).stream();
    const before = memoryUsage().used;
    for (let i = 0; i < 30; i++) stream.push(chunk);
    assert.ok(memoryUsage().used - before < 2 ** 21);
    stream.dispose();
  }
});
