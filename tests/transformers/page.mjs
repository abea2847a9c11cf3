// Runs in Chromium, for browser.test.mjs.
import { DynamicCache, env, pipeline } from '@huggingface/transformers';
import { enableBeamSearch, rankedOutputs } from 'beamkit/transformers';

env.allowRemoteModels = false;
env.allowLocalModels = true;
env.localModelPath = '/models/';
env.useBrowserCache = false;
env.useWasmCache = false;
env.backends.onnx.wasm.wasmPaths = `${location.origin}/ort/`;

const gpuTensors = [];
let isWatching = false;

function watchOutputs(session) {
  if (isWatching) return;
  isWatching = true;
  const prototype = Object.getPrototypeOf(session);
  const { run } = prototype;
  prototype.run = async function (...args) {
    const outputs = await run.apply(this, args);
    gpuTensors.push(...Object.values(outputs).filter(({ location }) => location === 'gpu-buffer'));
    return outputs;
  };
}

/** Two turns of drafted greedy search, of which the second starts from the first's cache. */
export async function draftAndContinue({ name, device, input }) {
  const pipe = enableBeamSearch(await pipeline('text-generation', name, { device, dtype: 'fp32' }));
  watchOutputs(pipe.model.sessions.model);
  gpuTensors.length = 0;
  const options = { num_beams: 1, max_new_tokens: 12, suppress_tokens: [1], prompt_lookup_num_tokens: 4 };
  const past_key_values = new DynamicCache();
  const [first] = await rankedOutputs(pipe, input, { ...options, past_key_values });
  const second = await rankedOutputs(pipe, `${input} ${first.text} again`, { ...options, past_key_values });
  await past_key_values.dispose();
  const leaked = gpuTensors.filter(({ location }) => location === 'gpu-buffer').length;
  await pipe.dispose();
  return { first, second, leaked };
}

/** Searches for each input at once, then for the batch, then fails a search in two ways. */
export async function exercise({ task, name, device, dtype, inputs, options }) {
  const pipe = enableBeamSearch(await pipeline(task, name, { device, dtype }));
  watchOutputs(pipe.model.sessions.model);
  gpuTensors.length = 0;

  const ranked = await Promise.all(inputs.map((input) => rankedOutputs(pipe, input, options)));
  const batch = await pipe(inputs, { ...options, return_full_text: false });

  const controller = new AbortController();
  const abort = { signal: controller.signal, onStep: ({ beams }) => beams.step > 1 && controller.abort() };
  const crash = { logits_processor: [(sequences, scores) => (sequences.length > 1 ? scores.missing() : scores)] };
  const errors = [];
  for (const failure of [abort, crash]) {
    await pipe(inputs[0], { ...options, ...failure }).catch((error) => errors.push(error.name));
  }

  const leaked = gpuTensors.filter(({ location }) => location === 'gpu-buffer').length;
  await pipe.dispose();
  const texts = batch.flat().map((output) => Object.values(output)[0].trim());
  return { ranked, texts, errors, leaked, usedGpu: gpuTensors.length > 0 };
}
