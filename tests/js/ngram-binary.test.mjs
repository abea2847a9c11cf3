import assert from 'node:assert/strict';
import test from 'node:test';
import { gzipSync } from 'node:zlib';
import { memoryUsage, NgramModel } from 'beamkit';
import { assertLog10, failure, invalidModel, sample } from './ngram-support.mjs';

const version1 = sample('small-v1.bin');

test('a file of version 1 opens, with the scores worked out from small.arpa', () => {
  const model = NgramModel.fromBinary(version1);
  assert.equal(model.order, 3);
  const sentence = ['the', 'café', 'opened', 'yesterday', '</s>'];
  assertLog10(model.score(sentence), [-0.25, -0.0625, -0.1875, -0.625, -0.125]);
  assertLog10(model.score(['café', 'opened', 'late']), [-0.5 - 0.75, -0.125 - 1.25, 0.25 - 2]);
  assertLog10(model.score(['the', 'the']), [-0.25, -0.75 - 0.25 - 0.5]);
});

test('the header and checksum are as docs/binary-format.md says', () => {
  const file = Buffer.from(NgramModel.fromArpa(sample('small.arpa')).toBinary());
  assert.equal(file.toString('latin1', 0, 8), '\x89beamLM\n');
  const fields = [8, 12, 16, 20, 24, 28, 56].map((offset) => file.readUInt32LE(offset));
  assert.deepEqual(fields, [1, 3, 7, 5, 2, 0, Buffer.byteLength('<unk><s></s>thecaféopenedyesterday')]);
  const summed = Buffer.concat([file.subarray(0, 64), file.subarray(80), Buffer.alloc(3)]);
  let [sum, sumOfSums] = [0n, 0n];
  for (let at = 0; at + 4 <= summed.length; at += 4) {
    sum += BigInt(summed.readUInt32LE(at));
    sumOfSums += sum;
  }
  assert.deepEqual([file.readBigUInt64LE(64), file.readBigUInt64LE(72)], [sum, sumOfSums]);
});

test('saving and loading change no score and no byte', () => {
  const text = sample('emma.txt').toString();
  const words = text.split(/\s+/);
  const estimated = [1, 2, 10].map((order) => NgramModel.fromText(text, { order }));
  for (const model of [
    NgramModel.fromArpa(sample('pruned.arpa')),
    NgramModel.fromText('a', { order: 5 }),
    ...estimated,
  ]) {
    const bytes = model.toBinary();
    for (const source of [bytes.buffer, Uint8Array.of(0, ...bytes).subarray(1)]) {
      const loaded = NgramModel.fromBinary(source);
      assert.deepEqual(loaded.score(words), model.score(words));
      assert.deepEqual(loaded.toBinary(), bytes);
    }
  }
});

test('every truncation and every flipped bit is an error, and leaks nothing', () => {
  NgramModel.fromBinary(version1).dispose();
  const before = memoryUsage().used;
  for (let at = 0; at < version1.length; at++) {
    assert.throws(() => NgramModel.fromBinary(version1.subarray(0, at)), invalidModel(/truncated/));
    for (let bit = 0; bit < 8; bit++) {
      assert.throws(() => NgramModel.fromBinary(version1.with(at, version1[at] ^ (1 << bit))), {
        code: 'invalid-model',
      });
    }
  }
  assert.ok(memoryUsage().used <= before);
});

test('the wrong kind of file is named, with the remedy', () => {
  const faults = [
    [sample('small.arpa'), /fromArpa/],
    [gzipSync(version1), /gzip/],
    [Buffer.from('mmap lm http://kheafield.com/code format version 5\n\0'), /KenLM/],
    [Buffer.from(version1.toString()), /handled as text/],
    [Buffer.concat([version1, version1]), /too long/],
    [version1.with(8, 2), /version 2.*Upgrade/],
  ];
  for (const [file, message] of faults) assert.throws(() => NgramModel.fromBinary(file), invalidModel(message));
  assert.throws(() => NgramModel.fromBinary('model.bin'), failure('invalid-option', /bytes/));
});

test('disposing frees the model, and leaves its saved bytes alone', () => {
  const before = memoryUsage().used;
  const model = NgramModel.fromBinary(version1);
  const saved = model.toBinary();
  model.dispose();
  model.dispose();
  assert.ok(memoryUsage().used <= before);
  assert.throws(() => model.score(['the']), failure('disposed', /NgramModel/));
  assert.throws(() => model.toBinary(), failure('disposed', /NgramModel/));
  assertLog10(NgramModel.fromBinary(saved).score(['the']), [-0.25]);
});
