// 4 beams beside @xenova/transformers 2.17.2, the last version with a beam search, on the same model files.
// It runs only on ONNX Runtime 1.14, so the time outside the runtime is the like-for-like figure.
import { install } from '../../scripts/install.mjs';
import { duration, printTable, ratio } from '../measure.mjs';
import { compare, firstCalls } from './compare.mjs';

install('bench');

const WORKLOADS = {
  't5-small': { 'a sentence': firstCalls('t5-small', 2) },
  'whisper-tiny': { '7 s of speech': firstCalls('whisper-tiny', 1) },
};

const outside = ({ generate, runtime }) => generate - runtime;
const table = [];
for await (const [Call, ours, theirs] of compare(WORKLOADS, { library: 'version 2', beams: 4 })) {
  const both = (measure) => `${duration(measure(ours))} and ${duration(measure(theirs))}`;
  table.push({
    Call,
    'Whole call': both(({ call }) => call),
    'Speed-up, runtimes included': ratio(theirs.call / ours.call),
    'generate() outside ONNX Runtime': both(outside),
    'Speed-up outside': ratio(outside(theirs) / outside(ours)),
    'Model runs': `${Math.round(ours.runs)} and ${Math.round(theirs.runs)}`,
    'Cores used': `${(ours.cpu / ours.call).toFixed(1)} and ${(theirs.cpu / theirs.call).toFixed(1)}`,
  });
}
printTable('beamkit (ONNX Runtime 1.30) and Transformers.js 2.17.2 (1.14) at 4 beams, in fp32, on one thread', table);
