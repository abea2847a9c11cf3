import assert from 'node:assert/strict';
import test from 'node:test';
import { CtcDecoder, Grammar } from 'beamkit';
import fc from 'fast-check';
import { seededRandom } from '../../bench/random.mjs';
import { check, fails, framesOf, LETTERS, near, range, spelled } from './helpers.mjs';

const UNPRUNED = { beamWidth: 5000, nBest: 5000, beamThreshold: Infinity, tokenThreshold: Infinity };
const ALPHABETS = [{ labels: ['', ' ', 'a', 'b'] }, { labels: ['', '▁a', 'b', 'ab', '▁'], pieces: 'sentencepiece' }];
const PATTERNS = [/a+b?/, /ab? b/, /(ab){2}/, /.{2}/, /(a )*a/, /b*/];
const matches = (pattern, text) => new RegExp(`^(?:${pattern.source})$`).test(text);
const rowsOf = (seed, frames, labels, sharpness) => {
  const random = seededRandom(seed);
  return range(frames).map(() => labels.map(() => random() ** sharpness + 1e-9));
};

test('a wide search under a grammar equals the matching part of a free one', () => {
  check(
    [fc.constantFrom(...ALPHABETS), fc.constantFrom(...PATTERNS), fc.nat()],
    (options, grammar, seed) => {
      const decoder = new CtcDecoder({ ...options, blank: 0, ...UNPRUNED });
      const rows = rowsOf(seed, 5, options.labels, 1);
      const expected = decoder.decode(rows).filter(({ text }) => matches(grammar, text));
      const results = decoder.decode(rows, { grammar });
      assert.equal(results.length, expected.length);
      for (const [at, { text, logProb }] of results.entries()) {
        assert.equal(text, expected[at].text);
        near(logProb, expected[at].logProb);
      }
      decoder.dispose();
    },
    40,
  );
});

test('the narrowest search, and a stream, find a match whenever the frames suffice', () => {
  const decoder = new CtcDecoder({ labels: LETTERS, blank: 0, beamWidth: 1, tokenThreshold: 0, commitDelay: 2 });
  const patterns = fc.constantFrom([/a{4}/, 7], [/[a-c]{2} x+ yz/, 7], [/(é|quiz)(, [a-z]+)*/, 4], [/(\w+ )+end/, 5]);
  check([patterns, fc.nat(), fc.nat(40)], ([grammar, fewest], seed, spare) => {
    const rows = rowsOf(seed, fewest + spare, LETTERS, 30);
    const results = decoder.decode(rows, { grammar });
    assert.ok(matches(grammar, results[0].text), results[0].text);
    const stream = decoder.stream({ grammar });
    for (const row of rows) stream.push([row]);
    assert.deepEqual(stream.finish(), results);
  });
});

test('labels of one case stand for both', () => {
  const decoder = new CtcDecoder({ labels: LETTERS, blank: 0 });
  const rows = framesOf(LETTERS, [{ a: 0.9, o: 0.1 }, 'h', 'i', 'o']);
  assert.equal(decoder.decode(rows, { grammar: Grammar.choices(['Iowa', 'Ohio']) })[0].text, 'ohio');
  assert.equal(decoder.decode(rows, { grammar: /[^a]+/ })[0].text, 'ohio');
});

test('a grammar that nothing fits says why', () => {
  const decoder = new CtcDecoder({ labels: LETTERS, blank: 0, grammar: /abc/ });
  fails(() => decoder.decode(framesOf(LETTERS, ['a', 'b'])), 'no-hypothesis', /2 frames/);
  fails(() => decoder.decode(spelled(LETTERS, 'axc')), 'no-hypothesis', /row 2/);
});

test('tune counts errors under the grammar', () => {
  const samples = [{ text: 'cat', scores: framesOf(LETTERS, ['c', { o: 0.9999, a: 0.0001 }, 't']) }];
  const decoder = new CtcDecoder({ labels: LETTERS, blank: 0 });
  assert.deepEqual(
    [decoder.tune(samples).wordErrorRate, decoder.tune(samples, { grammar: /.a./ }).wordErrorRate],
    [1, 0],
  );
});
