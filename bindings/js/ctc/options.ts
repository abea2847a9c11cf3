// The range and default of each CTC option.

import type { CtcOptions as NativeOptions } from 'beamkit-glue';
import { NgramModel } from '../lm/ngram-model.js';
import { MAX_BEAM_WIDTH } from '../runtime/limits.js';
import {
  between,
  type Check,
  checkNBest,
  distance,
  integer,
  invalid,
  number,
  oneOf,
  optionsOf,
  strings,
} from '../runtime/options.js';
import { checkKind } from '../scores/scores.js';
import { labelChecks } from './labels.js';

export const STREAM_COMMIT_DELAY = 100;

/** docs/accuracy.md shows how the weights were settled. */
const DEFAULTS = {
  beamWidth: 32,
  beamThreshold: 10,
  tokenThreshold: 7,
  hotwordWeight: 5,
  lmWeight: 0.25,
  wordBonus: 1,
  characterBonus: 1.5,
  unknownWordPenalty: 0,
};

const LARGEST_WEIGHT = 1e12;
const weight = between(-LARGEST_WEIGHT, LARGEST_WEIGHT);

const checkModel: Check<NgramModel> = (value, name) => {
  if (!(value instanceof NgramModel)) throw invalid(name, 'an NgramModel', value);
  return value;
};

const searchChecks = {
  input: checkKind,
  beamWidth: integer(1, MAX_BEAM_WIDTH),
  nBest: integer(1, MAX_BEAM_WIDTH),
  beamThreshold: distance,
  tokenThreshold: distance,
  hotwords: strings,
  hotwordWeight: weight,
  commitDelay: number(
    'a whole number of frames from 0, or Infinity',
    (value) => value >= 0 && Math.floor(value) === value,
  ),
  lmWeight: between(0, LARGEST_WEIGHT),
  wordBonus: weight,
  characterBonus: weight,
  unknownWordPenalty: weight,
};

export const readInputOption = optionsOf({ input: checkKind });
export const readSearchOptions = optionsOf(searchChecks);
export const readDecoderOptions = optionsOf({
  ...searchChecks,
  ...labelChecks,
  languageModel: checkModel,
  lmUnit: oneOf('word', 'label'),
  lexicon: strings,
});

export type SearchOptions = ReturnType<typeof readSearchOptions>;

/** A call's options override the decoder's. */
export function nativeOptions(decoder: SearchOptions, call: SearchOptions, commitDelay: number): NativeOptions {
  const value = (key: keyof typeof DEFAULTS): number => call[key] ?? decoder[key] ?? DEFAULTS[key];
  const beamWidth = value('beamWidth');
  return {
    beamWidth,
    nBest: checkNBest(call.nBest ?? decoder.nBest ?? 1, beamWidth),
    beamThreshold: value('beamThreshold'),
    tokenThreshold: value('tokenThreshold'),
    commitDelay: call.commitDelay ?? decoder.commitDelay ?? commitDelay,
    hotwordWeight: value('hotwordWeight'),
    weights: {
      lmWeight: value('lmWeight'),
      wordBonus: value('wordBonus'),
      characterBonus: value('characterBonus'),
      unknownWordPenalty: value('unknownWordPenalty'),
    },
  };
}
