import type { Grammar } from '../grammar/grammar.js';
import type { NgramModel } from '../lm/ngram-model.js';
import type { ScoreKind } from '../scores/scores.js';
import type { Hotword } from '../text/hotwords.js';
import type { LabelOptions } from './label-conventions.js';

/**
 * The weights of the terms in a transcript's score. With a language model, their defaults suit the labels. Without
 * one, only the two bonuses count, and they default to 0.
 */
export interface LmWeights {
  /** For the model's log-probabilities. */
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
  /** Every result's `text` is in this set, ignoring case if the labels have only one. */
  grammar?: Grammar | RegExp;
  /** Words and phrases to favour. Each match earns its weight. */
  hotwords?: readonly Hotword[];
  /** For hotwords that have no weight of their own. By default, each gets one that suits it and the list. */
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
  /** A token's peak probability; for a word, its share of the beam, lowered by its faintest token. */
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
