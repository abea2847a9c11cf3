import assert from 'node:assert/strict';
import test from 'node:test';
import { NgramModel } from 'beamkit';
import fc from 'fast-check';
import { kneserNey, toArpa } from '../data/lm/kneser-ney.mjs';
import { assertLog10, failure, invalidModel, sample } from './ngram-support.mjs';

const emma = sample('emma.txt').toString();
const lines = emma.trim().split('\n');

function assertMatchesOracle(model, training, queries) {
  const oracle = NgramModel.fromArpa(toArpa(kneserNey(training, model.order)));
  for (const sentence of queries) {
    const words = [...sentence, '</s>'];
    const log10 = oracle.score(words).map((score) => score / Math.LN10);
    assertLog10(model.score(words), log10);
  }
}

for (const [unit, split] of Object.entries({
  word: (line) => line.split(' '),
  character: (line) => [...line.replaceAll(' ', '▁')],
})) {
  test(`models of ${unit}s equal plain Kneser-Ney at every order`, () => {
    for (let order = 1; order <= 10; order++) {
      const training = lines.slice(0, unit === 'word' ? 180 : 40);
      const model = NgramModel.fromText(training.join('\n'), { order, unit });
      assert.equal(model.order, order);
      assertMatchesOracle(model, training.map(split), lines.map(split));
    }
  });
}

test('a model of any small text equals the oracle, and sums to 1 in any context', () => {
  const words = ['a', 'b', 'c', '<unk>'];
  const sentence = fc.array(fc.constantFrom(...words), { minLength: 1, maxLength: 8 });
  const text = fc.array(sentence, { minLength: 1, maxLength: 30 });
  const property = fc.property(text, fc.integer({ min: 1, max: 10 }), sentence, (training, order, context) => {
    const model = NgramModel.fromText(training.map((line) => line.join(' ')).join('\n'), { order });
    assertMatchesOracle(model, training, [...training, context]);
    const probs = [...new Set([...training.flat(), '<unk>', '</s>'])].map((word) =>
      Math.exp(model.score([...context, word]).at(-1)),
    );
    assert.ok(Math.abs(probs.reduce((a, b) => a + b) - 1) < 1e-5);
  });
  fc.assert(property, { seed: 1, numRuns: 200 });
});

test('text as people save it gives the same model', () => {
  const forms = [
    `\uFEFF${emma.trim()}`,
    ...['\r\n', '\r', '\n\n \n', ' \n\t', '\f', '\u2028'].map((lineBreak) => emma.replaceAll('\n', lineBreak)),
    ...['  ', '\t', '\u00A0', '\u2009', '\u3000'].map((space) => emma.replaceAll(' ', space)),
    lines.map((line) => `<s> ${line} </s>`).join('\n'),
  ];
  for (const unit of ['word', 'character']) {
    const clean = NgramModel.fromText(emma, { unit }).toBinary();
    for (const form of forms) assert.deepEqual(NgramModel.fromText(form, { unit }).toBinary(), clean);
  }
});

test('characters are code points, of any size', () => {
  const training = [[...'é中▁😀…'], [...'😀、é']];
  assertMatchesOracle(NgramModel.fromText('é中 😀…\n😀、é', { unit: 'character' }), training, training);
});

test('accents are composed, unless that is turned off', () => {
  const [composed, decomposed] = ['NFC', 'NFD'].map((form) => 'café'.normalize(form));
  const model = NgramModel.fromText(decomposed);
  assert.deepEqual(model.toBinary(), NgramModel.fromText(composed).toBinary());
  assert.deepEqual(model.score([decomposed]), model.score([composed]));
  const asWritten = NgramModel.fromText(decomposed, { normalize: false });
  assert.deepEqual(asWritten.score([decomposed]), model.score([composed]));
  assert.deepEqual(asWritten.score([composed]), model.score(['other']));
});

test('what is not training text is refused', () => {
  assert.throws(() => NgramModel.fromText(' \n\n'), invalidModel(/no words/));
  assert.throws(() => NgramModel.fromText(sample('small.arpa').toString()), invalidModel(/fromArpa/));
  assert.throws(() => NgramModel.fromText(Buffer.from(emma, 'utf16le').toString()), invalidModel(/UTF-16/));
  assert.throws(() => NgramModel.fromText(sample('emma.txt')), failure('invalid-option', /text must be a string/));
});

test('options and words are checked', () => {
  for (const options of [{ order: 0 }, { order: 2.5 }, { unit: 'letter' }, { ordre: 2 }]) {
    assert.throws(() => NgramModel.fromText(emma, options), failure('invalid-option', RegExp(Object.keys(options)[0])));
  }
  assert.throws(() => NgramModel.fromText(emma, { order: 11 }), failure('limit', /order/));
  const model = NgramModel.fromText(emma);
  assert.equal(model.order, 3);
  assert.deepEqual(model.score([]), []);
  assert.throws(() => model.score('Emma was'), failure('invalid-option', /words/));
  assert.throws(() => model.score(['Emma', 3]), failure('invalid-option', /words\[1\]/));
  assert.throws(() => model.score(['Emma'], { eos: true }), failure('invalid-option', /eos/));
});
