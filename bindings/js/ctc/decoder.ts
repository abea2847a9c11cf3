import type { CtcJob, CtcDecoder as NativeDecoder } from 'beamkit-glue';
import { grammarHandle } from '../grammar/option.js';
import { BeamkitError } from '../runtime/error.js';
import type { Native } from '../runtime/module.js';
import { invalid, string } from '../runtime/options.js';
import { Owner } from '../runtime/owner.js';
import { Message, Reply } from '../runtime/transfer.js';
import { feedRows } from '../scores/feed.js';
import { nativeKind, type Rows, type Scores } from '../scores/scores.js';
import { type Alignment, align } from './align.js';
import { defaultsFor, STREAM_COMMIT_DELAY } from './defaults.js';
import { HotwordCompiler } from './hotwords.js';
import { Labels } from './labels.js';
import { useModel, vocabularySizeOf } from './model.js';
import {
  type DecoderSettings,
  nativeOptions,
  readDecoderOptions,
  readInputOption,
  readSearchOptions,
  type SearchOptions,
  weightsWith,
} from './options.js';
import { type CtcStream, Stream } from './stream.js';
import { readTranscripts } from './transcript.js';
import type { CtcOptions, CtcSearchOptions, LmWeights, Transcript } from './types.js';

/** Decodes the output of a CTC model. Labels, lexicon, hotwords and language model are compiled once. */
export class CtcDecoder extends Owner {
  /** @internal */
  declare readonly nativeType: Native<NativeDecoder>;
  /** The weights in force: those that the constructor was given, and the defaults that suit the labels. */
  readonly weights: Readonly<LmWeights>;
  readonly #labels: Labels;
  readonly #settings: DecoderSettings;
  readonly #hotwords: HotwordCompiler;

  constructor(options: CtcOptions) {
    const { languageModel, lexicon, ...rest } = readDecoderOptions(options);
    const labels = new Labels(rest);
    const { weights, pruning } = defaultsFor(labels.names, rest, vocabularySizeOf(languageModel));
    super('CtcDecoder', labels.createDecoder());
    const hasModel = languageModel !== undefined;
    this.weights = Object.freeze(weightsWith(weights, rest, hasModel));
    this.#labels = labels;
    this.#settings = { options: rest, weights: this.weights, pruning, hasModel, hasLexicon: lexicon !== undefined };
    this.#hotwords = new HotwordCompiler(labels, rest);
    this.disposingOnError(() => {
      // Finds options that contradict each other now, not at the first call.
      nativeOptions(this.#settings, {}, Infinity);
      if (rest.grammar) this.#grammarOf({});
      if (languageModel) useModel(this.handle, languageModel, labels.names, rest.lmUnit === 'label');
      if (lexicon) this.handle.useLexicon(new Message().texts(lexicon.map(labels.compose)));
      this.#hotwords.compiled(this.handle, {});
    });
  }

  /** Whether the labels can give a text. Use it to filter a long list of hotwords, since any other is an error. */
  canSpell(text: string): boolean {
    const { handle } = this;
    return handle.canSpell(new Message().text(this.#labels.compose(string(text, 'text'))));
  }

  /** The best label of each frame. The language model, lexicon, hotwords and grammar play no part. */
  greedy(scores: Scores, options?: Pick<CtcSearchOptions, 'input'>): Transcript {
    const input = this.#inputOf(readInputOption(options));
    return this.#transcribe(this.#labels.frames(scores), this.handle.startGreedy(input))[0];
  }

  /** Prefix beam search: the `nBest` distinct texts, best first. */
  decode(scores: Scores, options?: CtcSearchOptions): Transcript[] {
    return this.#transcribe(this.#labels.frames(scores), this.#start(readSearchOptions(options), Infinity));
  }

  /** The same search over frames that arrive in chunks. The stream keeps the decoder's data alive. */
  stream(options?: CtcSearchOptions): CtcStream {
    this.#labels.requireLeftToRight('stream');
    return new Stream(this.#start(readSearchOptions(options), STREAM_COMMIT_DELAY), this.#labels);
  }

  /**
   * Finds the frames of each word of a known text, as it is written. `logProb` is the CTC probability of what the
   * labels spell of it: exact for a short input, and for a long one a close lower bound over the words that were found.
   */
  align(scores: Scores, text: string, options?: Pick<CtcSearchOptions, 'input'>): Alignment {
    return align(this.handle, this.#labels, scores, text, this.#inputOf(readInputOption(options)));
  }

  /**
   * Finds the weights with the lowest word error rate (a fraction) on labelled samples, or without a model, the two
   * bonuses. Each character of a script without spaces counts as a word. Changes nothing.
   */
  tune(
    samples: Iterable<{ scores: Scores; text: string }>,
    options?: CtcSearchOptions,
  ): { weights: LmWeights; wordErrorRate: number } {
    // Stating a bonus gives the search the pruning that the tuned weights will get.
    const start = { wordBonus: this.weights.wordBonus, ...readSearchOptions(options) };
    const job = this.#start(start, Infinity, true);
    try {
      if (typeof samples?.[Symbol.iterator] !== 'function')
        throw invalid('samples', 'an iterable of { scores, text }', samples);
      let index = 0;
      for (const sample of samples) this.#addSample(job, sample, `samples[${index++}]`);
      const [lmWeight, wordBonus, characterBonus, unknownWordPenalty, wordErrorRate] = new Reply(job.tune()).numbers(5);
      return { weights: { lmWeight, wordBonus, characterBonus, unknownWordPenalty }, wordErrorRate };
    } finally {
      job.delete();
    }
  }

  override dispose(): void {
    this.#hotwords.dispose();
    super.dispose();
  }

  #inputOf({ input }: SearchOptions): ReturnType<typeof nativeKind> {
    return nativeKind(input ?? this.#settings.options.input);
  }

  #grammarOf({ grammar = this.#settings.options.grammar }: SearchOptions): ReturnType<typeof grammarHandle> | null {
    if (!grammar) return null;
    this.#labels.requireLeftToRight('grammar');
    // The search tries both cases of a letter, so without the flag, `a` would pass [^a] as `A`.
    const addsFlag = 'flags' in grammar && !grammar.ignoreCase && this.handle.hasOneCase();
    return grammarHandle(addsFlag ? new RegExp(grammar, `${grammar.flags}i`) : grammar);
  }

  #start(options: SearchOptions, commitDelay: number, tunes = false): CtcJob {
    const { handle } = this;
    const settings = nativeOptions(this.#settings, options, commitDelay);
    const hotwords = this.#hotwords.compiled(handle, options);
    return handle.startSearch(this.#inputOf(options), settings, hotwords, this.#grammarOf(options), tunes);
  }

  #transcribe(rows: Rows, job: CtcJob): Transcript[] {
    try {
      feedRows(rows, (count, first) => job.push(count, first));
      return this.#labels.present(readTranscripts(job.finish(), this.#labels.names), rows);
    } finally {
      job.delete();
    }
  }

  #addSample(job: CtcJob, sample: { scores: Scores; text: string }, name: string): void {
    try {
      const text = string(sample?.text, 'text');
      const rows = this.#labels.frames(sample.scores);
      job.addSample(new Message().text(this.#labels.compose(text)));
      feedRows(rows, (count, first) => job.push(count, first));
    } catch (error) {
      throw error instanceof BeamkitError ? new BeamkitError(error.code, `${name}: ${error.message}`) : error;
    }
  }
}
