// Hands a search's options to the module. `create` in bindings/embind/generate.cpp reads them in the same order.
import { native } from '../runtime/module.js';
import type { Handle } from '../runtime/owner.js';
import { Message } from '../runtime/transfer.js';
import { kindNumber } from '../scores/scores.js';
import { AllowedSequences } from './allowed-sequences.js';
import { type CheckedOptions, STOPPING } from './options.js';
import type { Packed } from './tokens.js';

export interface NativeStepper extends Handle {
  rows(): number;
  beginStep(): void;
  push(count: number, width: number): void;
  endStep(): number;
  results(item: number): number;
  newlyStable(item: number, known: number): number;
}

interface Exports {
  Stepper: { create(allowed: Handle | null, allowsByStep: boolean): NativeStepper };
}

const DEFAULT_MAX_TOKENS = 256;
const valuesOf = (packed: Packed | undefined): number[] => packed?.values ?? [];

function sendOptions(prompts: Packed, itemCount: number, options: CheckedOptions): void {
  const { diversity, sampling, bias } = options;
  // Adding 0 turns -0 into 0, whose bits are another seed.
  const seeds = sampling ? Array.from({ length: itemCount }, () => (sampling.seed ?? Math.random()) + 0) : [];
  new Message()
    .numbers([
      kindNumber(options.input),
      options.maxTokens ?? DEFAULT_MAX_TOKENS,
      options.beamWidth,
      options.nBest,
      options.lengthPenalty ?? 1,
      STOPPING.indexOf(options.earlyStopping ?? false),
      options.patience ?? 1,
      options.beamThreshold ?? Infinity,
      options.renormalize ? 1 : 0,
      diversity?.groups ?? 1,
      diversity?.penalty ?? 0,
      sampling ? 1 : 0,
      sampling?.temperature ?? 1,
      sampling?.topK ?? 0,
      sampling?.topP ?? 1,
      options.repetitionPenalty ?? 1,
      options.noRepeatNgramSize ?? 0,
      options.minTokens ?? 0,
    ])
    .tokens(prompts.values)
    .numbers(seeds)
    .tokens(valuesOf(options.eos))
    .tokens(valuesOf(options.required))
    .tokens(valuesOf(bias?.phrases))
    .numbers(bias?.biases ?? [])
    .tokens(valuesOf(options.bannedPhrases))
    .tokens(valuesOf(options.bannedTokens))
    .tokens(valuesOf(options.bannedAtStart))
    .tokens(valuesOf(options.forcedPrefix))
    .tokens(valuesOf(options.forcedEos));
}

/** The native search, and the largest token of an `allowed` list. */
export function createStepper(prompts: Packed, itemCount: number, options: CheckedOptions): [NativeStepper, number] {
  const { allowed } = options;
  const compiledHere = Array.isArray(allowed) ? new AllowedSequences(allowed) : undefined;
  try {
    const list = allowed instanceof AllowedSequences ? allowed : compiledHere;
    sendOptions(prompts, itemCount, options);
    return [native<Exports>().Stepper.create(list?.handle ?? null, typeof allowed === 'function'), list?.largest ?? -1];
  } finally {
    compiledHere?.dispose();
  }
}
