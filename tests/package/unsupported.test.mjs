import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { test } from 'node:test';
import { createContext, runInContext } from 'node:vm';
import { root } from '../../scripts/run.mjs';
import { output } from './consumer.mjs';

function loadIn(globals, options) {
  const context = createContext({ module: {}, require: createRequire(import.meta.url), ...globals }, options);
  runInContext(readFileSync(join(root, 'dist/index.cjs'), 'utf8'), context);
  return context.module.exports;
}

function assertUnsupported({ BeamkitError, greedySearch, NgramModel }, message) {
  for (const work of [() => greedySearch([[1]]), () => NgramModel.fromText('a')]) {
    assert.throws(work, BeamkitError);
    assert.throws(work, { code: 'unsupported', message });
  }
}

test('without WebAssembly, the package loads and each call says what is missing', () => {
  assertUnsupported(loadIn({ WebAssembly: undefined }), /needs WebAssembly, which/);
});

test('where compiling is forbidden, the error names the policy', () => {
  assertUnsupported(loadIn({}, { codeGeneration: { wasm: false } }), /'wasm-unsafe-eval'/);
});

test('without SIMD, the error says so', { skip: process.arch !== 'x64' }, () => {
  const program = `try { require('beamkit').greedySearch([[1]]) } catch (e) { console.log(e.code, e.message) }`;
  const printed = output(root, process.execPath, ['--no-enable-sse4-1', '--eval', program]);
  assert.match(printed, /^unsupported beamkit needs WebAssembly SIMD/);
});

test('generating JavaScript from strings is never needed', () => {
  const { greedySearch } = loadIn({}, { codeGeneration: { strings: false } });
  assert.deepEqual([...greedySearch([[0.2, 0.8]]).tokens], [1]);
});
