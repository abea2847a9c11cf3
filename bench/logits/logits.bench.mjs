// A step on logits, beside ONNX Runtime. --synthetic leaves out the real rows, which need a download.
import assert from 'node:assert/strict';

import { install } from '../../scripts/install.mjs';
import { copier, likelyLogits, replaying } from '../inputs.mjs';
import { duration, printTable, race, ratio } from '../measure.mjs';
import { RECORDED_MODELS, recordedRows } from '../recorded-rows.mjs';

install('bench');
const { generateSync } = await import('beamkit');
const { onnxSearch } = await import('./onnx-step.mjs');
const [web, node] = [await import('onnxruntime-web'), await import('onnxruntime-node')];
web.env.wasm.numThreads = 1;
const stepCount = 32;

async function compare(rows, { beams: beamWidth, vocabSize, steps }) {
  const scorer = replaying(steps, vocabSize);
  const shape = { beamWidth, vocabSize, stepCount };
  const copiers = steps.map((step) => copier(step, vocabSize));
  const contenders = {
    beamkit: () =>
      generateSync(scorer, { input: 'logits', beamWidth, vocabSize, maxTokens: stepCount, lengthPenalty: 0 })[0].score,
    web: await onnxSearch(web, scorer, shape),
    node: await onnxSearch(node, scorer, shape),
    copy: () => {
      for (let step = 0; step < stepCount; step++) copiers[step % steps.length]();
    },
  };
  assert.ok(Math.abs(contenders.beamkit() - (await contenders.node())) < 1e-2, 'The searches disagree');
  const times = await race(contenders);
  return {
    Rows: `${beamWidth} × ${vocabSize.toLocaleString('en')}, ${rows}`,
    'A step': duration(times.beamkit / stepCount),
    'Speed over onnxruntime-web': ratio(times.web / times.beamkit),
    'Speed over onnxruntime-node': ratio(times.node / times.beamkit),
    'Cost in copies': ratio(times.beamkit / times.copy),
  };
}

const table = [];
for (const [beams, vocabSize] of [
  [4, 32_128],
  [5, 51_865],
  [8, 151_936],
]) {
  const steps = [1, 2, 3, 4].map((seed) => likelyLogits(beams, vocabSize, seed));
  table.push(await compare('Gaussian', { beams, vocabSize, steps }));
}
for (const name of process.argv.includes('--synthetic') ? [] : Object.keys(RECORDED_MODELS)) {
  table.push(await compare(name, recordedRows(name)));
}
printTable('A step on logits', table);
