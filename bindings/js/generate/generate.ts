import { callback, invalid } from '../runtime/options.js';
import type { Scores } from '../scores/scores.js';
import { BeamStepper } from './stepper.js';
import type { Tokens } from './tokens.js';
import type { Beams, GenerateOptions, Generation, Scorer } from './types.js';

type BatchOptions = Omit<GenerateOptions, 'prompt'>;

function asBatch(options: GenerateOptions = {}): [Tokens[], BatchOptions] {
  if (typeof options !== 'object' || options === null || Array.isArray(options))
    throw invalid('options', 'an object', options);
  const { prompt = [], ...others } = options;
  return [[prompt], others];
}

/**
 * Searches for each prompt at once. Each item's results equal its own `generate` call, except `rows`, which index the
 * batch's rows. Finished items stop being scored. An impossible item fails the batch, and the error names it.
 */
export async function generateBatch(
  scorer: Scorer,
  prompts: readonly Tokens[],
  options?: BatchOptions,
): Promise<Generation[][]> {
  callback(scorer, 'scorer');
  const stepper = new BeamStepper(prompts, options);
  try {
    while (!stepper.done) {
      stepper.throwIfAborted();
      stepper.step(await scorer(stepper.beams));
    }
    return stepper.results();
  } finally {
    stepper.dispose();
  }
}

/** Beam search over a model that `scorer` calls step by step. An error that a callback throws arrives unchanged. */
export async function generate(scorer: Scorer, options?: GenerateOptions): Promise<Generation[]> {
  return (await generateBatch(scorer, ...asBatch(options)))[0];
}

/** `generate` for a scorer that returns its scores at once. */
export function generateSync(scorer: (beams: Beams) => Scores, options?: GenerateOptions): Generation[] {
  callback(scorer, 'scorer');
  const stepper = new BeamStepper(...asBatch(options));
  try {
    while (!stepper.done) {
      stepper.throwIfAborted();
      stepper.step(scorer(stepper.beams));
    }
    return stepper.results()[0];
  } finally {
    stepper.dispose();
  }
}
