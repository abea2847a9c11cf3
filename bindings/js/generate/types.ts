import type { Grammar } from '../grammar/grammar.js';
import type { Hypothesis } from '../scores/hypothesis.js';
import type { ScoreKind, Scores } from '../scores/scores.js';
import type { Hotword } from '../text/hotwords.js';
import type { Vocabulary } from '../text/vocabulary.js';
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
  /** With the `draft` option: guesses at the tokens after the newest. Return a row after each of them too. */
  readonly draft: Int32Array;
  /** How many tokens of the previous call's draft were right. Drop the others from a cache. */
  readonly accepted: number;
}

export interface Progress {
  beams: Beams;
  /** For each prompt, the generated tokens that no later step can change. Built only if read. */
  readonly stable: number[][];
}

/**
 * Returns one row for each beam; the first step fixes the vocabulary size. Of a [rows, positions, vocabulary] tensor
 * the last position is read, so pad batches on the left.
 */
export type Scorer = (beams: Beams) => Scores | Promise<Scores>;

export interface Generation extends Hypothesis {
  /** With a `vocabulary`. It ends before a stop string. */
  text?: string;
  /**
   * Why it ended: an end token, which `tokens` includes; `maxTokens`, which may have hurried a grammar to its close; a
   * stop string or `BeamStepper.stop`; or `loopGuard`.
   */
  finishReason: 'eos' | 'length' | 'stop' | 'loop';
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
  /** score = sum / length ** lengthPenalty. 0 ranks by probability alone. Default 1, or 0 with a grammar. */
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
  /** Token ids, or strings: whole words in any letter case, however they are tokenised. */
  bannedPhrases?: readonly (Tokens | string)[];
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
  /** What every result must contain: token ids, or whole words as written or with a capital first letter. */
  required?: readonly (Tokens | string)[];
  /** Needed by every option that is given as text. With it, results have `text`, and no two have the same. */
  vocabulary?: Vocabulary;
  /** Every result's `text` is in this set. Needs `eos`. A RegExp stands for `Grammar.regex` of it. */
  grammar?: Grammar | RegExp;
  /** Words and phrases to favour. Each earns its weight once in a hypothesis. */
  hotwords?: readonly Hotword[];
  /** For hotwords that have no weight of their own. By default, each gets one that suits it and the list. */
  hotwordWeight?: number;
  /** A hypothesis ends once its text holds one of these. */
  stop?: readonly string[];
  /** Whisper's timestamp rules. `first` is the token of time 0; the first one may be `maxInitialIndex` past it. */
  timestamps?: { first: number; maxInitialIndex?: number };
  /** Ends a hypothesis that keeps repeating itself, and ranks it below any other. */
  loopGuard?: boolean;
  /** Greedy search that checks up to `maxTokens` (default 10) guessed tokens in each call. See `Beams.draft`. */
  draft?: { maxTokens?: number };
  /** Log-softmax each row again after the rules. */
  renormalize?: boolean;
  /** Diverse beam search: `groups` divides `beamWidth`. */
  diversity?: { groups: number; penalty: number };
  /** Stochastic beam search: `beamWidth` distinct samples, drawn without replacement. */
  sampling?: { seed?: number; temperature?: number; topK?: number; topP?: number; minP?: number };

  /** Checked between steps; the call then fails with `signal.reason`. */
  signal?: AbortSignal;
  /** After each call of the scorer. */
  onStep?: (progress: Progress) => void;
}
