import { beamSearch, exactSearch, logSoftmax } from 'beamkit';
import { serve } from '../workers/protocol';
import { BEAM_WIDTH, CASES, type Timing } from './cases';
import { plainBeamSearch, plainViterbi } from './plain-js.mjs';
import { race } from './timing.mjs';

function randomLogProbs(rows: number, vocabSize: number): Float32Array {
  const logits = Float32Array.from({ length: rows * vocabSize }, () => 10 * Math.random());
  return logSoftmax(logits, { vocabSize });
}

function contenders({ search, steps, vocabSize }: (typeof CASES)[number]) {
  const data = randomLogProbs(steps, vocabSize).map(Math.exp);
  if (search === 'beam') {
    return {
      beamkit: () => beamSearch(data, { vocabSize, beamWidth: BEAM_WIDTH })[0],
      plain: () => plainBeamSearch(data, vocabSize, BEAM_WIDTH)[0],
    };
  }
  const transitions = randomLogProbs(vocabSize, vocabSize);
  return {
    beamkit: () => exactSearch(data, { vocabSize, transitions })[0],
    plain: () => plainViterbi(data, vocabSize, transitions),
  };
}

serve(async (_: null, report: (timings: Timing[]) => void) => {
  const timings: Timing[] = [];
  for (const job of CASES) {
    report(timings);
    const both = contenders(job);
    if (Math.abs(both.beamkit().score - both.plain().score) > 1e-2) throw new Error(`${job.name}: the results differ.`);
    const { beamkit, plain } = await race(both, { rounds: 3 });
    timings.push({ beamkit, plain });
  }
  return timings;
});
