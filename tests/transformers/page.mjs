// Runs in Chromium, for browser.test.mjs.
import { env, pipeline } from '@huggingface/transformers';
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
