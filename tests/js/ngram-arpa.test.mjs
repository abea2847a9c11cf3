import assert from 'node:assert/strict';
import { Readable } from 'node:stream';
import test from 'node:test';
import { gzipSync } from 'node:zlib';
import { memoryUsage, NgramModel } from 'beamkit';
import { assertLog10, failure, inChunks, invalidModel, sample } from './ngram-support.mjs';

const pruned = sample('pruned.arpa').toString();
const small = sample('small.arpa').toString();
const recorded = sample('kenlm-scores.jsonl').toString().trim().split('\n').map(JSON.parse);

function assertKenlmScores(model) {
  for (const { words, bos, log10 } of recorded) assertLog10(model.score(words, { bos }), log10);
}

const DIALECTS = {
  plain: pruned,
  CRLF: pruned.replaceAll('\n', '\r\n'),
  CR: pruned.replaceAll('\n', '\r'),
  spaces: pruned.replaceAll('\t', ' '),
  tabs: pruned.replaceAll(' ', '\t'),
  'ragged blanks': pruned.replaceAll('\t', ' \t  ').replaceAll('\n', ' \n\t'),
  'a byte-order mark and no last break': `\uFEFF${pruned.trim()}`,
  'blank lines': pruned.replaceAll('\n', '\n\n \n'),
  'no blank lines': pruned.replaceAll('\n\n', '\n'),
  'text around the model': `Starts at the mark \\data\\\nngram 1=n\n\\1-grams:\n${pruned}Made on Tuesday`,
  'padded counts': pruned.replace(/ngram (\d)=/g, 'ngram  $1 =     '),
  exponents: pruned.replace(/-\d+\.\d+/g, (number) => Number(number).toExponential().toUpperCase()),
  'long decimals': pruned.replace(/-\d+\.\d+/g, (number) => Number(number).toFixed(30)),
  'no leading zeros': pruned.replaceAll('-0.', '-.'),
  '-inf': pruned.replace('-99.0000000', '-inf'),
  '<UNK>': pruned.replace('<unk>', '<UNK>'),
  'every back-off weight': pruned.replace(/^-\S+\t[^\t\n]+$/gm, '$&\t+0'),
  'an empty order': pruned.replace('\n\n', '\nngram 5=0\n\n').replace('\\end', '\\5-grams:\n\n\\end'),
  'an empty order with no heading': pruned.replace('\n\n', '\nngram 5=0\n\n'),
  'sorted lines': pruned.replace(/(^-.*\n)+/gm, (lines) => `${lines.trim().split('\n').sort().join('\n')}\n`),
};

for (const [name, text] of Object.entries(DIALECTS)) {
  test(`ARPA scores equal KenLM's: ${name}`, async () => {
    assertKenlmScores(NgramModel.fromArpa(text));
    assertKenlmScores(await NgramModel.fromArpaStream(inChunks(Buffer.from(text), 7)));
  });
}

test('every kind of source gives the same model', async () => {
  const bytes = new TextEncoder().encode(small);
  const models = [
    NgramModel.fromArpa(bytes),
    NgramModel.fromArpa(bytes.buffer),
    await NgramModel.fromArpaStream(inChunks(bytes, 1)),
    await NgramModel.fromArpaStream(Readable.from(inChunks(small, 5))),
    await NgramModel.fromArpaStream(new Blob([gzipSync(bytes)]).stream().pipeThrough(new DecompressionStream('gzip'))),
    ...(await Promise.all([3, 11].map((size) => NgramModel.fromArpaStream(inChunks(bytes, size))))),
  ];
  for (const model of models) assert.deepEqual(model.toBinary(), NgramModel.fromArpa(small).toBinary());
});

test('a long string is not cut inside a character', () => {
  const words = Array.from({ length: 20_000 }, (_, i) => '😀'.repeat(4) + String.fromCodePoint(0x20000 + i));
  const lines = words.map((word) => `-1 ${word}\n`).join('');
  for (const above of ['', '\n']) {
    const model = NgramModel.fromArpa(`${above}\\data\\\nngram 1=${words.length}\n\\1-grams:\n${lines}\\end\\`);
    assertLog10(model.score(words), Array(words.length).fill(-1));
  }
});

test('missing special words have their documented stand-ins', () => {
  const model = NgramModel.fromArpa('\\data\\\nngram 1=2\n\\1-grams:\n-0.5 a -3\n-Infinity 7\n\\end\\');
  assert.equal(model.order, 1);
  assertLog10(model.score(['a', 'b', '7', '<s>', '</s>']), [-0.5, -100, -Infinity, -99, 0]);
});

test('a </s> that a script added a second time is ignored, as in KenLM', () => {
  const model = NgramModel.fromArpa(small.replace('1=7', '1=8').replace('-0.5\tthe', '0\t</s>\n$&'));
  assertLog10(model.score(['</s>'], { bos: false }), [-1]);
});

const elevenOrders = Array.from({ length: 11 }, (_, i) => `ngram ${i + 1}=1\n`).join('');
const FAULTS = [
  ['', /empty/],
  ['models/en.arpa', /no \\data\\ line.*not its name.*fromText/],
  [small.slice(0, small.indexOf('yesterday </s>') + 4), /truncated.*line 19/],
  [small.replace('\\end\\', ''), /truncated/],
  [small.replace('2=4', '2=5'), /declares 5 2-grams, but 4 come before line 21/],
  [small.replace('2=4', '2=1'), /declares 1 2-grams, but 4/],
  [small.replace('3=2', '3=99999999999999999999'), /3-grams, but 2/],
  [small.replace('ngram 2=4', 'ngram 2=-4'), /Line 3 .*count/],
  [small.replace('ngram 3=2\n', ''), /heading "\\3-grams:"/],
  [small.replace('-0.75\tcafé', '-0,75\tcafé'), /Line 11 .*"-0,75"/],
  [small.replace('-0.75\tcafé', '-0,75\tcafé').replaceAll('\n', '\r\n'), /Line 11 /],
  [small.replace('-0.75\tcafé', 'nan\tcafé'), /Line 11 .*"nan"/],
  [small.replace('-0.75\tcafé', '0.75\tcafé'), /Line 11 .*above 0/],
  [small.replace('\t0.25', '\t1e99'), /Line 12 .*infinite/],
  [small.replace('opened yesterday', 'opened'), /Line 18 .*too few/],
  [small.replace('opened yesterday', 'opened the café'), /Line 18 .*"café"/],
  [small.replace('opened yesterday', 'opened today'), /Line 18 .*"today".*1-grams/],
  [small.replace('opened yesterday', 'the café'), /2-gram "the café" twice/],
  [small.replace('<s> the café', 'the café opened'), /3-gram "the café opened" twice/],
  [small.replace('\topened\t', '\tthe\t'), /Line 12 .*"the" a second time/],
  [small + small, /second model/],
  [Buffer.from(small, 'latin1'), /Line 11 .*not UTF-8/],
  [Buffer.from(`\uFEFF${small}`, 'utf16le'), /UTF-16.*UTF-8/],
  [gzipSync(small), /gzip.*DecompressionStream/],
  [gzipSync(small).toString(), /gzip/],
  ['mmap lm http://kheafield.com/code format version 5\n\0', /KenLM binary.*ARPA/],
  ['<!DOCTYPE html><title>Not found</title>', /web page/],
  ['version https://git-lfs.github.com/spec/v1\noid sha256:0\n', /Git LFS/],
  [`iARPA\n${small}`, /compile-lm/],
  [sample('small-v1.bin'), /fromBinary/],
  [Buffer.alloc(2 ** 21), /over a megabyte/],
];

test('a file that cannot be read says why, however it arrives, and leaks nothing', async () => {
  const before = memoryUsage().used;
  for (const [file, message] of FAULTS) {
    assert.throws(() => NgramModel.fromArpa(file), invalidModel(message));
    const size = Math.ceil(file.length / 1000);
    await assert.rejects(NgramModel.fromArpaStream(inChunks(Buffer.from(file), size)), invalidModel(message));
  }
  assert.ok(memoryUsage().used <= before);
});

test('a model past the limits is refused without being read to its end', async () => {
  assert.throws(() => NgramModel.fromArpa(`\\data\\\n${elevenOrders}`), failure('limit', /order.*10/));
  async function* endless() {
    yield '\\data\\\nngram 1=200000000\n\\1-grams:\n';
    for (let i = 0; ; i++) yield Array.from({ length: 10_000 }, (_, j) => `-1 ${i}.${j}\n`).join('');
  }
  await assert.rejects(NgramModel.fromArpaStream(endless()), failure('limit', /200000000 n-grams.*Prune/));
});

test("a stream is cancelled when its model fails, and a stream's own error passes through", async () => {
  let cancelled = false;
  const cancel = () => {
    cancelled = true;
  };
  const endless = new ReadableStream({ pull: (controller) => controller.enqueue(gzipSync(small)), cancel });
  await assert.rejects(NgramModel.fromArpaStream(endless), invalidModel(/gzip/));
  assert.ok(cancelled);
  const broken = new ReadableStream({ pull: (controller) => controller.error(new RangeError('offline')) });
  await assert.rejects(NgramModel.fromArpaStream(broken), RangeError);
});

test('the wrong kind of argument is named', async () => {
  assert.throws(() => NgramModel.fromArpa(Promise.resolve(small)), failure('invalid-option', /text.*Promise/));
  for (const chunks of [null, small, Buffer.from(small), new Response(small), [[1, 2]]]) {
    await assert.rejects(NgramModel.fromArpaStream(chunks), failure('invalid-option', /chunks/));
  }
});
