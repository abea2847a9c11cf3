// Logits processors that run in JavaScript. Their order matters, so once there is one, the rules before it
// run here too, as the processors of Transformers.js, and the core is given finished scores.
import { type Beams, type GenerateOptions, type Generation, logSoftmax } from '../index.js';
import {
  type Call,
  construct,
  type GenerationConfig,
  type LogitsProcessor,
  type Model,
  type Tensor,
  unsupported,
} from './library.js';
import { lastPosition } from './rows.js';
import { timestampProcessor } from './timestamps.js';

const RULES = [
  'repetitionPenalty',
  'noRepeatNgramSize',
  'bannedPhrases',
  'bannedTokens',
  'bannedAtStart',
  'minTokens',
  'forcedPrefix',
  'forcedEos',
] as const;

/** The processors that the core has no rule for: Whisper's timestamps, then the user's. */
export function extraProcessors(config: GenerationConfig, call: Call, promptLength: number): LogitsProcessor[] {
  const given = [...(call.logits_processor ?? [])];
  if (!('no_timestamps_token_id' in config)) return given;
  // Whisper's `generate` adds two to the list, and the config describes both. Class names do not survive minifying.
  const isWhispers = (processor: object) =>
    ('begin_suppress_tokens' in processor && processor.begin_suppress_tokens === config.begin_suppress_tokens) ||
    ('timestamp_begin' in processor && 'max_initial_timestamp_index' in processor);
  const users = given.filter((processor) => !isWhispers(processor));
  return config.return_timestamps ? [timestampProcessor(config, promptLength), ...users] : users;
}

export class ProcessorChain {
  /** The options that are left to the core. */
  readonly options: GenerateOptions;
  readonly #rules: LogitsProcessor[];
  readonly #extra: LogitsProcessor[];
  readonly #paddedPrompts: bigint[][];
  readonly #eos: number[];
  /** The model's log-probabilities of all tokens of the latest step, and of those that were chosen before. */
  #latest: Float32Array = new Float32Array(0);
  readonly #chosen = new Map<string, number>();
  #vocabulary = 0;

  constructor(
    model: Model,
    config: GenerationConfig,
    options: GenerateOptions,
    promptIds: Tensor,
    extra: LogitsProcessor[],
  ) {
    if (options.bias?.length) {
      throw unsupported('sequence_bias cannot be combined with logits_processor, return_timestamps or output_scores');
    }
    const promptLength = promptIds.dims[1];
    const rulesConfig = {
      ...config,
      do_sample: false,
      max_length: promptLength + (options.maxTokens as number),
      min_length: 0,
      min_new_tokens: options.minTokens ?? null,
      bad_words_ids: options.bannedPhrases ?? null,
    };
    this.#rules = [...model._get_logits_processor(rulesConfig, promptLength)];
    this.#extra = extra;
    this.#paddedPrompts = promptIds.tolist();
    this.#eos = [options.eos ?? []].flat();
    this.options = { ...options, input: 'scores' };
    for (const name of RULES) delete this.options[name];
  }

  /** [rows, vocabulary] scores for the core. */
  apply(beams: Beams, allLogits: Tensor): Tensor {
    const logits = lastPosition(allLogits);
    this.#keepLogProbs(beams, logits);
    // As in Python, processors see log-probabilities in a beam search and logits in a greedy one.
    if (this.options.beamWidth === 1) return this.#processLogits(beams, logits.to('float32'));
    return this.#process(beams, construct(logits, 'float32', this.#latest.slice(), logits.dims));
  }

  /** Processes logits, and then subtracts the normaliser that each row had before. */
  #processLogits(beams: Beams, logits: Tensor): Tensor {
    const size = this.#vocabulary;
    const normalisers = Array.from({ length: beams.count }, (_, row) => {
      const i = row * size + this.#latest.subarray(row * size).findIndex(Number.isFinite);
      return (logits.data[i] as number) - this.#latest[i];
    });
    const scores = this.#process(beams, logits);
    const data = scores.data as unknown as Float32Array;
    for (const [row, normaliser] of normalisers.entries()) {
      for (let i = row * size; i < (row + 1) * size; i++) data[i] -= normaliser;
    }
    return scores;
  }

  #process(beams: Beams, unprocessed: Tensor): Tensor {
    let scores = unprocessed;
    const unpadded = beams.sequences.map((sequence) => sequence.map(BigInt));
    const padded = unpadded.map((sequence, row) => [
      ...this.#paddedPrompts[beams.items[row]],
      ...sequence.slice(sequence.length - beams.step),
    ]);
    for (const rule of this.#rules) {
      const isAboutRepetition = 'penalty' in rule || 'no_repeat_ngram_size' in rule;
      scores = rule(isAboutRepetition ? unpadded : padded, scores);
    }
    for (const processor of this.#extra) scores = processor(padded, scores);
    return scores;
  }

  /** The core saw only processed scores, but `logProb` and `tokenLogProbs` are to be the model's own. */
  withModelLogProbs(generation: Generation): Generation {
    const tokenLogProbs = generation.tokens.map((token, step) => {
      const row = generation.rows[step];
      return this.#chosen.get(`${step} ${row} ${token}`) ?? this.#latest[row * this.#vocabulary + token];
    });
    return { ...generation, tokenLogProbs, logProb: tokenLogProbs.reduce((sum, value) => sum + value, 0) };
  }

  // A result's token either led to a running beam, is an end token, or belongs to the last step.
  #keepLogProbs(beams: Beams, logits: Tensor): void {
    const keep = (step: number, row: number, token: number) =>
      this.#chosen.set(`${step} ${row} ${token}`, this.#latest[row * this.#vocabulary + token]);
    if (beams.step > 0)
      for (const [row, token] of beams.tokens.entries()) keep(beams.step - 1, beams.parents[row], token);
    this.#latest = logSoftmax(logits);
    this.#vocabulary = logits.dims[1];
    for (let row = 0; row < beams.count; row++) for (const token of this.#eos) keep(beams.step, row, token);
  }
}
