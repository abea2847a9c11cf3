import assert from 'node:assert/strict';
import test from 'node:test';
import { CtcDecoder, memoryUsage, NgramModel } from 'beamkit';
import fc from 'fast-check';
import { wordErrorRate } from '../../bench/ctc/errors.mjs';
import { readDocuments, readSpeech, readTrainingText } from '../../bench/data/sets.mjs';
import { check, framesOf, LETTERS, near, spelled } from './helpers.mjs';

const languageModel = NgramModel.fromText(readTrainingText());
const decoderOf = (options) => new CtcDecoder({ labels: LETTERS, blank: 0, ...options });
const best = (entries, options) => decoderOf(options).decode(framesOf(LETTERS, entries))[0];

test('the default weights follow from the labels', () => {
  const wordBonusOf = (more, options) =>
    decoderOf({ labels: [...LETTERS, ...more], languageModel, ...options }).weights.wordBonus;
  assert.deepEqual(
    [[], ['7'], ['A']].map((more) => wordBonusOf(more)),
    [-3, 3, 3],
  );
  assert.equal(wordBonusOf(['7', '|'], { wordDelimiter: '|' }), -3);
  assert.equal(wordBonusOf([], { wordBonus: 1 }), 1);
  const thin = NgramModel.fromText(readTrainingText().slice(0, 20_000));
  assert.equal(wordBonusOf([], { languageModel: thin }), -2);
  assert.deepEqual(Object.values(decoderOf({ lmWeight: 1 }).weights), [0, 0, 0, 0]);
});

test('a model of prose mends business lines and speech, and spoils no correct line of a form', () => {
  const sets = [
    [readDocuments(), 'business', 0.5],
    [readSpeech(), 'clean', 0.65],
  ];
  for (const [{ options, samples: all }, name, share] of sets) {
    const decoder = new CtcDecoder({ ...options, languageModel });
    const samples = all.filter(({ set }) => set === name);
    const greedy = samples.map(({ scores }) => decoder.greedy(scores).text);
    const beam = samples.map(({ scores }) => decoder.decode(scores)[0].text);
    assert.ok(wordErrorRate(samples, beam) <= share * wordErrorRate(samples, greedy));
    if (name === 'business') assert.ok(samples.every(({ text }, at) => greedy[at] !== text || beam[at] === text));
  }
});

test('no weights glue unknown words across a likely space', () => {
  const word = fc.constantFrom('kiwi', 'sushi', 'zorb', 'ix', 'quokka');
  const weights = fc.record({ wordBonus: fc.integer({ min: -6, max: 2 }), unknownWordPenalty: fc.nat(4) });
  const decoder = decoderOf({ languageModel, beamThreshold: 30 });
  check(
    [word, word, weights],
    (first, second, options) => {
      const entries = [...'we saw '].concat(
        ...[...first].map((letter) => [letter, '']),
        { ' ': 0.7, '': 0.3 },
        ...[...second].map((letter) => [letter, '']),
      );
      assert.equal(decoder.decode(framesOf(LETTERS, entries), options)[0].text, `we saw ${first} ${second}`);
    },
    60,
  );
});

test('the bonuses work, and can be tuned, without a model', () => {
  const scores = framesOf(LETTERS, ['a', { '': 0.9, ' ': 0.1 }, 'b']);
  const decoder = decoderOf();
  const { weights, wordErrorRate: rate } = decoder.tune([{ scores, text: 'a b' }]);
  const [{ text, score, logProb }] = decoder.decode(scores, weights);
  assert.deepEqual([decoder.decode(scores)[0].text, text, rate, weights.lmWeight], ['ab', 'a b', 0, 0]);
  near(score, logProb + 2 * weights.wordBonus + 2 * weights.characterBonus);
});

test('a hotword earns its own weight, or one that leaves clear text alone', () => {
  const [{ score, logProb }] = decoderOf({ hotwordWeight: 2 }).decode(spelled(LETTERS, 'a b'), {
    hotwords: ['a', { text: 'b', weight: -5 }],
  });
  near(score - logProb, -3);
  assert.equal(best(Array(50).fill({ '': 0.998, a: 0.002 }), { hotwords: ['a'] }).text, '');
  assert.equal(best([...'car', { t: 0.99, '': 0.01 }], { hotwords: ['car'] }).text, 'cart');
  assert.equal(best([{ e: 0.99, a: 0.01 }, ...'pixaban'], { hotwords: ['apixaban'] }).text, 'apixaban');
  assert.deepEqual(
    ['New York', 'r2d2'].map((text) => decoderOf().canSpell(text)),
    [true, false],
  );
});

test("a word's confidence is its share of the readings, however early the rival lost", () => {
  const entries = [...'a ca', { '': 0.6, r: 0.4 }, 't', ...' is on the mat'];
  for (const options of [{}, { nBest: 2 }, { commitDelay: 1 }]) {
    const confidences = best(entries, options).words.map(({ confidence }) => Number(confidence.toFixed(3)));
    assert.deepEqual(confidences, [1, 0.6, 1, 1, 1, 1]);
  }
});

test('decoders share what they derive from a model', () => {
  const first = decoderOf({ languageModel });
  const before = memoryUsage().used;
  const second = decoderOf({ languageModel, labels: [...LETTERS, 'A'] });
  assert.ok(memoryUsage().used - before < 50_000);
  first.dispose();
  second.dispose();
});
