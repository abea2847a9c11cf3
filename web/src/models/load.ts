// Loading and running Transformers.js pipelines, in a worker.
import { AutoConfig, env, type PipelineType, type ProgressInfo, pipeline } from '@huggingface/transformers';
import { BeamkitError } from 'beamkit';
import { shorten } from '../ui/format';
import { type Controls, inPageTerms } from '../workers/controls';
import { asProblem, ProblemError } from '../workers/protocol';
import { rememberLast } from '../workers/remember';
import { idOf, isFolder, type ModelChoice, type ModelProgress, WEIGHTS } from './choice';

interface Job<Task> {
  task: Task;
  /** The class of the models that can do it, and their name for a message. */
  models: { supports(modelType: string): boolean };
  description: string;
}

type Report = (progress: ModelProgress) => void;

// Transformers.js points ONNX Runtime at a CDN. Left alone, it loads the copy that is bundled with this site.
if (env.backends.onnx.wasm) env.backends.onnx.wasm.wasmPaths = undefined;

/** Transformers.js takes a failed request for a missing file, or its error page for the file. So it is noted here. */
let failedRequest: string | undefined;
const fileIn = (address: unknown) => String(address).split('/').at(-1);

env.fetch = async (address, options) => {
  const response = await fetch(address, options).catch(() => undefined);
  if (response && response.status < 500 && response.status !== 429) return response;
  failedRequest ??= response
    ? `The server answered ${response.status} for ${fileIn(address)}. Try again later.`
    : `There was no answer for ${fileIn(address)}. Check your connection.`;
  throw new Error(failedRequest);
};

function causeOf(error: unknown, { dtype }: ModelChoice, unfinished: Set<string>): string {
  if (failedRequest) return failedRequest;
  const { message } = asProblem(error);
  if ((error as Error).name === 'ModelFileNotFoundError') {
    const file = fileIn(/"([^"]*)"/.exec(message)?.[1]);
    if (file?.endsWith('.onnx'))
      return `It has no ${WEIGHTS[dtype]} weights: ${file} is missing. Try the other “Weights”.`;
    return `Its ${file} was not found. Check the name under “Model”.`;
  }
  if (error instanceof TypeError && unfinished.size > 0) return 'The download broke off. Check your connection.';
  return error instanceof ProblemError
    ? message
    : `Its files are damaged, or not for Transformers.js (${shorten(message, 200)})`;
}

async function load<Task extends PipelineType>(
  { task, models, description }: Job<Task>,
  choice: ModelChoice,
  report: Report,
) {
  const id = idOf(choice);
  env.allowLocalModels = isFolder(choice);
  env.allowRemoteModels = !env.allowLocalModels;
  // A folder's files may change under the same name.
  env.useBrowserCache = env.allowRemoteModels && 'caches' in self;

  const unfinished = new Set<string>();
  function progress_callback(info: ProgressInfo) {
    if (info.status === 'download') unfinished.add(info.file);
    if (info.status === 'done') unfinished.delete(info.file);
    if (info.status === 'progress_total') report({ download: { loaded: info.loaded, total: info.total } });
  }
  report({ download: { loaded: 0, total: 0 } });
  try {
    const type = String((await AutoConfig.from_pretrained(id)).model_type);
    if (!models.supports(type))
      throw new ProblemError({ message: `It is a ${type} model, and this view needs ${description}.` });
    const loaded = await pipeline(task, id, { dtype: choice.dtype, progress_callback });
    if (failedRequest || !(loaded as { tokenizer?: object }).tokenizer)
      throw new ProblemError({ message: 'Its tokenizer.json or tokenizer_config.json is missing.' });
    return { loaded };
  } catch (error) {
    // Transformers.js remembers failures, and its other downloads go on, so only a new worker can try again.
    throw new ProblemError({ message: `Could not load ${id}. ${causeOf(error, choice, unfinished)}`, fatal: true });
  }
}

/** Makes a function that gives the chosen pipeline, and loads it only when the choice has changed. */
export function pipelineLoader<Task extends PipelineType>(job: Job<Task>) {
  const last = rememberLast<Awaited<ReturnType<typeof load<Task>>>>(({ loaded }) => loaded.dispose());
  return async (choice: ModelChoice, report: Report) => {
    if (idOf(choice) === '') throw new ProblemError({ message: 'Name a model first.', at: 'Model' });
    return (await last([idOf(choice), choice.dtype], () => load(job, choice, report))).loaded;
  };
}

/** A failure while a model ran. beamkit's leave the model usable; after one of ONNX Runtime's, every run fails. */
export function runFailure(error: unknown, controls: Controls): ProblemError {
  if (error instanceof BeamkitError || error instanceof ProblemError)
    return new ProblemError(inPageTerms(error, controls));
  return new ProblemError({
    message: `The model failed on this input (${shorten(asProblem(error).message, 200)})`,
    fatal: true,
  });
}
