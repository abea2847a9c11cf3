import assert from 'node:assert/strict';
import test from 'node:test';
import { CtcDecoder } from 'beamkit';
import fc from 'fast-check';
import { seededRandom } from '../../bench/random.mjs';
import { loadOcrLines } from '../data/ocr/load.mjs';
import { check, everySequence, fails, framesOf, LETTERS, near, range, spelled } from './helpers.mjs';

const UNPRUNED = { beamWidth: 5000, nBest: 5000, beamThreshold: Infinity, tokenThreshold: Infinity };
const letters = new CtcDecoder({ labels: LETTERS, blank: 0 });
const textOf = (labels, options, entries) =>
  new CtcDecoder({ labels, blank: 0, ...options }).decode(framesOf(labels, entries))[0].text;

/** Options, and the bytes that each column prints. */
const ALPHABETS = [
  [
    { labels: ['a', '|', '<pad>', '<s>', 'a'], blank: 2, wordDelimiter: '|', silentLabels: ['<s>'] },
    ['a', ' ', '', '', 'a'],
  ],
  [{ labels: ['▁a', 'a', 'ab', 'b', '_'], blank: 4, pieces: 'sentencepiece' }, [' a', 'a', 'ab', 'b', '']],
  [{ labels: ['', '▁', 'é', '<0xC3>', '<0xA9>'], blank: 0, pieces: 'sentencepiece' }, ['', ' ', 'é', [0xc3], [0xa9]]],
];

test('an unpruned search and align equal brute force, with merged columns, pieces and bytes', () => {
  check(
    [fc.constantFrom(...ALPHABETS), fc.nat(), fc.nat(4)],
    ([options, printed], seed, frames) => {
      const random = seededRandom(seed);
      const rows = range(frames).map(() => Float32Array.from(printed, random));
      const totals = new Map();
      for (const path of everySequence(frames, printed.length)) {
        const kept = path.filter((column, t) => options.labels[column] !== options.labels[path[t - 1]]);
        const text = Buffer.concat(kept.map((column) => Buffer.from(printed[column])))
          .toString()
          .trim()
          .replace(/ +/g, ' ');
        totals.set(text, (totals.get(text) ?? 0) + path.reduce((p, column, t) => p * rows[t][column], 1));
      }
      const decoder = new CtcDecoder(options);
      const results = decoder.decode(rows, UNPRUNED);
      assert.deepEqual(results.map(({ text }) => text).sort(), [...totals.keys()].sort());
      for (const { text, logProb } of results.filter(({ text }) => !text.includes('\uFFFD'))) {
        near(logProb, Math.log(totals.get(text)), 1e-8);
        near(decoder.align(rows, text).logProb, logProb, 1e-8);
      }
      decoder.dispose();
    },
    60,
  );
});

test('greedy decoding of real OCR output equals the recorded text', () => {
  const { labels, blank, lines } = loadOcrLines();
  const decoder = new CtcDecoder({ labels, blank });
  for (const { scores, greedy } of lines) assert.equal(decoder.greedy(scores).text, greedy.trim().replace(/ +/g, ' '));
});

test('greedy, decode and align agree on spans and on the confidence of tokens', () => {
  const scores = framesOf(LETTERS, ['', { h: 0.7, '': 0.3 }, { h: 0.9, '': 0.1 }, { i: 0.8, '': 0.2 }, ' ', '', 'a']);
  for (const result of [letters.greedy(scores), letters.decode(scores)[0], letters.align(scores, ' HI  a\n')]) {
    const brief = ({ text, start, end, confidence }) => [text, start, end, Number(confidence.toFixed(4))];
    assert.deepEqual(
      result.words.map((word) => brief(word).slice(0, 3)),
      [
        ['hi', 1, 4],
        ['a', 6, 7],
      ],
    );
    assert.deepEqual(result.tokenSpans.map(brief), [
      ['h', 1, 3, 0.9],
      ['i', 3, 4, 0.8],
      [' ', 4, 5, 1],
      ['a', 6, 7, 1],
    ]);
  }
  fails(() => letters.align(scores, 'hi there'), 'no-hypothesis');
  fails(() => letters.align(scores, '5'), 'invalid-option', /"5"/);
});

test('label conventions must be stated, and null takes labels as they are', () => {
  fails(() => textOf(['', '▁a'], {}, []), 'invalid-option', /sentencepiece/);
  fails(() => textOf(['', '##a'], {}, []), 'invalid-option', /wordpiece/);
  fails(() => textOf(['', '|', 'a'], {}, []), 'invalid-option', /wordDelimiter/);
  fails(() => textOf(['', 'a'], { wordDelimiter: '|' }, []), 'invalid-option', /wordDelimiter/);
  fails(() => new CtcDecoder({ labels: { a: 0, b: 2 }, blank: 0 }), 'invalid-option', /"b"/);
  assert.equal(textOf(['', '▁a', '<0x41>'], { pieces: null }, ['▁a', '<0x41>']), '▁a<0x41>');
  assert.equal(textOf(['', '|', 'a'], { wordDelimiter: null }, ['a', '|']), 'a|');
  assert.equal(textOf(['', '你', '好'], {}, ['你', '好', '', '好']), '你好好');
});

test('each hotword match earns its weight, at word boundaries only', () => {
  const labels = [...LETTERS, ...'北京市'];
  const decoder = new CtcDecoder({ labels, blank: 0, hotwordWeight: 3 });
  const words = fc.array(fc.constantFrom('a', 'b', 'ab'), { minLength: 1, maxLength: 3 }).map((list) => list.join(' '));
  const matches = (text, hotwords) => {
    const [{ score, logProb }] = decoder.decode(spelled(labels, text), { hotwords });
    return (score - logProb) / 3;
  };
  check([words, words, fc.uniqueArray(words)], (head, tail, hotwords) => {
    const text = `${head} ${tail}`;
    const expected = hotwords.flatMap((phrase) => [...text.matchAll(new RegExp(`(?=\\b${phrase}\\b)`, 'g'))]);
    near(matches(text, hotwords), expected.length);
  });
  near(matches("anne's, anne", ['ANNE', 'anne', ' ']), 2);
  near(matches('a北京市', ['北京', 'a']), 2);
});

test('hotwords may be spelled by any pieces, and are allowed beside a lexicon', () => {
  const labels = ['', '▁k', '▁c', 'a', 't', 'at'];
  const entries = [{ '▁c': 0.7, '▁k': 0.3 }, 'at'];
  assert.equal(textOf(labels, { pieces: 'sentencepiece', hotwords: ['kat'] }, entries), 'kat');
  assert.equal(textOf(labels, { pieces: 'sentencepiece', lexicon: ['KAT', 'dog'] }, entries), 'kat');
  assert.equal(textOf(labels, { pieces: 'sentencepiece', lexicon: ['kat'], hotwords: ['cat'] }, entries), 'cat');
  fails(
    () => textOf(labels, { pieces: 'sentencepiece', hotwords: ['cat dog'] }, []),
    'invalid-option',
    /"cat dog".*"d"/,
  );
  fails(() => textOf(labels, { pieces: 'sentencepiece', lexicon: ['dog'] }, []), 'invalid-option', /lexicon.*dog/);
});

test('a lexicon outlasts frames that it rules out, or gives the completed words', () => {
  const lexicon = '\uFEFFcat\r\ndog\r\n'.split('\n');
  const noisy = spelled(LETTERS, 'cat dxg cat').map((row) => row.map((p) => p || 1e-6));
  assert.equal(new CtcDecoder({ labels: LETTERS, blank: 0, lexicon }).decode(noisy)[0].text, 'cat dog cat');
  assert.equal(textOf(LETTERS, { lexicon }, [...'cat do']), 'cat');
  assert.equal(textOf(LETTERS, { lexicon }, [...'cat x']), 'cat');
});

test('a frame with nothing possible is an error that names it', () => {
  fails(() => letters.decode(framesOf(LETTERS, ['a', {}])), 'no-hypothesis', /row 1/);
});

test('a decomposed accent means what the labels make of it', () => {
  const lexicon = ['e\u0301', 'a'];
  assert.equal(textOf(['', 'a', 'é'], { lexicon }, [{ é: 0.6, a: 0.4 }]), 'é');
  assert.equal(textOf(['', 'a', 'e', '\u0301'], { lexicon }, ['e', '\u0301']), 'e\u0301');
});
