import assert from 'node:assert/strict';
import test from 'node:test';
import { CtcDecoder, NgramModel } from 'beamkit';
import fc from 'fast-check';
import { seededRandom } from '../../bench/random.mjs';
import { check, fails, framesOf, LETTERS, near, range, spelled, sum } from './helpers.mjs';

const TEXT = 'the cat sat, the cat ran\nthe dog sat on the cat\nThe dog ran';
const words = NgramModel.fromText(TEXT);
const weights = { lmWeight: 0.7, wordBonus: 1.1, characterBonus: 0.3, unknownWordPenalty: 0.9 };
const decoderOf = (options) => new CtcDecoder({ labels: LETTERS, blank: 0, languageModel: words, ...options });

test("every result's score is the documented sum", () => {
  const model = NgramModel.fromText('a ab b\nab ab a\nba b a ab', { order: 4 });
  const decoder = decoderOf({
    labels: ['', ' ', 'a', 'b'],
    languageModel: model,
    ...weights,
    beamWidth: 100,
    nBest: 100,
  });
  check(
    [fc.nat()],
    (seed) => {
      const random = seededRandom(seed);
      for (const result of decoder.decode(range(8).map(() => range(4).map(random)))) {
        const spoken = result.words.map(({ text }) => text);
        near(result.lmLogProb, sum(model.score([...spoken, '</s>'])));
        const unknown = spoken.filter((word) => !['a', 'b', 'ab', 'ba'].includes(word)).length;
        const known = result.logProb + 0.7 * result.lmLogProb + 1.1 * spoken.length + 0.3 * spoken.join('').length;
        if (unknown === 0) near(result.score, known);
        else assert.ok(result.score < known - 0.9 * unknown);
      }
    },
    30,
  );
});

test('weights of 0 equal having no model', () => {
  const random = seededRandom(3);
  const rows = range(60).map(() => LETTERS.map(() => random() ** 12));
  const zero = { lmWeight: 0, wordBonus: 0, characterBonus: 0, nBest: 5 };
  const bare = (results) => results.map(({ text, score }) => [text, score]);
  assert.deepEqual(
    bare(decoderOf(zero).decode(rows)),
    bare(decoderOf({ languageModel: undefined, nBest: 5 }).decode(rows)),
  );
});

test('an unknown word costs less if its core is known, or its spelling is likely', () => {
  const scoreOf = (text) => decoderOf({ characterBonus: 0 }).decode(spelled(LETTERS, text))[0].score;
  assert.ok(scoreOf('the dog,') > scoreOf('the dot,') + 1);
  assert.ok(scoreOf('the rat') > scoreOf('the xqz'));
});

test('case is ignored when either side has one, beyond ASCII too', () => {
  const labels = ['', ...'ΟΔΣΛ'];
  const languageModel = NgramModel.fromText('οδος\nΟδος\nοδος');
  const [best] = decoderOf({ labels, languageModel }).decode(framesOf(labels, ['Ο', { Λ: 0.6, Δ: 0.4 }, 'Ο', 'Σ']));
  assert.equal(best.text, 'ΟΔΟΣ');
  near(best.lmLogProb, sum(languageModel.score(['οδος', '</s>'])));
});

test('a model of characters or pieces scores each label', () => {
  const characters = NgramModel.fromText(TEXT.toLowerCase(), { unit: 'character' });
  const expected = sum(characters.score([...'the▁cat', '</s>']));
  const byLabel = { languageModel: characters, lmUnit: 'label' };
  near(decoderOf(byLabel).decode(spelled(LETTERS, ' the  cat '))[0].lmLogProb, expected);

  const labels = ['', '▁the', '▁c', 'at'];
  const scores = framesOf(labels, labels.slice(1));
  near(decoderOf({ ...byLabel, labels, pieces: 'sentencepiece' }).decode(scores)[0].lmLogProb, expected);
  const languageModel = NgramModel.fromText('▁the ▁c at\n▁c at');
  const [best] = decoderOf({ ...byLabel, labels, pieces: 'sentencepiece', languageModel }).decode(scores);
  near(best.lmLogProb, sum(languageModel.score([...labels.slice(1), '</s>'])));
});

test('a model that does not fit the labels is refused, with the remedy', () => {
  fails(() => decoderOf({ labels: ['', ...'абв'] }), 'invalid-model', /"(the|cat|ran|sat|dog)".*"а"/i);
  fails(
    () => decoderOf({ languageModel: NgramModel.fromText(LETTERS.join(''), { unit: 'character' }) }),
    'invalid-model',
    /'label'/,
  );
  fails(() => decoderOf({ languageModel: NgramModel.fromText('кот'), lmUnit: 'label' }), 'invalid-model', /кот/);
  fails(() => decoderOf({ lmUnit: 'label' }), 'invalid-model', /'word'/);
});

test('tune reports the error rate that its weights give, and changes nothing', () => {
  const model = NgramModel.fromText(TEXT);
  const decoder = decoderOf({ languageModel: model, lmWeight: 0, characterBonus: 0 });
  model.dispose();
  const scores = framesOf(LETTERS, [...'the c', { o: 0.8, a: 0.2 }, 't']);
  const samples = [
    { scores, text: 'The cat' },
    { scores: spelled(LETTERS, 'dog'), text: 'cat ran' },
  ];
  const tuned = decoder.tune(samples.values());
  assert.equal(tuned.wordErrorRate, 0.5);
  assert.equal(decoder.decode(scores, tuned.weights)[0].text, 'the cat');
  assert.equal(decoder.decode(scores)[0].text, 'the cot');
  fails(() => decoder.tune([]), 'invalid-option', /samples/);
  fails(() => decoder.tune([samples[0], { scores: [[1]], text: 'a' }]), 'invalid-scores', /samples\[1\]/);
});
