// Search over precomputed scores, beside one copy of the input and plain JavaScript.
import { beamSearch, exactSearch, generateSync, memoryUsage } from 'beamkit';
import { plainBeamSearch, plainGenerate, plainViterbi } from '../web/src/speed/plain-js.mjs';
import { copier, randomProbs, replaying } from './inputs.mjs';
import { duration, mebibytes, printTable, race, ratio } from './measure.mjs';

const wide = [];
for (const [steps, vocabSize] of [
  [100, 6000],
  [1000, 6000],
  [200, 32_000],
  [100, 150_000],
]) {
  const data = randomProbs(steps, vocabSize);
  const times = await race({
    beamkit: () => beamSearch(data, { vocabSize, beamWidth: 10 }),
    copy: copier(data, vocabSize),
  });
  wide.push({
    'Steps × vocabulary': `${steps} × ${vocabSize.toLocaleString('en')}`,
    Time: duration(times.beamkit),
    'Cost in copies': ratio(times.beamkit / times.copy),
    Heap: mebibytes(memoryUsage().reserved),
  });
}
printTable('beamSearch on probabilities, beam 10', wide);

const tiny = randomProbs(5, 4, 1);
const scorer = replaying(
  [1, 2, 3].map((seed) => randomProbs(4, 50, 8, seed)),
  50,
);
const tags = randomProbs(1000, 64);
const transitions = randomProbs(64, 64, 2, 2).map(Math.log);
const pairs = {
  '5 × 4 matrix, beam 3': [() => beamSearch(tiny, { vocabSize: 4, beamWidth: 3 }), () => plainBeamSearch(tiny, 4, 3)],
  'Callback, vocabulary 50, beam 4, 20 steps': [
    () => generateSync(scorer, { vocabSize: 50, maxTokens: 20 }),
    () => plainGenerate(scorer, 50, 4, 20),
  ],
  'exactSearch, 1,000 steps × 64 tags': [
    () => exactSearch(tags, { vocabSize: 64, transitions }),
    () => plainViterbi(tags, 64, transitions),
  ],
};
const small = [];
for (const [Work, [beamkit, plain]] of Object.entries(pairs)) {
  const times = await race({ beamkit, plain }, { slice: 60 });
  small.push({
    Work,
    Time: duration(times.beamkit),
    'Speed over plain JavaScript': ratio(times.plain / times.beamkit),
  });
}
printTable('Small inputs', small);
