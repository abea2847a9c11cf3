// Hands a search's options to the module, with their defaults.
import type { GenerateOptions, RuleOptions, Stepper } from 'beamkit-glue';
import { BeamkitError } from '../runtime/error.js';
import { MAX_VOCABULARY } from '../runtime/limits.js';
import { native } from '../runtime/module.js';
import { Message } from '../runtime/transfer.js';
import { nativeKind } from '../scores/scores.js';
import { AllowedSequences } from './allowed-sequences.js';
import { withCompiledOptions } from './compiled-options.js';
import type { CheckedOptions } from './options.js';
import type { Packed } from './tokens.js';

const DEFAULT_MAX_TOKENS = 256;
const DEFAULT_DRAFT_TOKENS = 10;
const NOT_RULES = new Set([
  'input',
  'vocabSize',
  'prompt',
  'eos',
  'maxTokens',
  'beamWidth',
  'nBest',
  'lengthPenalty',
  'signal',
  'onStep',
]);

function searchOptions(options: CheckedOptions): GenerateOptions {
  const { diversity, sampling, earlyStopping, draft } = options;
  return {
    input: nativeKind(options.input),
    maxTokens: options.maxTokens ?? DEFAULT_MAX_TOKENS,
    beamWidth: options.beamWidth,
    nBest: options.nBest,
    // Under a grammar, easy tokens would dilute a costly one, and the longest of several choices would win.
    lengthPenalty: options.lengthPenalty ?? (options.grammar ? 0 : 1),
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
    minP: sampling?.minP ?? 0,
    draftTokens: draft ? (draft.maxTokens ?? DEFAULT_DRAFT_TOKENS) : 0,
  };
}

function ruleOptions(options: CheckedOptions, message: Message): RuleOptions {
  const { bias, timestamps } = options;
  return {
    eos: message.tokens(options.eos?.values),
    biasedPhrases: message.phrases(bias?.phrases.values),
    biases: message.numbers(bias?.biases),
    repetitionPenalty: options.repetitionPenalty ?? 1,
    noRepeatNgramSize: options.noRepeatNgramSize ?? 0,
    bannedPhrases: message.phrases(options.bannedPhrases?.values),
    bannedTokens: message.tokens(options.bannedTokens?.values),
    minTokens: options.minTokens ?? 0,
    allowsByStep: typeof options.allowed === 'function',
    forcedPrefix: message.tokens(options.forcedPrefix?.values),
    forcedEos: message.tokens(options.forcedEos?.values),
    bannedAtStart: message.tokens(options.bannedAtStart?.values),
    required: message.phrases(options.required?.values),
    firstTimestamp: timestamps?.first ?? -1,
    maxInitialTimestampIndex: timestamps?.maxInitialIndex ?? MAX_VOCABULARY,
    loopGuard: options.loopGuard ?? false,
  };
}

/** The native search, and the largest token of an `allowed` list. */
export function createStepper(prompts: Packed, itemCount: number, options: CheckedOptions): [Stepper, number] {
  if (Object.keys(options).every((name) => NOT_RULES.has(name))) {
    const message = new Message();
    return [
      native().Stepper.createPlain(
        searchOptions(options),
        message.tokens(options.eos?.values),
        message.phrases(prompts.values),
      ),
      -1,
    ];
  }
  const { allowed, sampling } = options;
  if (options.draft && itemCount > 1)
    throw new BeamkitError('invalid-option', `draft takes one prompt, not a batch of ${itemCount}`);
  // Adding 0 turns -0 into 0, whose bits are another seed.
  const seeds = sampling ? Array.from({ length: itemCount }, () => (sampling.seed ?? Math.random()) + 0) : [];
  const compiledHere = Array.isArray(allowed) ? new AllowedSequences(allowed) : undefined;
  try {
    const list = allowed instanceof AllowedSequences ? allowed : compiledHere;
    const stepper = withCompiledOptions(options, list, (compiled) => {
      const message = new Message();
      return native().Stepper.create(
        searchOptions(options),
        ruleOptions(options, message),
        compiled,
        message.phrases(prompts.values),
        message.numbers(seeds),
      );
    });
    return [stepper, list?.largest ?? -1];
  } finally {
    compiledHere?.dispose();
  }
}
