// Writes the logits of some steps of a real beam search: record-rows.mjs <model> <beams> <steps> <file>.
import { writeFileSync } from 'node:fs';
import { rankedOutputs } from 'beamkit/transformers';
import { loadPipeline, pipelineInput, recordedCalls } from './support.mjs';

const [name, beams, steps, file] = process.argv.slice(2);
const pipe = await loadPipeline(name);

const recorded = [];
const forward = pipe.model.forward.bind(pipe.model);
pipe.model.forward = async (inputs) => {
  const outputs = await forward(inputs);
  if (outputs.logits.dims[0] === Number(beams)) recorded.push(Buffer.from(outputs.logits.data.slice().buffer));
  return outputs;
};

const { input, options } = recordedCalls(name, 'plain')[3];
await rankedOutputs(pipe, pipelineInput(name, input), { ...options, num_beams: Number(beams) });
if (recorded.length < Number(steps)) throw new Error(`The search ended after ${recorded.length} full steps`);
writeFileSync(file, Buffer.concat(recorded.slice(0, Number(steps))));
