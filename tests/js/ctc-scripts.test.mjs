import assert from 'node:assert/strict';
import test from 'node:test';
import { CtcDecoder, NgramModel } from 'beamkit';
import { fails, framesOf, LETTERS, range, spelled } from './helpers.mjs';

const decoderOf = (labels, options) => new CtcDecoder({ labels, blank: 0, ...options });
const read = (labels, entries, options) => decoderOf(labels, options).decode(framesOf(labels, entries))[0].text;

/** What a hotword, a lexicon and a model of the word each make of the frames. */
const readWithEach = (word, labels, entries) =>
  [{ hotwords: [word] }, { lexicon: [word] }, { languageModel: NgramModel.fromText(word) }].map((options) =>
    read(labels, entries, options),
  );

test('letters that share a capital stay apart', () => {
  const turkish = [
    ['', ...'iıkr'],
    ['k', { i: 0.55, ı: 0.45 }, 'r'],
  ];
  assert.deepEqual(readWithEach('kır', ...turkish), ['kır', 'kır', 'kır']);
  assert.equal(read(...turkish, { hotwords: ['KIR'] }), 'kır');
  assert.deepEqual(readWithEach('kır', ['', ...'İIKR'], ['K', { İ: 0.55, I: 0.45 }, 'R']), ['KIR', 'KIR', 'KIR']);
  for (const word of ['φως', 'ΦΩΣ']) {
    assert.deepEqual(readWithEach(word, ['', ...'φωσς'], ['φ', 'ω', { σ: 0.55, ς: 0.45 }]), ['φως', 'φως', 'φως']);
  }
});

test('labels meet a model however each composes its letters', () => {
  const bengali = NgramModel.fromText('ব\u09dc');
  assert.equal(
    read(['', 'ব', '\u09a1', '\u09dc'], ['ব', { '\u09a1': 0.55, '\u09dc': 0.45 }], { languageModel: bengali }),
    'ব\u09dc',
  );
  const french = NgramModel.fromText('thé');
  assert.equal(
    read(['', ...'the\u0301'], [...'the', { '': 0.55, '\u0301': 0.45 }], { languageModel: french, characterBonus: 0 }),
    'the\u0301',
  );
});

test('a hotword matches inside any script without spaces', () => {
  for (const text of ['ໄປລາວດ', 'កខគងចឆ', 'ကခဂဃငစ', 'ཀཁགངཅཆ']) {
    const letters = [...text];
    const entries = [...letters.slice(0, 4), { [letters[4]]: 0.4, [letters[5]]: 0.6 }];
    assert.equal(read(['', ...letters], entries, { hotwords: [text.slice(2, 5)] }), text.slice(0, 5));
  }
});

test("NeMo's models name each piece by its id plus 100", () => {
  const labels = ['<unk>', '▁the', '▁c', 'at', 'ot', ''];
  const languageModel = NgramModel.fromText('e f g\ne f g\nh');
  const options = { blank: 5, pieces: 'sentencepiece', silentLabels: ['<unk>'], languageModel, lmUnit: 'label' };
  assert.equal(read(labels, ['▁the', '▁c', { at: 0.45, ot: 0.55 }], options), 'the cat');
});

test("a lexicon's spellings are not words, and other columns are refused", () => {
  const entries = ['c', { ' ': 0.6, '': 0.4 }, 'a', { ' ': 0.6, '': 0.4 }, 't'];
  for (const line of ['cat\tc a t', 'cat c a t |']) assert.equal(read(LETTERS, entries, { lexicon: [line] }), 'cat');
  fails(() => decoderOf(LETTERS, { lexicon: ['cat\tK AE T'] }), 'invalid-option', /tab/);
});

test('a lexicon skips the frames that no word explains', () => {
  assert.equal(read(LETTERS, [...'go xy in'], { lexicon: ['go', 'in'] }), 'go in');
});

test('tune counts each character of a script without spaces', () => {
  const labels = ['', ...'天气汽很好号'];
  const decoder = decoderOf(labels, {
    languageModel: NgramModel.fromText('天气很好', { unit: 'character' }),
    lmUnit: 'label',
    lmWeight: 0,
  });
  const scores = framesOf(labels, ['天', { 气: 0.4, 汽: 0.6 }, '很', '号']);
  assert.equal(decoder.tune([{ text: '天气很好', scores }]).wordErrorRate, 0.25);
});

test('a stream commits its last word after a long silence', () => {
  const labels = ['', '▁go', '▁ho', 'me'];
  const stream = decoderOf(labels, { pieces: 'sentencepiece' }).stream({ commitDelay: 5 });
  const { committed, pending } = stream.push(framesOf(labels, ['▁go', '▁ho', 'me', ...Array(60).fill('')]));
  assert.deepEqual([committed.map(({ text }) => text), pending], [['go', 'home'], '']);
  stream.push(framesOf(labels, ['▁go']));
  assert.equal(stream.finish()[0].text, 'go home go');
});

test('a stream cuts a long word only between characters', () => {
  const bytes = [...Buffer.from('ລາວ')].map((byte) => `<0x${byte.toString(16).toUpperCase()}>`);
  const labels = ['', ...new Set(bytes)];
  const stream = decoderOf(labels).stream({ commitDelay: 3 });
  for (const count of range(30)) assert.equal(stream.push(spelled(labels, bytes)).pending, 'ລາວ'.repeat(count + 1));
  stream.dispose();
});
