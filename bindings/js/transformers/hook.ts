// Replaces one model's `generate`. Calls that need no search still run in the library's own loop.
import {
  type Call,
  invalidOption,
  isWhisper,
  type Model,
  release,
  type StoppingCriterion,
  type Tensors,
} from './library.js';
import { positionCount, preparePrompt } from './prompt.js';
import { type Job, RUN, Run } from './run.js';
import { search } from './search.js';
import { callConfig, needsSearch, refuseUnsupported } from './settings.js';
import { criteriaOf } from './stopping.js';
import { transcribe } from './whisper/transcribe.js';

export const enabledModels = new WeakSet<Model>();
const hookedModels = new WeakSet<Model>();

async function generateBySearch(job: Job): Promise<unknown> {
  const { model, config, call, run } = job;
  try {
    refuseUnsupported(job);
    if (isWhisper(model)) return await transcribe(job);
    const prompt = await preparePrompt(job);
    const { results, output } = await search(job, prompt);
    run.answers.push({ config, prompts: prompt.shown, results });
    return output;
  } catch (error) {
    // Whoever reads the stream would wait for ever.
    call.streamer?.end();
    throw error;
  }
}

/** The library's loop, which learns from stopping criteria about `signal`, `max_time` and the last position. */
async function generateByLibrary(job: Job, original: Model['generate']): Promise<unknown> {
  const { model, config, call } = job;
  const { signal } = config;
  const positions = positionCount(model);
  const mustEnd: StoppingCriterion = (rows) => rows.map((row) => Boolean(signal?.aborted) || row.length >= positions);
  const output = await original.call(model, { ...call, stopping_criteria: [...criteriaOf(job), mustEnd] });
  if (signal?.aborted && !call.past_key_values) {
    Object.values((output as { past_key_values?: Tensors }).past_key_values ?? {}).forEach(release);
  }
  signal?.throwIfAborted();
  return output;
}

export function hookModel(model: Model): void {
  if (hookedModels.has(model)) return;
  hookedModels.add(model);
  const original = model.generate;
  model.generate = async (call: Call & { [RUN]?: Run }) => {
    const run = call?.[RUN] ?? new Run();
    if (!run.configure && !enabledModels.has(model)) return original.call(model, call);
    const job = { model, config: callConfig(model, call), call, run };
    const { signal } = job.config;
    if (signal != null && typeof signal.throwIfAborted !== 'function')
      throw invalidOption('signal must be an AbortSignal');
    if (signal?.aborted) call.streamer?.end();
    signal?.throwIfAborted();
    run.configure?.(job.config);
    return run.configure || needsSearch(job) ? generateBySearch(job) : generateByLibrary(job, original);
  };
}
