import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import test from 'node:test';
import { gunzipSync } from 'node:zlib';
import { generateSync, memoryUsage, Vocabulary } from 'beamkit';
import fc from 'fast-check';
import { always, check, fails, range } from './helpers.mjs';

const read = (name) =>
  gunzipSync(readFileSync(new URL(`../data/tokenizers/${name}.json.gz`, import.meta.url))).toString();
const tokenizer = (pieces, decoder) => ({ model: { vocab: pieces.map((piece) => [piece, 0]) }, decoder });

for (const [name, { size, cases }] of Object.entries(JSON.parse(read('decoded')).tokenizers)) {
  test(`a ${name} tokenizer decodes as Python's does, however its file is given`, () => {
    const text = read(name);
    const parsed = JSON.parse(text);
    for (const form of [text, parsed, `\ufeff${JSON.stringify(parsed, null, 2).replaceAll('\n', '\r\n')}`]) {
      const vocabulary = Vocabulary.fromTokenizerJson(form);
      assert.equal(vocabulary.size, size);
      for (const { ids, text } of cases) assert.equal(vocabulary.decode(ids), text);
    }
  });
}

test('any bytes decode as TextDecoder has them, and texts that print alike are one result', () => {
  const bytes = [0x61, 0x80, 0xa0, 0xbb, 0xbf, 0xc3, 0xe0, 0xed, 0xef, 0xf0, 0xf4];
  const vocabulary = new Vocabulary(bytes.map((byte) => Uint8Array.of(byte)));
  const decoder = new TextDecoder('utf-8', { ignoreBOM: true });
  const expected = (tokens) => decoder.decode(Uint8Array.from(tokens, (token) => bytes[token]));
  check([fc.array(fc.nat(bytes.length - 1))], (tokens) => assert.equal(vocabulary.decode(tokens), expected(tokens)));

  const search = (options) =>
    generateSync(always(bytes.map(() => 0.05)), { maxTokens: 3, beamWidth: 2000, ...options });
  const texts = new Set(search({}).map(({ tokens }) => expected(tokens)));
  assert.deepEqual(
    search({ vocabulary })
      .map(({ text }) => text)
      .sort(),
    [...texts].sort(),
  );
});

test('special tokens, timestamps, gaps and ids past the end print nothing', () => {
  const json = tokenizer(['▁a', 'b'], { type: 'Metaspace', replacement: '▁' });
  json.added_tokens = [
    { id: 3, content: '<s>', special: true },
    { id: 4, content: '<|1.02|>', special: false },
    { id: 5, content: '<tool>', special: false },
  ];
  assert.equal(Vocabulary.fromTokenizerJson(json).decode([3, 4, 0, 2, 99, 1, 0, 5]), 'ab a<tool>');
});

test('what is not a tokenizer, or cannot be followed, is named', () => {
  const from = (json) => () => Vocabulary.fromTokenizerJson(json);
  for (const json of ['{"a": 0}', '<html>', null, new Uint8Array(3), { model: { vocab: { a: -1 } } }]) {
    fails(from(json), 'invalid-option', /tokenizer\.json/);
  }
  fails(from(tokenizer(['a'], { type: 'CTC' })), 'unsupported', /CTC/);
  fails(from(tokenizer(['a'], { type: 'Replace', pattern: { Regex: 'a+' }, content: ' ' })), 'unsupported', /Replace/);
  fails(from(tokenizer(['a'], null)), 'unsupported', /without a decoder/);
  fails(from({ model: { vocab: { a: 2 ** 30 } } }), 'limit');
  fails(() => new Vocabulary(['a', 7]), 'invalid-option', /pieces\[1\]/);
  fails(() => new Vocabulary(['a'.repeat(2000)]), 'limit', /Token 0/);
});

test('a vocabulary keeps only the latest lists, frees them with itself, and outlives its disposal in a search', () => {
  const before = memoryUsage().used;
  const vocabulary = new Vocabulary([null, ' a', ' b']);
  const search = (options) =>
    generateSync(always([0.2, 0.5, 0.3]), { eos: 0, maxTokens: 3, vocabulary, ...options })[0].text;
  const list = ['a'];
  assert.equal(search({ bannedPhrases: list }), ' b b b');
  list[0] = 'b';
  assert.equal(search({ bannedPhrases: list }), ' a a a');
  for (const i of range(200)) search({ hotwords: [`b${i}`], required: [i % 2 ? 'a' : 'b'] });
  assert.equal(search({ bannedPhrases: ['a'], onStep: () => vocabulary.dispose() }), ' b b b');
  fails(() => search({}), 'disposed');
  assert.equal(memoryUsage().used, before);
});
