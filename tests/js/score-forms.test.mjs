import assert from 'node:assert/strict';
import test from 'node:test';
import { beamSearch, CtcDecoder, generateSync, logSoftmax, NgramModel, splitBatch } from 'beamkit';
import { fails } from './helpers.mjs';

const decoder = new CtcDecoder({ labels: ['', 'a'], blank: 0 });

test('arrays nested three deep are read as a tensor of those dims', () => {
  const rows = [
    [0, 1],
    [1, 0],
    [0, 1],
  ];
  assert.equal(decoder.decode([rows])[0].text, 'aa');
  assert.deepEqual(beamSearch([rows.map((row) => Float32Array.from(row))])[0].tokens, [1, 0, 1]);
  assert.deepEqual(logSoftmax([rows, rows]), logSoftmax([...rows, ...rows]));
  assert.deepEqual(generateSync(() => [rows.slice(1)], { beamWidth: 1, maxTokens: 1 })[0].tokens, [1]);
  fails(() => decoder.decode([rows, rows]), 'invalid-scores', /batch of 2/);
});

test('a transferred buffer is named, wherever it is passed', () => {
  const data = new Float32Array(8);
  structuredClone(data.buffer, { transfer: [data.buffer] });
  for (const scores of [data, [data], [[0, 1], data], { data, dims: [4, 2] }]) {
    fails(() => decoder.decode(scores), 'invalid-scores', /detached/);
  }
  fails(() => splitBatch({ data, dims: [1, 4, 2] }), 'invalid-scores', /detached/);
  fails(() => NgramModel.fromBinary(data.buffer), 'invalid-model', /detached/);
  fails(() => NgramModel.fromArpa(data.buffer), 'invalid-model', /detached/);
  assert.equal(decoder.decode(new Float32Array(0))[0].text, '');
});

test("other toolkits' binary models are named", () => {
  for (const [start, name] of [
    ['Trie Language Model\x03', /Sphinx/],
    ['\x11\0\0\0Darpa Trigram LM\0', /Sphinx/],
    ['\0\0\0\x11Darpa Trigram LM\0', /Sphinx/],
    ['SRILM_BINARY_NGRAM_002\n', /SRILM/],
    ['blmt 3 ', /IRSTLM/],
    ['\xd6\xfd\xb2\x7e', /OpenFst/],
  ]) {
    const bytes = Buffer.from(start.padEnd(200, '\x01'), 'latin1');
    fails(() => NgramModel.fromArpa(bytes), 'invalid-model', name);
    fails(() => NgramModel.fromBinary(bytes), 'invalid-model', name);
  }
});
