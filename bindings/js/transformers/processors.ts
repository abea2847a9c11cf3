// The caller's logits processors. They run in JavaScript, on the rows that the core's rules leave.
import type { BeamStepper } from '../index.js';
import { construct, invalidOption, type LogitsProcessor, type Tensor } from './library.js';
import type { Prompt } from './prompt.js';

/** The [rows, vocabulary] scores of the stepper's beams after its rules, and then after `processors`. */
export function processedScores(
  stepper: BeamStepper,
  logits: Tensor,
  processors: LogitsProcessor[],
  prompt: Prompt,
): Tensor {
  const { count, items, sequences } = stepper.beams;
  const padded = sequences.map((sequence, row) => prompt.padded(sequence, items[row]));
  let scores = construct(logits, 'float32', stepper.applyRules(logits), [count, logits.dims[2]]);
  for (const processor of processors) {
    scores = processor(padded, scores);
    if (!scores?.dims) throw invalidOption('Each logits_processor must return the scores');
  }
  return scores;
}
