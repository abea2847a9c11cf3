// The range and default of each generate option, and which ones cannot be combined.

import { grammarOption } from '../grammar/option.js';
import { BeamkitError } from '../runtime/error.js';
import { MAX_BEAM_WIDTH, MAX_STEPS, MAX_VOCABULARY } from '../runtime/limits.js';
import {
  between,
  boolean,
  type Check,
  callback,
  checkNBest,
  DEFAULT_BEAM_WIDTH,
  distance,
  integer,
  invalid,
  number,
  oneOf,
  optionsOf,
  overLimit,
  strings,
  unchecked,
} from '../runtime/options.js';
import { checkKind, checkVocabSize, isList } from '../scores/scores.js';
import { checkHotwords, checkWeight } from '../text/hotwords.js';
import { Vocabulary } from '../text/vocabulary.js';
import { AllowedSequences } from './allowed-sequences.js';
import { checkPhrasesOrWords, checkToken, checkTokens, Packed, type Tokens } from './tokens.js';
import type { GenerateOptions } from './types.js';

const MAX_NGRAM_SIZE = 1024;
const MAX_REQUIRED_TOKENS = 4096;
const MAX_REQUIRED_CHARACTERS = 16_384;
const MAX_DRAFT_TOKENS = 1024;
const MAX_PATIENCE = 1000;
const LARGEST_FLOAT32 = 3.4e38;

const checkBiasValue = number(
  'a float32 number or -Infinity',
  (value) => Math.abs(value) <= LARGEST_FLOAT32 || value === -Infinity,
);

const checkBias: Check<{ phrases: Packed; biases: number[] }> = (value, name) => {
  if (!Array.isArray(value)) throw invalid(name, 'an array of [phrase, bias] pairs', value);
  const phrases = new Packed();
  const biases = Array.from(value, (pair, i) => {
    if (!Array.isArray(pair) || pair.length !== 2) throw invalid(`${name}[${i}]`, 'a pair [phrase, bias]', pair);
    phrases.addPhrase(pair[0], name, i);
    return checkBiasValue(pair[1], `The bias of ${name}[${i}]`);
  });
  return { phrases, biases };
};

const checkRequired: Check<Packed> = (value, name) => {
  const phrases = checkPhrasesOrWords(value, name);
  const tokens = phrases.values.length - ((value as unknown[]).length - phrases.texts.length);
  if (tokens > MAX_REQUIRED_TOKENS) throw overLimit(`The number of tokens in ${name}`, MAX_REQUIRED_TOKENS, tokens);
  const characters = phrases.texts.reduce((sum, text) => sum + text.length, 0);
  if (characters > MAX_REQUIRED_CHARACTERS)
    throw overLimit(`The number of characters in ${name}`, MAX_REQUIRED_CHARACTERS, characters);
  return phrases;
};

const checkVocabulary: Check<Vocabulary> = (value, name) => {
  if (!(value instanceof Vocabulary))
    throw invalid(name, 'a Vocabulary, such as Vocabulary.fromTokenizerJson(json)', value);
  return value;
};

const checkStop: Check<string[]> = (value, name) => {
  const stops = strings(value, name);
  if (stops.includes('')) throw new BeamkitError('invalid-option', `${name}[${stops.indexOf('')}] is empty`);
  return stops;
};

const timestampChecks = { first: integer(1, MAX_VOCABULARY), maxInitialIndex: integer(0, MAX_VOCABULARY) };
const readTimestamps = optionsOf(timestampChecks);

const checkTimestamps: Check<{ first: number; maxInitialIndex?: number }> = (value, name) => {
  const { first, maxInitialIndex } = readTimestamps(value, name);
  return { first: timestampChecks.first(first, `${name}.first`), maxInitialIndex };
};

const checkAllowed: Check<NonNullable<GenerateOptions['allowed']>> = (value, name) => {
  if (Array.isArray(value) || value instanceof AllowedSequences) return value;
  if (typeof value !== 'function')
    throw invalid(name, 'an array of token arrays, AllowedSequences or a function', value);
  return callback(value, name);
};

const checkSignal: Check<AbortSignal> = (value, name) => {
  if (typeof (value as AbortSignal | null)?.aborted !== 'boolean') throw invalid(name, 'an AbortSignal', value);
  return value as AbortSignal;
};

const diversityChecks = { groups: integer(1, MAX_BEAM_WIDTH), penalty: between(0, LARGEST_FLOAT32) };
const readDiversity = optionsOf(diversityChecks);

const checkDiversity: Check<{ groups: number; penalty: number }> = (value, name) => {
  const { groups, penalty } = readDiversity(value, name);
  // Neither has a default.
  return {
    groups: diversityChecks.groups(groups, `${name}.groups`),
    penalty: diversityChecks.penalty(penalty, `${name}.penalty`),
  };
};

const checks = {
  input: checkKind,
  vocabSize: checkVocabSize,
  eos: (value: unknown, name: string) => (isList(value) ? checkTokens : checkToken)(value, name),
  maxTokens: integer(1, MAX_STEPS),
  beamWidth: integer(1, MAX_BEAM_WIDTH),
  nBest: integer(1, MAX_BEAM_WIDTH),
  lengthPenalty: between(-32, 32),
  earlyStopping: oneOf(false, true, 'never'),
  patience: between(1, MAX_PATIENCE),
  beamThreshold: distance,
  minTokens: integer(0, MAX_STEPS),
  repetitionPenalty: between(1e-9, 1e9),
  noRepeatNgramSize: integer(0, MAX_NGRAM_SIZE),
  bannedTokens: checkTokens,
  bannedPhrases: checkPhrasesOrWords,
  bannedAtStart: checkTokens,
  bias: checkBias,
  forcedPrefix: checkTokens,
  forcedEos: checkToken,
  allowed: checkAllowed,
  required: checkRequired,
  vocabulary: checkVocabulary,
  grammar: grammarOption,
  hotwords: checkHotwords,
  hotwordWeight: checkWeight,
  stop: checkStop,
  timestamps: checkTimestamps,
  loopGuard: boolean,
  draft: optionsOf({ maxTokens: integer(1, MAX_DRAFT_TOKENS) }),
  renormalize: boolean,
  diversity: checkDiversity,
  sampling: optionsOf({
    seed: number('an integer', Number.isInteger),
    temperature: between(1e-30, 1e30),
    topK: integer(0, 2 ** 31),
    topP: number('a number above 0 and at most 1', (value) => value > 0 && value <= 1),
    minP: between(0, 1),
  }),
  signal: checkSignal,
  onStep: callback<NonNullable<GenerateOptions['onStep']>>,
};

const readBatchOptions = optionsOf(checks);
const readWithPrompt = optionsOf({ ...checks, prompt: unchecked });
/** What `readSingleOptions` has returned. */
const CHECKED = Symbol();

export type CheckedOptions = ReturnType<typeof readBatchOptions> & { beamWidth: number; nBest: number };

const hasPhrases = (packed: Packed | undefined): boolean => Boolean(packed?.values.length || packed?.texts.length);

function rejectTogether(...used: (string | false | undefined | 0)[]): void {
  const names = used.filter(Boolean);
  if (names.length > 1) throw new BeamkitError('invalid-option', `${names.join(' and ')} cannot be combined`);
}

function rejectConflicts({
  beamWidth,
  diversity,
  sampling,
  required,
  beamThreshold,
  grammar,
  stop,
  draft,
  eos,
}: CheckedOptions): void {
  if (diversity && beamWidth % diversity.groups !== 0) {
    throw invalid('diversity.groups', `a divisor of beamWidth, which is ${beamWidth}`, diversity.groups);
  }
  // Each decides alone which candidates survive; and pruning by sum would bias samples.
  if (diversity || sampling) {
    rejectTogether(
      diversity && 'diversity',
      hasPhrases(required) && 'required',
      sampling && 'sampling',
      sampling && (beamThreshold ?? Infinity) < Infinity && 'beamThreshold',
    );
  }
  if (draft && beamWidth !== 1) throw invalid('beamWidth', '1 with draft', beamWidth);
  if (!grammar) return;
  // No beam could be sure to meet both in the tokens left.
  rejectTogether('grammar', hasPhrases(required) && 'required', stop?.length && 'stop');
  if (!eos?.values.length) throw new BeamkitError('invalid-option', 'grammar needs eos, the token that ends an output');
}

function rejectTextWithoutVocabulary({ grammar, hotwords, stop, bannedPhrases, required }: CheckedOptions): void {
  const name =
    (grammar && 'grammar') ||
    (hotwords?.texts.length && 'hotwords') ||
    (stop?.length && 'stop') ||
    (bannedPhrases?.texts.length && 'A string in bannedPhrases') ||
    (required?.texts.length && 'A string in required');
  if (name)
    throw new BeamkitError('invalid-option', `${name} needs the vocabulary option, which says what each token prints`);
}

function completed(options: CheckedOptions): CheckedOptions {
  options.beamWidth ??= options.draft ? 1 : DEFAULT_BEAM_WIDTH;
  options.nBest = checkNBest(options.nBest ?? options.beamWidth, options.beamWidth);
  if (!options.vocabulary) rejectTextWithoutVocabulary(options);
  rejectConflicts(options);
  return options;
}

export function readOptions(given: unknown): CheckedOptions {
  return (
    (given as { [CHECKED]?: CheckedOptions } | undefined)?.[CHECKED] ??
    completed(readBatchOptions(given) as CheckedOptions)
  );
}

/** The options of one search, as the arguments of a BeamStepper. */
export function readSingleOptions(given: unknown): [prompts: Tokens[], options: object] {
  const options = readWithPrompt(given);
  return [
    [options.prompt === undefined ? [] : (options.prompt as Tokens)],
    { [CHECKED]: completed(options as CheckedOptions) },
  ];
}

/** Fails if an option names a token that the model does not have. */
export function requireVocabulary(options: CheckedOptions, largestAllowed: number, vocabSize: number): void {
  for (const [name, value] of Object.entries({ ...options, bias: options.bias?.phrases })) {
    if (value instanceof Packed) requireBelow(value.largest, vocabSize, name);
  }
  if (options.timestamps) requireBelow(options.timestamps.first, vocabSize, 'timestamps');
  requireBelow(largestAllowed, vocabSize, 'allowed');
}

export function requireBelow(largest: number, vocabSize: number, name: string): void {
  if (largest >= vocabSize)
    throw invalid(`Each token of ${name}`, `below the vocabulary size of ${vocabSize}`, largest);
}
