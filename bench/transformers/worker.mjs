// One library and one model, in a process of their own: two versions of ONNX Runtime cannot share one.
// Each message is a call to run, and is answered with its measurements.
import { basename, dirname } from 'node:path';
import { checkpointFolder } from '../../scripts/checkpoints.mjs';
import { loadPipeline, pipelineInput, TASKS } from '../../tests/models/support.mjs';

const [library, name] = process.argv.slice(2);

async function loadWithBeamkit() {
  const { enableBeamSearch } = await import('beamkit/transformers');
  return enableBeamSearch(await loadPipeline(name));
}

async function loadVersion2() {
  const { env, pipeline } = await import('@xenova/transformers');
  const folder = await checkpointFolder(name);
  env.allowRemoteModels = false;
  env.localModelPath = dirname(folder);
  const file = name === 'distilgpt2' ? { model_file_name: 'model' } : {};
  return pipeline(TASKS[name], basename(folder), { quantized: false, ...file });
}

const pipe = await (library === 'beamkit' ? loadWithBeamkit() : loadVersion2());
const { model } = pipe;
let totals;

function timed(object, method, total, onCall) {
  const original = object[method].bind(object);
  object[method] = async (...args) => {
    onCall?.(...args);
    const start = performance.now();
    const result = await original(...args);
    totals[total] += performance.now() - start;
    return result;
  };
}

function countRows(feeds) {
  const [rows] = (feeds.input_ids ?? feeds.input_features).dims;
  const pasts = Object.keys(feeds).filter((key) => key.startsWith('past_'));
  if (pasts.length === 0) totals.encoderRows += rows;
  else if (feeds[pasts[0]].dims.at(-2) === 0) totals.promptRows += rows;
  else totals.laterRows += rows;
}

const sessions = model.sessions ? Object.values(model.sessions) : [model.session, model.decoder_merged_session];
for (const session of sessions) if (session) timed(session, 'run', 'runtime', countRows);
timed(model, 'generate', 'generate');
if (library === 'beamkit') {
  timed(model, 'forward', 'model');
  timed(model, '_prepare_encoder_decoder_kwargs_for_generation', 'model');
}

process.on('message', async ({ input, options }) => {
  const prepared = pipelineInput(name, input);
  totals = { runtime: 0, model: 0, generate: 0, encoderRows: 0, promptRows: 0, laterRows: 0 };
  const start = performance.now();
  await pipe(prepared, options);
  process.send({ ...totals, call: performance.now() - start });
});
process.send('ready');
