// Runs the same pipeline calls through two libraries in turn. `--quick` runs them once, to see that they work.
import { fork } from 'node:child_process';
import { once } from 'node:events';
import { text } from 'node:stream/consumers';
import { checkpointFolder } from '../../scripts/checkpoints.mjs';
import { install } from '../../scripts/install.mjs';
import { stop } from '../../scripts/run.mjs';
import { median } from '../measure.mjs';

install('tests');
const { recordedCalls } = await import('../../tests/models/support.mjs');

const quick = process.argv.includes('--quick');
const ROUNDS = quick ? 1 : 3;

/** The first calls of the model tests, as `{ input, options }`. */
export const firstCalls = (name, count, changes) =>
  recordedCalls(name, 'plain')
    .slice(0, count)
    .map(({ input, options }) => ({ input, options: { ...options, num_return_sequences: 1, ...changes } }));

/** The share of a call that generate() spends outside the model's forward() and encoder calls. */
export const ownShare = ({ generate, model, call }) => `${((100 * (generate - model)) / call).toFixed(1)}%`;

async function startWorker(library, name) {
  // V8 would otherwise collect garbage on the other cores.
  const options = {
    execArgv: ['--single-threaded-gc'],
    serialization: 'advanced',
    stdio: ['ignore', 'ignore', 'pipe', 'ipc'],
  };
  const child = fork(new URL('worker.mjs', import.meta.url), [library, name], options);
  // The older ONNX Runtime prints pages of warnings, which matter only if the worker fails.
  const log = text(child.stderr);
  child.on('exit', async (code) => code && stop(await log));
  await once(child, 'message');
  return child;
}

/** The mean of each measurement over the calls. */
async function runCalls(worker, calls, num_beams) {
  const means = {};
  for (const { input, options } of calls) {
    worker.send({ input, options: { ...options, num_beams, do_sample: false } });
    const [measured] = await once(worker, 'message');
    for (const [key, value] of Object.entries(measured)) means[key] = (means[key] ?? 0) + value / calls.length;
  }
  return means;
}

/**
 * Yields `[workload, ours, ...theirs]` for each of `{ model: { workload: calls } }`: the measurements of the median round
 * with beamkit at 4 beams, and with each peer's `library` at its number of `beams`.
 */
export async function* compare(workloadsByModel, ...peers) {
  for (const [name, workloads] of Object.entries(workloadsByModel)) {
    await checkpointFolder(name);
    const contenders = [];
    for (const { library, beams } of [{ library: 'beamkit', beams: 4 }, ...peers]) {
      contenders.push({ worker: await startWorker(library, name), beams });
    }
    for (const [workload, calls] of Object.entries(workloads)) {
      if (!quick) for (const { worker, beams } of contenders) await runCalls(worker, calls.slice(0, 1), beams);
      const rounds = contenders.map(() => []);
      for (let round = 0; round < ROUNDS; round++) {
        for (const [i, { worker, beams }] of contenders.entries()) rounds[i].push(await runCalls(worker, calls, beams));
      }
      const middle = (results) => results.find(({ call }) => call === median(results.map((result) => result.call)));
      yield [`${name}, ${workload}`, ...rounds.map(middle)];
    }
    for (const { worker } of contenders) worker.kill();
  }
}
