// Pipeline calls at 4 beams: the share that is not the model, and the time against @xenova/transformers 2.17.2,
// the last version with a beam search, on the same ONNX files. `--quick` makes one call of each.
import { fork } from 'node:child_process';
import { once } from 'node:events';
import { text } from 'node:stream/consumers';
import { checkpointFolder } from '../../scripts/checkpoints.mjs';
import { install } from '../../scripts/install.mjs';
import { stop } from '../../scripts/run.mjs';
import { duration, median, printTable, ratio } from '../measure.mjs';

install('tests/models');
install('bench/transformers');
const { recordedCalls } = await import('../../tests/models/support.mjs');

const quick = process.argv.includes('--quick');
const ROUNDS = quick ? 1 : 3;
const BEAMS = { num_beams: 4, num_return_sequences: 1 };

const first = (name, count, changes) =>
  recordedCalls(name, 'plain')
    .slice(0, quick ? 1 : count)
    .map(({ input, options }) => ({ input, options: { ...options, ...BEAMS, ...changes } }));

const longPrompt = recordedCalls('t5-small', 'plain')
  .slice(0, 25)
  .map(({ input }) => input.split(': ')[1])
  .join(' ');

const WORKLOADS = {
  't5-small': { 'a sentence': first('t5-small', 4) },
  distilgpt2: {
    '24 tokens after a few words': first('distilgpt2', 1, { max_new_tokens: 24 }),
    '24 tokens after a paragraph': [{ input: longPrompt, options: { ...BEAMS, max_new_tokens: 24 } }],
  },
  'whisper-tiny': {
    '7 s of speech': first('whisper-tiny', 1),
    'the same, with timestamps': first('whisper-tiny', 1, { return_timestamps: true }),
  },
};

async function startWorker(library, name) {
  const child = fork(new URL('worker.mjs', import.meta.url), [library, name], { silent: true });
  // The older ONNX Runtime prints pages of warnings, which matter only if the worker fails.
  const log = text(child.stderr);
  child.on('exit', async (code) => code && stop(await log));
  await once(child, 'message');
  return {
    stop: () => child.kill(),
    /** The mean of each measurement over the calls. */
    async run(calls) {
      const means = {};
      for (const call of calls) {
        child.send(call);
        const [measured] = await once(child, 'message');
        for (const [key, value] of Object.entries(measured)) means[key] = (means[key] ?? 0) + value / calls.length;
      }
      return means;
    },
  };
}

const times = [];
const rowCounts = [];
for (const [name, workloads] of Object.entries(WORKLOADS)) {
  await checkpointFolder(name);
  const workers = [await startWorker('beamkit', name), await startWorker('version 2', name)];
  for (const [workload, calls] of Object.entries(workloads)) {
    if (!quick) for (const worker of workers) await worker.run(calls);
    const [ours, theirs] = [[], []];
    for (let round = 0; round < ROUNDS; round++) {
      ours.push(await workers[0].run(calls));
      theirs.push(await workers[1].run(calls));
    }
    const [ourCall, theirCall] = [ours, theirs].map((rounds) => median(rounds.map(({ call }) => call)));
    const shareBesides = (part) =>
      `${(100 * median(ours.map((round) => (round.generate - round[part]) / round.call))).toFixed(1)}%`;
    const work = `${name}, ${workload}`;
    times.push({
      Call: work,
      beamkit: duration(ourCall),
      'Search and glue': shareBesides('model'),
      'With forward’s own': shareBesides('runtime'),
      '@xenova/transformers': duration(theirCall),
      'Speed-up': ratio(theirCall / ourCall),
    });
    const both = (key) => [ours, theirs].map(([round]) => Math.round(round[key])).join(' / ');
    rowCounts.push({ Call: work, Encoder: both('encoderRows'), Prompt: both('promptRows'), Later: both('laterRows') });
  }
  for (const worker of workers) worker.stop();
}

printTable('Transformers.js at 4 beams, fp32, each library with its own ONNX Runtime and default threads', times);
console.log(`
Shares are of the pipeline call. Search and glue is generate() less the model's forward() and encoder calls;
the next column adds the JavaScript that Transformers.js runs inside those, around ONNX Runtime.`);
printTable('Rows that the model ran for one input: beamkit / @xenova/transformers', rowCounts);
