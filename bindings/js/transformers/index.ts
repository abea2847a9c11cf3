import { BeamkitError, type Generation } from '../index.js';
import { supportedModel } from './compatibility.js';
import { enabledModels, installHook, OBSERVER, type Observer } from './hook.js';
import { type Pipeline, unsupported } from './library.js';

export interface RankedOutput extends Generation {
  /** The generated tokens, decoded without special tokens. A prompt is not part of it. */
  text: string;
}

const DEFAULT_BEAMS = 4;

/** Makes `num_beams` and its companions work on a Transformers.js pipeline or model. Returns it. */
export function enableBeamSearch<T>(pipelineOrModel: T): T {
  const model = supportedModel(pipelineOrModel);
  installHook(model);
  enabledModels.add(model);
  return pipelineOrModel;
}

/**
 * Runs a pipeline on one input and returns what pipelines cannot: every hypothesis, best first, with scores.
 * `options` are the pipeline's. Unless they or the model say otherwise, 4 beams give 4 hypotheses.
 */
export async function rankedOutputs(
  pipeline: unknown,
  input: unknown,
  options: Record<string, unknown> = {},
): Promise<RankedOutput[]> {
  const model = supportedModel(pipeline);
  if (model === pipeline) throw new BeamkitError('invalid-option', 'rankedOutputs takes a pipeline, not a model');
  installHook(model);

  const given = { ...(options.generation_config as object), ...options } as Record<string, unknown>;
  const found: Generation[][] = [];
  const severalInputs = () =>
    unsupported('rankedOutputs ranks the hypotheses of one input: not of a batch, or of audio in several chunks');
  const observer: Observer = {
    configure(config) {
      if (found.length > 0) throw severalInputs();
      if (config.return_timestamps) throw unsupported('rankedOutputs cannot be combined with return_timestamps');
      if (given.num_beams === undefined && config.num_beams === 1) {
        config.num_beams = Math.max(DEFAULT_BEAMS, config.num_return_sequences);
      }
      if (given.num_return_sequences === undefined) config.num_return_sequences = config.num_beams;
    },
    receive(results) {
      if (results.length > 1) throw severalInputs();
      found.push(results[0]);
    },
  };
  const pipe = pipeline as Pipeline;
  // Some Whisper models ask for timestamps by default.
  await pipe(input, { return_timestamps: false, ...options, [OBSERVER]: observer });
  if (found.length === 0) throw unsupported(`The ${pipe.task} pipeline ran no search on this input`);
  return found[0].map((generation) => ({
    ...generation,
    text: pipe.tokenizer.decode(generation.tokens, { skip_special_tokens: true }),
  }));
}
