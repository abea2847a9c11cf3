// One library and one model on one thread, in a process of their own: two versions of ONNX Runtime cannot share one.
// Each message is a call to run, and is answered with its measurements.
import { randomUUID } from 'node:crypto';
import { rmSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { tmpdir } from 'node:os';
import { basename, dirname, join } from 'node:path';
import { checkpointFolder } from '../../scripts/checkpoints.mjs';
import { loadPipeline, pipelineInput, TASKS } from '../../tests/models/support.mjs';

const [library, name] = process.argv.slice(2);
const ONE_THREAD = { intraOpNumThreads: 1, interOpNumThreads: 1 };

const loadCurrent = () => loadPipeline(name, { session_options: ONE_THREAD });

async function loadWithBeamkit() {
  const { enableBeamSearch } = await import('beamkit/transformers');
  return enableBeamSearch(await loadCurrent());
}

async function loadVersion2() {
  // Version 2 takes no session options, so they go straight to its ONNX Runtime.
  const entry = createRequire(import.meta.url).resolve('@xenova/transformers');
  const { InferenceSession } = createRequire(entry)('onnxruntime-node');
  const create = InferenceSession.create.bind(InferenceSession);
  InferenceSession.create = (bytes) => {
    // That runtime applies them only to a model that it reads from a file.
    const file = join(tmpdir(), `beamkit-${randomUUID()}.onnx`);
    writeFileSync(file, bytes);
    return create(file, { executionProviders: ['cpu'], ...ONE_THREAD }).finally(() => rmSync(file));
  };

  const { env, pipeline } = await import('@xenova/transformers');
  const folder = await checkpointFolder(name);
  env.allowRemoteModels = false;
  env.localModelPath = dirname(folder);
  const file = name === 'distilgpt2' ? { model_file_name: 'model' } : {};
  return pipeline(TASKS[name], basename(folder), { quantized: false, ...file });
}

const pipe = await { beamkit: loadWithBeamkit, current: loadCurrent, 'version 2': loadVersion2 }[library]();
const { model } = pipe;
let totals;

function timed(object, method, total, onCall) {
  const original = object[method].bind(object);
  object[method] = async (...args) => {
    onCall?.();
    const start = performance.now();
    const result = await original(...args);
    totals[total] += performance.now() - start;
    return result;
  };
}

const sessions = model.sessions ? Object.values(model.sessions) : [model.session, model.decoder_merged_session];
for (const session of sessions) if (session) timed(session, 'run', 'runtime', () => totals.runs++);
timed(model, 'generate', 'generate');
if (library === 'beamkit') {
  timed(model, 'forward', 'model');
  timed(model, '_prepare_encoder_decoder_kwargs_for_generation', 'model');
}

process.on('message', async ({ input, options }) => {
  const prepared = pipelineInput(name, input);
  totals = { runtime: 0, model: 0, generate: 0, runs: 0 };
  const [start, cpuBefore] = [performance.now(), process.cpuUsage()];
  await pipe(prepared, options);
  const { user, system } = process.cpuUsage(cpuBefore);
  process.send({ ...totals, call: performance.now() - start, cpu: (user + system) / 1000 });
});
process.send('ready');
