// What beamThreshold saves at 4 beams, in decoder rows, on the 104 inputs of the model tests. Nothing is timed.
//
//   node bench/transformers/threshold.mjs [thresholds]
import { install } from '../../scripts/install.mjs';
import { printTable } from '../measure.mjs';

install('tests');
const { rankedOutputs } = await import('beamkit/transformers');
const { loadPipeline, pipelineInput, recordedCalls } = await import('../../tests/models/support.mjs');

const given = process.argv.slice(2).map(Number);
const thresholds = given.length > 0 ? given : [1, 1.5, 2, 3];

const MODELS = ['t5-small', 'whisper-tiny', 'distilgpt2'];

const measurements = [];
for (const name of MODELS) {
  const pipe = await loadPipeline(name, { session_options: { intraOpNumThreads: 1 } });
  for (const { input, options } of recordedCalls(name, 'plain')) {
    const search = async (beamThreshold) => {
      let rows = 1;
      const onStep = ({ beams }) => {
        rows += beams.count;
      };
      const [best] = await rankedOutputs(pipe, pipelineInput(name, input), { ...options, beamThreshold, onStep });
      return { rows, best: String(best.tokens) };
    };
    const full = await search(Infinity);
    for (const threshold of thresholds) {
      const { rows, best } = await search(threshold);
      measurements.push({ name, threshold, rows, fullRows: full.rows, same: best === full.best });
    }
  }
  await pipe.dispose();
}

function summary(threshold, name) {
  const chosen = measurements.filter((one) => one.threshold === threshold && (!name || one.name === name));
  const total = (key) => chosen.reduce((sum, one) => sum + one[key], 0);
  return `${Math.round((100 * total('rows')) / total('fullRows'))}%, ${total('same')} of ${chosen.length}`;
}

printTable(
  'beamThreshold: the share of rows still scored, and the inputs whose best output is unchanged',
  thresholds.map((threshold) => ({
    beamThreshold: threshold,
    ...Object.fromEntries(MODELS.map((name) => [name, summary(threshold, name)])),
    All: summary(threshold),
  })),
);
