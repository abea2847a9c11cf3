import type { Generation } from '../index.js';
import type { Call, GenerationConfig, Model } from './library.js';

/** What the search behind one `generate` call found. */
export interface Answer {
  config: GenerationConfig;
  /** For each input, the tokens that the output starts with, and the hypotheses that follow them. */
  prompts: bigint[][];
  results: Generation[][];
}

/** One call by the user. A pipeline may turn it into several `generate` calls, as for the chunks of long audio. */
export class Run {
  readonly answers: Answer[] = [];
  /** Whether a stopping criterion, `max_time` or a stop string has ended it. */
  stopped = false;

  /** `configure` changes each `generate` call's settings, and makes it a search. */
  constructor(
    readonly configure?: (config: GenerationConfig) => void,
    readonly startTime = performance.now(),
  ) {}
}

/** The key under which a run travels among a pipeline's options to `generate`. */
export const RUN = Symbol('beamkit run');

/** One `generate` call. */
export interface Job {
  model: Model;
  /** The model's defaults under the call's settings. */
  config: GenerationConfig;
  call: Call;
  run: Run;
}
