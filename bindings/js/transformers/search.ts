// The beam search that stands in for `generate`.
import { BeamStepper, type GenerateOptions, type Generation } from '../index.js';
import { Decoder } from './decoder.js';
import { draftOption } from './drafting.js';
import type { LogitsProcessor, Tensor } from './library.js';
import { NextTurn } from './next-turn.js';
import { Output } from './output.js';
import { processedScores } from './processors.js';
import type { Prompt } from './prompt.js';
import type { Job } from './run.js';
import { searchOptions } from './settings.js';
import { matchingOnly, Stopping } from './stopping.js';
import { StableStream } from './stream.js';
import { withStopString } from './text.js';

export interface Found {
  /** Each input's hypotheses, and the same in the form that `generate` returns. */
  results: Generation[][];
  output: unknown;
  /** Whether a stopping criterion ended the search. */
  interrupted: boolean;
  /** 0 without sampling. */
  temperature: number;
}

/** Sees each step's logits before the search does. */
export type Watcher = (stepper: BeamStepper, logits: Tensor) => void;

function takeStep(stepper: BeamStepper, logits: Tensor, processors: LogitsProcessor[], prompt: Prompt, output: Output) {
  if (processors.length === 0 && !output.needsScores) return stepper.step(logits);
  const scores = processedScores(stepper, logits, processors, prompt);
  output.addScores(scores);
  stepper.step(logits, processors.length > 0 ? { edited: scores } : undefined);
}

/** The generated tokens of each input's best hypothesis so far. */
function textSoFar(stepper: BeamStepper, prompt: Prompt): number[][] {
  const { items, sequences } = stepper.beams;
  return stepper.results().map(([best], item) => {
    const row = items.indexOf(item);
    return row < 0 ? (best?.tokens ?? []) : prompt.generated(sequences[row], item);
  });
}

export async function search(job: Job, prompt: Prompt, watch?: Watcher): Promise<Found> {
  const { config, call } = job;
  const processors = [...(call.logits_processor ?? [])];
  const output = new Output(config, prompt);
  const stopping = new Stopping(job, prompt);
  const nextTurn = NextTurn.of(job, prompt);
  const needsEachStep = processors.length > 0 || output.needsScores || output.needsAttentions;
  const options: GenerateOptions = { ...searchOptions(job, prompt), ...draftOption(job, prompt, needsEachStep) };

  let stable: number[][] = [];
  const { onStep } = options;
  if (call.streamer) {
    options.onStep = (progress) => {
      stable = progress.stable;
      onStep?.(progress);
    };
  }

  const decoder = new Decoder(job, prompt);
  const stepper = new BeamStepper(prompt.unpadded, options);
  let stream: StableStream | undefined;
  try {
    if (call.streamer) stream = new StableStream(call.streamer, prompt.shown);
    while (!stepper.done) {
      config.signal?.throwIfAborted();
      const { beams } = stepper;
      const outputs = await decoder.forward(beams);
      watch?.(stepper, outputs.logits);
      output.addAttentions(outputs);
      takeStep(stepper, outputs.logits, processors, prompt, output);
      stopping.check(stepper, beams.step, beams.draft.length > 0);
      await nextTurn?.afterStep(stepper, decoder.cache, beams.step, stopping.cut);
      if (!stepper.done) stream?.advance(stable);
    }
    const finish = (found: Generation) => {
      const generation = stopping.shortened(found, options.vocabulary);
      return config.stop_strings ? withStopString(generation, options) : generation;
    };
    const lists = stepper.results().map((list) => list.map(finish));
    const results = lists.map((list) => matchingOnly(list, options.grammar));
    stream?.finish(output.padded(results.map(([best]) => best.tokens)));
    const temperature = options.sampling?.temperature ?? 0;
    return { results, output: output.build(results, nextTurn?.handOver()), interrupted: stopping.stopped, temperature };
  } catch (error) {
    if (config.signal?.aborted) stream?.advance(output.padded(textSoFar(stepper, prompt)));
    throw error;
  } finally {
    stepper.dispose();
    decoder.dispose();
    nextTurn?.dispose();
  }
}
