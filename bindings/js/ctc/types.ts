import type { NgramModel } from '../lm/ngram-model.js';
import type { ScoreKind } from '../scores/scores.js';
import type { LabelOptions } from './label-conventions.js';

/** The weights of a language model's terms in a transcript's score. They apply only with a model. */
export interface LmWeights {
  lmWeight: number;
  /** For each word. */
  wordBonus: number;
  /** For each character but the delimiters. */
  characterBonus: number;
  /** Subtracted for each word that the model lacks, on top of the cost of its spelling. */
  unknownWordPenalty: number;
}

/** May be set on the decoder, and overridden for one call. */
export interface CtcSearchOptions extends Partial<LmWeights> {
  input?: ScoreKind;
  beamWidth?: number;
  /** Default 1; at most `beamWidth`. */
  nBest?: number;
  /** Drop prefixes this far (natural log) below the best. Infinity turns it off. */
  beamThreshold?: number;
  /** Skip tokens this far (natural log) below a frame's best. Infinity turns it off. */
  tokenThreshold?: number;
  /** Words and phrases to favour. */
  hotwords?: readonly string[];
  /** Earned for each completed match. Default 5. */
  hotwordWeight?: number;
  /**
   * Once a word of the best hypothesis ended this many frames ago, hypotheses that disagree up to there are dropped.
   * Default 100 for `stream`, Infinity for `decode`.
   */
  commitDelay?: number;
}

export interface CtcOptions extends CtcSearchOptions, LabelOptions {
  /** The decoder keeps the model alive, whenever this handle is disposed of. */
  languageModel?: NgramModel;
  /** What the model's tokens are: 'label' for character and piece models, as in Chinese. Default 'word'. */
  lmUnit?: 'word' | 'label';
  /** The only words allowed. */
  lexicon?: readonly string[];
}

export interface Span {
  /** A word as it prints, or a token's label. */
  text: string;
  /** Frames, as [start, end). */
  start: number;
  end: number;
  /** A token's peak probability; for a word, the lowest of its tokens'. */
  confidence: number;
}

export interface Transcript {
  text: string;
  /** Label ids after collapsing repeats and dropping blanks. */
  tokens: number[];
  /** Where each of `tokens` lies. */
  tokenSpans: Span[];
  words: Span[];
  /** What results are ranked by. */
  score: number;
  /** The acoustic part alone, summed over alignments (for `greedy`: of the best path). */
  logProb: number;
  /** The language model's part, unweighted, in natural logs. 0 from `greedy` and `align`. */
  lmLogProb: number;
}
