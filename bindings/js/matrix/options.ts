import { MAX_BEAM_WIDTH } from '../runtime/limits.js';
import { integer, oneOf, optionsOf, unchecked } from '../runtime/options.js';
import { checkKind, checkVocabSize, type ScoreKind, type Scores } from '../scores/scores.js';

/** A tensor is [steps, vocabulary] or [1, steps, vocabulary]. No steps give one empty hypothesis. */
export interface MatrixOptions {
  /** Required for a flat array; checked against the shape otherwise. */
  vocabSize?: number;
  input?: ScoreKind;
  /** Additive [from, to] scores between neighbouring tokens; -Infinity forbids the pair. */
  transitions?: Scores;
  /** Additive scores for the first token. They count before that step is pruned. */
  startScores?: ArrayLike<number>;
  /** Additive scores for the last token. They count before that step is pruned. */
  endScores?: ArrayLike<number>;
}

export interface BeamOptions extends MatrixOptions {
  /** Default 4. */
  beamWidth?: number;
  /** Default and maximum: `beamWidth`. Fewer come back when fewer sequences are possible. */
  nBest?: number;
  /** How the best candidates are picked at each step. Results are identical. Default 'auto'. */
  selection?: 'auto' | 'heap' | 'partition' | 'sort';
}

const count = integer(1, MAX_BEAM_WIDTH);
const common = {
  vocabSize: checkVocabSize,
  input: checkKind,
  transitions: unchecked,
  startScores: unchecked,
  endScores: unchecked,
};

/** @internal */
export const readGreedyOptions = optionsOf(common);
/** @internal */
export const readExactOptions = optionsOf({ ...common, nBest: count });
/** @internal */
export const readBeamOptions = optionsOf({
  ...common,
  beamWidth: count,
  nBest: count,
  selection: oneOf('auto', 'heap', 'partition', 'sort'),
});
