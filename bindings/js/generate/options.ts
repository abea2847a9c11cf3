// The range and default of each generate option, and which ones cannot be combined.
import { BeamkitError } from '../runtime/error.js';
import { MAX_BEAM_WIDTH, MAX_STEPS } from '../runtime/limits.js';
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
} from '../runtime/options.js';
import { checkKind, checkVocabSize, isList } from '../scores/scores.js';
import { AllowedSequences } from './allowed-sequences.js';
import { checkPhrases, checkToken, checkTokens, Packed } from './tokens.js';
import type { GenerateOptions } from './types.js';

const MAX_NGRAM_SIZE = 1024;
const MAX_REQUIRED_TOKENS = 4096;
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
  const phrases = checkPhrases(value, name);
  const tokens = phrases.values.length - (value as unknown[]).length;
  if (tokens > MAX_REQUIRED_TOKENS) throw overLimit(`The number of tokens in ${name}`, MAX_REQUIRED_TOKENS, tokens);
  return phrases;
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
  bannedPhrases: checkPhrases,
  bannedAtStart: checkTokens,
  bias: checkBias,
  forcedPrefix: checkTokens,
  forcedEos: checkToken,
  allowed: checkAllowed,
  required: checkRequired,
  renormalize: boolean,
  diversity: checkDiversity,
  sampling: optionsOf({
    seed: number('an integer', Number.isInteger),
    temperature: between(1e-30, 1e30),
    topK: integer(0, 2 ** 31),
    topP: number('a number above 0 and at most 1', (value) => value > 0 && value <= 1),
  }),
  signal: checkSignal,
  onStep: callback<NonNullable<GenerateOptions['onStep']>>,
};

const readBatchOptions = optionsOf(checks);

export type CheckedOptions = ReturnType<typeof readBatchOptions> & { beamWidth: number; nBest: number };

function rejectConflicts({ beamWidth, diversity, sampling, required, beamThreshold }: CheckedOptions): void {
  if (diversity && beamWidth % diversity.groups !== 0) {
    throw invalid('diversity.groups', `a divisor of beamWidth, which is ${beamWidth}`, diversity.groups);
  }
  // Each decides alone which candidates survive; and pruning by sum would bias samples.
  const rankers = [diversity && 'diversity', required?.values.length && 'required', sampling && 'sampling'];
  const used = [...rankers, sampling && (beamThreshold ?? Infinity) < Infinity && 'beamThreshold'].filter(Boolean);
  if (used.length > 1) throw new BeamkitError('invalid-option', `${used.join(' and ')} cannot be combined`);
}

export function readOptions(given: unknown): CheckedOptions {
  const options = readBatchOptions(given) as CheckedOptions;
  options.beamWidth ??= DEFAULT_BEAM_WIDTH;
  options.nBest = checkNBest(options.nBest ?? options.beamWidth, options.beamWidth);
  rejectConflicts(options);
  return options;
}

/** Fails if an option names a token that the model does not have. */
export function requireVocabulary(options: CheckedOptions, largestAllowed: number, vocabSize: number): void {
  for (const [name, value] of Object.entries({ ...options, bias: options.bias?.phrases })) {
    if (value instanceof Packed) requireBelow(value.largest, vocabSize, name);
  }
  requireBelow(largestAllowed, vocabSize, 'allowed');
}

export function requireBelow(largest: number, vocabSize: number, name: string): void {
  if (largest >= vocabSize)
    throw invalid(`Each token of ${name}`, `below the vocabulary size of ${vocabSize}`, largest);
}
