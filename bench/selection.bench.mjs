// The ways of picking the best k, on a search whose time is mostly selection. It sets the rule for 'auto'.
import { beamSearch } from 'beamkit';
import { randomProbs } from './inputs.mjs';
import { duration, printTable, race } from './measure.mjs';

const vocabSize = 64;
const data = randomProbs(50, vocabSize, 2);
const transitions = randomProbs(vocabSize, vocabSize, 2, 2).map(Math.log);
const table = [];
for (const beamWidth of [4, 16, 32, 64, 256, 1000]) {
  const search = (selection) => [
    selection,
    () => beamSearch(data, { vocabSize, transitions, beamWidth, nBest: 1, selection }),
  ];
  const times = await race(Object.fromEntries(['auto', 'heap', 'partition', 'sort'].map(search)), {
    rounds: 5,
    slice: 15,
  });
  table.push({
    Beam: beamWidth,
    ...Object.fromEntries(Object.entries(times).map(([name, time]) => [name, duration(time)])),
  });
}
printTable('Selection: 50 steps × 64 tags with transitions', table);
