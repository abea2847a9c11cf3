// The range of each CTC option, and the settings that a search ends up with.

import type { CtcOptions as NativeOptions } from 'beamkit-glue';
import { grammarOption } from '../grammar/option.js';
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
} from '../runtime/options.js';
import { checkKind } from '../scores/scores.js';
import { checkHotwords, checkWeight } from '../text/hotwords.js';
import { BEAM_WIDTH, type Defaults, NARROW_PRUNING, WIDE_PRUNING } from './defaults.js';
import { labelChecks } from './labels.js';
import { checkLexicon } from './lexicon.js';
import type { LmWeights } from './types.js';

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
  grammar: grammarOption,
  hotwords: checkHotwords,
  hotwordWeight: checkWeight,
  commitDelay: number(
    'a whole number of frames from 0, or Infinity',
    (value) => value >= 0 && Math.floor(value) === value,
  ),
  lmWeight: between(0, 1e12),
  wordBonus: checkWeight,
  characterBonus: checkWeight,
  unknownWordPenalty: checkWeight,
};

export const readInputOption = optionsOf({ input: checkKind });
export const readSearchOptions = optionsOf(searchChecks);
export const readDecoderOptions = optionsOf({
  ...searchChecks,
  ...labelChecks,
  languageModel: checkModel,
  lmUnit: oneOf('word', 'label'),
  lexicon: checkLexicon,
});

export type SearchOptions = ReturnType<typeof readSearchOptions>;

/** What a decoder brings to each of its searches. */
export interface DecoderSettings {
  options: SearchOptions;
  weights: Readonly<LmWeights>;
  pruning: Defaults['pruning'];
  hasModel: boolean;
  hasLexicon: boolean;
}

/** Without a model, only the bonuses count. */
export const weightsWith = (weights: LmWeights, given: SearchOptions, hasModel: boolean): LmWeights => ({
  lmWeight: hasModel ? (given.lmWeight ?? weights.lmWeight) : 0,
  wordBonus: given.wordBonus ?? weights.wordBonus,
  characterBonus: given.characterBonus ?? weights.characterBonus,
  unknownWordPenalty: hasModel ? (given.unknownWordPenalty ?? weights.unknownWordPenalty) : 0,
});

/** The more that can lift an unlikely label, the wider a search must look. */
function defaultPruning(decoder: DecoderSettings, call: SearchOptions, nBest: number): Defaults['pruning'] {
  const { options } = decoder;
  const hasHotwords = (call.hotwords ?? options.hotwords)?.texts.length;
  if (nBest > 1 || decoder.hasLexicon || hasHotwords || call.grammar || options.grammar) return WIDE_PRUNING;
  const bonus = call.wordBonus ?? call.characterBonus ?? options.wordBonus ?? options.characterBonus;
  return decoder.hasModel || bonus !== undefined ? decoder.pruning : NARROW_PRUNING;
}

/** A call's options override the decoder's. */
export function nativeOptions(decoder: DecoderSettings, call: SearchOptions, commitDelay: number): NativeOptions {
  const { options } = decoder;
  const beamWidth = call.beamWidth ?? options.beamWidth ?? BEAM_WIDTH;
  const nBest = checkNBest(call.nBest ?? options.nBest ?? 1, beamWidth);
  const pruning = defaultPruning(decoder, call, nBest);
  return {
    beamWidth,
    nBest,
    beamThreshold: call.beamThreshold ?? options.beamThreshold ?? pruning.beamThreshold,
    tokenThreshold: call.tokenThreshold ?? options.tokenThreshold ?? pruning.tokenThreshold,
    commitDelay: call.commitDelay ?? options.commitDelay ?? commitDelay,
    weights: weightsWith(decoder.weights, call, decoder.hasModel),
  };
}
