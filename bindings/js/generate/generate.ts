import { callback } from '../runtime/options.js';
import type { Scores } from '../scores/scores.js';
import { readSingleOptions } from './options.js';
import { BeamStepper } from './stepper.js';
import type { Tokens } from './tokens.js';
import type { Beams, GenerateOptions, Generation, Scorer } from './types.js';

const MILLISECONDS_BETWEEN_PAUSES = 10;

/** Lets timers and events run. A message is quicker than a timer, and is not slowed in a background tab. */
function pause(): Promise<unknown> {
  return new Promise((resolve) => {
    if (typeof MessageChannel === 'undefined') return void setTimeout(resolve);
    const { port1, port2 } = new MessageChannel();
    port1.onmessage = () => resolve(port1.close());
    port2.postMessage(0);
  });
}

/**
 * Searches for each prompt at once. Each item's results equal its own `generate` call, except `rows`, which index the
 * batch's rows. Finished items stop being scored. An impossible item fails the batch, and the error names it.
 */
export async function generateBatch(
  scorer: Scorer,
  prompts: readonly Tokens[],
  options?: Omit<GenerateOptions, 'prompt'>,
): Promise<Generation[][]> {
  callback(scorer, 'scorer');
  const stepper = new BeamStepper(prompts, options);
  try {
    for (let lastPause = Date.now(); !stepper.done; ) {
      // A scorer that never waits would keep whatever aborts the signal from running.
      if (stepper.abortable && Date.now() - lastPause >= MILLISECONDS_BETWEEN_PAUSES) {
        await pause();
        lastPause = Date.now();
      }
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
  return (await generateBatch(scorer, ...readSingleOptions(options)))[0];
}

/** `generate` for a scorer that returns its scores at once. */
export function generateSync(scorer: (beams: Beams) => Scores, options?: GenerateOptions): Generation[] {
  callback(scorer, 'scorer');
  const stepper = new BeamStepper(...readSingleOptions(options));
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
