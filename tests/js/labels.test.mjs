import assert from 'node:assert/strict';
import test from 'node:test';
import { CtcDecoder, labelOptions, parseLabels } from 'beamkit';
import { fails, framesOf, range } from './helpers.mjs';

/** What decoding and greedy decoding both read from frames that are sure of these columns. */
function read(options, columns, width = options.labels.length) {
  const decoder = new CtcDecoder({ blank: 0, ...options });
  const frames = columns.map((column) => Array.from({ length: width }, (_, at) => Number(at === column)));
  const { text } = decoder.greedy(frames);
  assert.equal(decoder.decode(frames)[0].text, text);
  return text;
}

test('each kind of piece gives its words, to decoding, hotwords, a lexicon and align', () => {
  for (const [labels, pieces] of [
    [['', 'Ġgo', 'Ġcaf', 'Ã', '©'], 'bytelevel'],
    [['', 'go</w>', 'ca', 'f', 'é</w>'], 'wordend'],
    [['', 'go', 'ca@@', 'f@@', 'é'], 'subword-nmt'],
    [['', '▁go', '▁caf', '<0xC3>', '<0xA9>'], 'sentencepiece'],
    [['', 'go', 'ca', '##f', '##é'], 'wordpiece'],
  ]) {
    const options = labelOptions(labels);
    assert.deepEqual(options, { labels, blank: 0, pieces });
    const columns = [1, 2, 3, 4, 1];
    for (const more of [{}, { lexicon: ['go', 'café'] }, { hotwords: ['café go'] }]) {
      assert.equal(read({ ...options, ...more }, columns), 'go café go');
    }
    const frames = framesOf(
      labels,
      columns.map((column) => labels[column]),
    );
    const { words, logProb } = new CtcDecoder(options).align(frames, '"Go, café (go)!"');
    assert.deepEqual(
      words.map(({ text, start, end }) => `${text} ${start}-${end}`),
      ['go 0-1', 'café 1-4', 'go 4-5'],
    );
    assert.equal(logProb, 0);
  }
});

test('marks that cannot be letters need no setting, and Maltese Ġ stays a letter', () => {
  assert.equal(read({ labels: ['', 'Ġgo', 'Ġho', 'me'] }, [1, 2, 3]), 'go home');
  assert.equal(read({ labels: ['', 'go', '</w>', 'ho', 'me</w>'] }, [1, 2, 3, 4]), 'go home');
  assert.equal(read({ labels: ['', 'go', 'ho@@', 'me'] }, [1, 2, 3]), 'go home');
  assert.equal(read({ labels: ['', 'é', ...range(300).map((i) => `a${i}`)] }, [1, 2]), 'éa0');
  assert.equal(read({ labels: ['', 'Ġ', 'a', ' '] }, [1, 2]), 'Ġa');
  assert.equal(read({ labels: ['', 'Ġgo', 'a</w>'], pieces: null }, [1, 2]), 'Ġgoa</w>');
});

test('a space may be spelled out', () => {
  for (const space of ['<space>', '<SPACE>', '[SPACE]']) {
    assert.equal(read({ labels: ['<blank>', space, 'a', '|'] }, [2, 1, 3]), 'a |');
  }
  assert.equal(read({ labels: ['', '<space>', 'a', ' '] }, [2, 1, 2, 3, 2]), 'a a a');
  assert.equal(read({ labels: ['', '<space>', 'a'], wordDelimiter: null }, [2, 1]), 'a<space>');
});

test('special tokens are silent by default, and under any of their names', () => {
  const labels = ['[PAD]', 'a', '[UNK]', '</s>', '[noise]'];
  assert.equal(read({ labels }, [1, 2, 3, 4]), 'a[noise]');
  assert.equal(read({ labels, silentLabels: ['<unk>'] }, [1, 2, 3]), 'a</s>');
  assert.equal(read({ labels, silentLabels: [] }, [1, 2]), 'a[UNK]');
});

test('lines of a file lose their line ends, byte-order mark and ids', () => {
  for (const labels of [
    ['', ...'a\r\nb\r\n \r\nc'.split('\n')],
    ['', ...'\ufeffa\nb\n \nc'.split('\n')],
    '\ufeff<blk> 0\r\na 1\r\nb 2\r\n  3\r\nc 4\r\n'.split('\n'),
    ['c\t4', 'a\t1', '<blk>\t0', '<space>\t3', 'b\t2'],
    ['<blk> 0', 'a 1', 'b 2', ' 3', 'c 4', '#0 5', '#1 6'],
    ['', 'a ', 'b\t', ' ', 'c  '],
    ['', 'a 1', 'b 2', '<space> 3', 'c 4'],
    ['<blk>\t0', 'a\t-1.5', 'b\t-2', '<space>\t-2.25', 'c\t-3'],
  ]) {
    assert.equal(read({ labels }, [1, 2, 3, 4], 5), 'ab c');
  }
  assert.equal(read({ labels: ['', ';\r', 'a', ')\r'] }, [1, 2]), ';\ra');
  fails(() => read({ labels: ['| 94802', 'E 51860', 'T 38431'] }, []), 'invalid-option', /"\| 94802".*ids/);
});

test('a blank that is an ordinary label is refused where another column is plainly the blank', () => {
  fails(() => read({ labels: [...'a\nb\n'.split('\n'), ' '] }, []), 'invalid-option', /blank is 0.*last newline/);
  fails(() => read({ labels: ['a', 'b', '[PAD]'] }, []), 'invalid-option', /Set blank: 2/);
  assert.equal(read({ labels: ['_', 'a', ''] }, [1, 2, 1]), 'aa');
  assert.equal(read({ labels: ['<s>', '<pad>', 'a'] }, [2, 0, 2]), 'aa');
});

test('a vocabulary may be a Map, go either way, or be nested under one language', () => {
  const vocabulary = { a: 1, '<pad>': 0 };
  const byColumn = { 1: 'a', 0: '<pad>' };
  for (const labels of [
    new Map(Object.entries(vocabulary)),
    byColumn,
    new Map([
      [1, 'a'],
      [0, ''],
    ]),
    { eng: vocabulary },
  ]) {
    assert.equal(read({ labels }, [1], 2), 'a');
  }
  fails(
    () => read({ labels: { eng: vocabulary, fra: vocabulary } }, []),
    'invalid-option',
    /language.*labels\["eng"\]/,
  );
});

test("labelOptions finds wav2vec2's conventions, and does not guess a blank", () => {
  const labels = ['a', '|', '[UNK]', '[PAD]'];
  assert.deepEqual(labelOptions({ a: 0, '|': 1, '[UNK]': 2, '[PAD]': 3 }), { labels, blank: 3, wordDelimiter: '|' });
  assert.equal(labelOptions(['<pad>', 'a', '<blk>']).blank, 2);
  assert.equal(labelOptions(['a', '_'], 1).blank, 1);
  assert.equal(read(labelOptions(['', '▁', 'a']), [2, 1, 2]), 'a a');
  fails(() => labelOptions(['a', 'b']), 'invalid-option', /blank/);
});

test('parseLabels reads JSON and lines, as editors save them', () => {
  const labels = ['[PAD]', '"', ' ', 'é'];
  for (const text of [
    JSON.stringify(labels),
    `\ufeff${JSON.stringify(Object.fromEntries(labels.map((label, id) => [label, id])), null, 2)}\r\n`,
    labels.join('\n'),
    `\ufeff${labels.join('\r\n')}\r\n\r\n`,
    '[PAD] \r"\t\r \ré\r',
    labels.map((label, id) => `${label} ${id}\n`).join(''),
  ]) {
    assert.deepEqual(parseLabels(text), labels);
  }
  assert.deepEqual(parseLabels('{\n"\na'), ['{', '"', 'a']);
  assert.deepEqual(parseLabels('a\n \n   \n'), ['a', ' ']);
  for (const text of ['{"a": 0,}', '// labels\n{"a": 0}']) fails(() => parseLabels(text), 'invalid-option', /JSON/);
  fails(() => parseLabels(Buffer.from('a\nb', 'utf16le').toString()), 'invalid-option', /UTF-8/);
  fails(() => parseLabels('\n'), 'invalid-option', /empty/);
});

test('a letter meets the labels in whichever form they have it', () => {
  for (const letters of [
    ['\u09dc'],
    ['\u09a1', '\u09bc'],
    ['ệ'],
    ['ê', '\u0323'],
    ['e', '\u0323', '\u0302'],
    ['\uf90a'],
    [...'한'.normalize('NFD')],
  ]) {
    const labels = ['', 'x', ...letters];
    const own = letters.join('');
    const frames = framesOf(
      labels,
      letters.map((letter) => ({ x: 0.6, [letter]: 0.4 })),
    );
    for (const word of [own, own.normalize('NFC'), own.normalize('NFD')]) {
      const decoder = new CtcDecoder({ labels, blank: 0, lexicon: [word] });
      assert.equal(decoder.decode(frames)[0].text, own);
      assert.equal(decoder.align(frames, word).text, own);
    }
  }
});
