// Time and heap when one dimension of a job grows tenfold. Each job runs in a process of its own, for a fresh heap.
import { execFileSync } from 'node:child_process';
import { beamSearch, CtcDecoder, exactSearch, generateBatch, memoryUsage } from 'beamkit';
import { likelyLogits, randomProbs } from './inputs.mjs';
import { mebibytes, printTable, race, ratio } from './measure.mjs';

function matrix(search, { steps = 1000, vocabSize = 1000, linked, ...options }) {
  const data = randomProbs(steps, vocabSize);
  const transitions = linked ? randomProbs(vocabSize, vocabSize).map(Math.log) : undefined;
  return () => search(data, { vocabSize, transitions, ...options });
}

function generation({ vocabSize = 5000, batch = 1, maxTokens = 100, beamWidth = 4 }) {
  const rows = Array.from({ length: 61 }, (_, seed) => likelyLogits(1, vocabSize, seed));
  const scorer = ({ step, count }) => Array.from({ length: count }, (_, row) => rows[(7 * step + row) % rows.length]);
  const options = { input: 'logits', maxTokens, beamWidth, noRepeatNgramSize: 3, repetitionPenalty: 1.2 };
  return () => generateBatch(scorer, new Array(batch).fill([0]), options);
}

function ctc({ steps = 1000, beamWidth = 32 }) {
  const data = randomProbs(steps, 28, 40);
  const decoder = new CtcDecoder({ labels: ['', ...' abcdefghijklmnopqrstuvwxyz'], blank: 0, beamWidth });
  return () => decoder.decode(data);
}

const JOBS = {
  'beamSearch, steps from 1,000': (x) => matrix(beamSearch, { steps: 1000 * x }),
  'beamSearch, vocabulary from 6,000': (x) => matrix(beamSearch, { steps: 200, vocabSize: 6000 * x }),
  'beamSearch, beam from 10': (x) => matrix(beamSearch, { beamWidth: 10 * x }),
  'exactSearch, steps from 1,000': (x) => matrix(exactSearch, { steps: 1000 * x, vocabSize: 64, linked: true }),
  'exactSearch, nBest from 10': (x) => matrix(exactSearch, { nBest: 10 * x, vocabSize: 64, linked: true }),
  'generate with rules, steps from 400': (x) => generation({ maxTokens: 400 * x }),
  'generate with rules, vocabulary from 30,000': (x) => generation({ vocabSize: 30_000 * x }),
  'generate with rules, beam from 10': (x) => generation({ beamWidth: 10 * x }),
  'generate with rules, batch from 8': (x) => generation({ batch: 8 * x }),
  'CTC, frames from 2,000': (x) => ctc({ steps: 2000 * x }),
  'CTC, beam from 100': (x) => ctc({ beamWidth: 100 * x }),
};

const [flag, job, factor] = process.argv.slice(2);
if (flag === '--job') {
  const { time } = await race({ time: JOBS[job](Number(factor)) }, { rounds: 3, slice: 60 });
  console.log(JSON.stringify({ time, heap: memoryUsage().reserved }));
} else {
  const measure = (name, x) => JSON.parse(execFileSync(process.execPath, [process.argv[1], '--job', name, x]));
  const table = Object.keys(JOBS).map((name) => {
    const [usual, tenfold] = [measure(name, '1'), measure(name, '10')];
    return {
      'Ten times the': name,
      Time: ratio(tenfold.time / usual.time),
      Heap: `${mebibytes(usual.heap)} to ${mebibytes(tenfold.heap)}`,
    };
  });
  printTable('Scaling', table);
}
