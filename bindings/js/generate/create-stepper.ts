// Hands a search's options to the module, with their defaults.
import type { Stepper } from 'beamkit-glue';
import { native } from '../runtime/module.js';
import { Message } from '../runtime/transfer.js';
import { nativeKind } from '../scores/scores.js';
import { AllowedSequences } from './allowed-sequences.js';
import type { CheckedOptions } from './options.js';
import type { Packed } from './tokens.js';

const DEFAULT_MAX_TOKENS = 256;

/** The native search, and the largest token of an `allowed` list. */
export function createStepper(prompts: Packed, itemCount: number, options: CheckedOptions): [Stepper, number] {
  const { allowed, diversity, sampling, bias, earlyStopping } = options;
  const compiledHere = Array.isArray(allowed) ? new AllowedSequences(allowed) : undefined;
  try {
    const list = allowed instanceof AllowedSequences ? allowed : compiledHere;
    // Adding 0 turns -0 into 0, whose bits are another seed.
    const seeds = sampling ? Array.from({ length: itemCount }, () => (sampling.seed ?? Math.random()) + 0) : [];
    const message = new Message();
    const stepper = native().Stepper.create(
      {
        input: nativeKind(options.input),
        maxTokens: options.maxTokens ?? DEFAULT_MAX_TOKENS,
        beamWidth: options.beamWidth,
        nBest: options.nBest,
        lengthPenalty: options.lengthPenalty ?? 1,
        stopping: native().Stopping[earlyStopping === true ? 'early' : earlyStopping || 'heuristic'],
        patience: options.patience ?? 1,
        beamThreshold: options.beamThreshold ?? Infinity,
        renormalize: options.renormalize ?? false,
        groups: diversity?.groups ?? 1,
        diversityPenalty: diversity?.penalty ?? 0,
        samples: sampling !== undefined,
        temperature: sampling?.temperature ?? 1,
        topK: sampling?.topK ?? 0,
        topP: sampling?.topP ?? 1,
      },
      {
        biasedPhrases: message.phrases(bias?.phrases.values),
        biases: message.numbers(bias?.biases),
        repetitionPenalty: options.repetitionPenalty ?? 1,
        noRepeatNgramSize: options.noRepeatNgramSize ?? 0,
        bannedPhrases: message.phrases(options.bannedPhrases?.values),
        bannedTokens: message.tokens(options.bannedTokens?.values),
        minTokens: options.minTokens ?? 0,
        forcedPrefix: message.tokens(options.forcedPrefix?.values),
        forcedEos: message.tokens(options.forcedEos?.values),
        bannedAtStart: message.tokens(options.bannedAtStart?.values),
      },
      message.phrases(prompts.values),
      message.numbers(seeds),
      message.tokens(options.eos?.values),
      message.phrases(options.required?.values),
      list?.handle ?? null,
      typeof allowed === 'function',
    );
    return [stepper, list?.largest ?? -1];
  } finally {
    compiledHere?.dispose();
  }
}
