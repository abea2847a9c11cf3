import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import test from 'node:test';
import {
  AllowedSequences,
  BeamStepper,
  beamSearch,
  CtcDecoder,
  exactSearch,
  generate,
  generateSync,
  logSoftmax,
  memoryUsage,
  NgramModel,
} from 'beamkit';
import { always, fails, LETTERS, spelled } from './helpers.mjs';

test('100,000 mixed calls, with errors, aborts and early disposal, leave the heap flat', async () => {
  const model = NgramModel.fromText('a b');
  const decoder = new CtcDecoder({ labels: LETTERS, blank: 0, languageModel: model });
  const frames = spelled(LETTERS, 'a b');
  const row = [0.2, 0.3, 0.5];
  const abortedAfterAStep = () => {
    const controller = new AbortController();
    return generate(always(row), {
      signal: controller.signal,
      repetitionPenalty: 2,
      onStep: () => controller.abort('stop'),
    });
  };
  const calls = [
    () => exactSearch([row, row], { transitions: [row, row, row], nBest: 3 }),
    () => assert.throws(() => beamSearch([row, [1, NaN, 0]])),
    () => assert.throws(() => logSoftmax([[Infinity]])),
    () => generateSync(always(row), { maxTokens: 3, required: [[0]], noRepeatNgramSize: 2 }),
    () => assert.throws(() => generateSync(always(row), { eos: 0, allowed: [[1, 2]] })),
    () => assert.rejects(abortedAfterAStep),
    () => new BeamStepper([[1]], { sampling: {} }).dispose(),
    () => new AllowedSequences([[1, 0]]).dispose(),
    () => decoder.decode(frames, { hotwords: ['b'] }),
    () => assert.throws(() => decoder.decode(frames, { hotwords: ['7'] })),
    () => assert.throws(() => decoder.align(frames, 'far too long')),
    () => assert.throws(() => decoder.tune([{ scores: frames }])),
    () => decoder.stream().dispose(),
    () => decoder.stream().finish(),
    () => assert.throws(() => new CtcDecoder({ labels: ['', 'я'], blank: 0, languageModel: model })),
    () => assert.throws(() => NgramModel.fromArpa('\\data\\\nngram 1=1\n')),
  ];
  for (const call of calls) await call();
  const before = memoryUsage();
  // Finalizers need a turn of the event loop, and this never gives one.
  for (let i = 0; i < 100_000; i++) await calls[i % calls.length]();
  const after = memoryUsage();
  assert.ok(after.used - before.used < 1024, `${after.used - before.used} bytes more`);
  assert.equal(after.reserved, before.reserved);
});

test('past a limit, a call fails with limit', () => {
  fails(() => beamSearch([[1]], { beamWidth: 100_001 }), 'limit', /beamWidth/);
  fails(() => beamSearch([new Float32Array(2 ** 22 + 1)]), 'limit', /vocabulary/);
  fails(() => generateSync(always([1]), { maxTokens: 2 ** 24 + 1 }), 'limit', /maxTokens/);
  fails(() => generateSync(always([1]), { required: [new Int32Array(5000)] }), 'limit', /required/);
  const frames = new Float32Array(2 * (2 ** 22 + 1));
  fails(() => new CtcDecoder({ labels: ['', 'a'], blank: 0 }).align(frames, 'a'.repeat(5000)), 'limit', /in parts/);
});

test('at the limits, a call works', () => {
  const row = new Float32Array(2 ** 22).fill(1, -1);
  const results = beamSearch([row], { input: 'logits', beamWidth: 100_000 });
  assert.deepEqual([results.length, results[0].tokens, results.at(-1).tokens], [100_000, [2 ** 22 - 1], [99_998]]);
});

test('out of memory is a limit error that leaks nothing, and the next call works', () => {
  const script = `
    import * as kit from 'beamkit';
    const rows = new Array(3000).fill(Float32Array.of(0.1, 0.2, 0.3, 0.4));
    const tooBig = [
      () => kit.beamSearch(rows, { beamWidth: 2000 }),
      () => kit.generateSync(({ count }) => new Array(count).fill(new Float32Array(2 ** 22)), { input: 'logits', renormalize: true }),
      () => new kit.CtcDecoder({ labels: ['', 'a', 'b', 'c'], blank: 0 }).decode(rows, { beamWidth: 1e5, beamThreshold: Infinity }),
    ];
    const codes = tooBig.map((call) => { try { call(); } catch (error) { return error.code; } });
    console.log(JSON.stringify([codes, kit.memoryUsage().used < 65536, kit.greedySearch(rows.slice(0, 1)).tokens]));`;
  const flags = ['--wasm-max-mem-pages=384', '--input-type=module', '-e', script];
  const output = execFileSync(process.execPath, flags, { cwd: new URL('.', import.meta.url), timeout: 60_000 });
  assert.deepEqual(JSON.parse(output), [['limit', 'limit', 'limit'], true, [3]]);
});
