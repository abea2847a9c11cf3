import type { Hypothesis } from '../scores/hypothesis.js';
import type { ScoreKind, Scores } from '../scores/scores.js';
import type { AllowedSequences } from './allowed-sequences.js';
import type { Tokens } from './tokens.js';

/** The rows to score next. The first step has one row for each prompt. Safe to keep. */
export interface Beams {
  /** Tokens generated so far: 0 at the first call. */
  readonly step: number;
  readonly count: number;
  /** Each row's newest token: at step 0 the prompt's last, or -1 for an empty prompt. */
  readonly tokens: Int32Array;
  /** The row of the previous call that each row extends (0, 1, … at step 0). Reorder caches by it. */
  readonly parents: Int32Array;
  /** The prompt that each row belongs to. */
  readonly items: Int32Array;
  /** Each row's running sum. */
  readonly sums: Float64Array;
  /** Prompt and generated tokens of each row. Built only if read. */
  readonly sequences: number[][];
}

/**
 * Returns one row for each beam; the first step fixes the vocabulary size. Of a [rows, positions, vocabulary] tensor
 * the last position is read, so pad batches on the left.
 */
export type Scorer = (beams: Beams) => Scores | Promise<Scores>;

export interface Generation extends Hypothesis {
  /** `tokens` excludes the prompt and includes the end token, if there was one. */
  finishReason: 'eos' | 'length';
  /** The row that each token was chosen from, to trace attention or other per-step outputs. */
  rows: number[];
}

export interface GenerateOptions {
  input?: ScoreKind;
  /** Required if the scorer returns a flat array, whose shape could otherwise be misread. */
  vocabSize?: number;
  prompt?: Tokens;
  /** The token or tokens that end a hypothesis. */
  eos?: number | readonly number[];
  /** Generated tokens at most. Default 256. */
  maxTokens?: number;
  /** Default 4. 1 is greedy search. */
  beamWidth?: number;
  /** Default and maximum: `beamWidth`. */
  nBest?: number;
  /** score = sum / length ** lengthPenalty. Default 1; 0 ranks by probability alone. */
  lengthPenalty?: number;
  /** When a search with enough finished hypotheses stops. Default false, as in Hugging Face transformers. */
  earlyStopping?: boolean | 'never';
  /** Collect round(beamWidth * patience) finished hypotheses. At least 1, the default. */
  patience?: number;
  /** Drop running beams this far (natural log) below the best, to save model calls. Default Infinity. */
  beamThreshold?: number;

  /** Bans the end tokens until this many tokens have been generated. */
  minTokens?: number;
  /** Above 1, makes tokens of the prompt and the output so far less likely. Default 1. */
  repetitionPenalty?: number;
  /** No n-gram of this size occurs twice. Default 0: off. */
  noRepeatNgramSize?: number;
  bannedTokens?: Tokens;
  bannedPhrases?: readonly Tokens[];
  /** Tokens that must not be the first freely chosen one. */
  bannedAtStart?: Tokens;
  /** Added to a phrase's last token where it would complete the phrase. */
  bias?: readonly (readonly [phrase: Tokens, bias: number])[];
  /** The first tokens of every result. */
  forcedPrefix?: Tokens;
  /** Forced as the last token when `maxTokens` is reached. */
  forcedEos?: number;
  /**
   * The only outputs allowed (without the prompt, each with its end token), or a function from a row's prompt and
   * tokens to its allowed next tokens, called before each step.
   */
  allowed?: readonly Tokens[] | AllowedSequences | ((sequence: number[], item: number) => Tokens);
  /** Phrases that the generated tokens of every result must contain. */
  required?: readonly Tokens[];
  /** Log-softmax each row again after the rules. */
  renormalize?: boolean;
  /** Diverse beam search: `groups` divides `beamWidth`. */
  diversity?: { groups: number; penalty: number };
  /** Stochastic beam search: `beamWidth` distinct samples, drawn without replacement. */
  sampling?: { seed?: number; temperature?: number; topK?: number; topP?: number };

  /** Checked between steps; the call then fails with `signal.reason`. */
  signal?: AbortSignal;
  /** After each step. `stable[item]` is the generated prefix that no later step can change. */
  onStep?: (progress: { beams: Beams; stable: number[][] }) => void;
}
