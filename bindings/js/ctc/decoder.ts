import { BeamkitError } from '../runtime/error.js';
import { native } from '../runtime/module.js';
import { invalid, string } from '../runtime/options.js';
import { Owner } from '../runtime/owner.js';
import { Message, Reply } from '../runtime/transfer.js';
import { feedRows } from '../scores/feed.js';
import { kindNumber, type Rows, type Scores } from '../scores/scores.js';
import { checkLabels, composerFor, sendLabels } from './labels.js';
import type { Exports, NativeDecoder, NativeJob } from './native.js';
import {
  readDecoderOptions,
  readInputOption,
  readSearchOptions,
  type SearchOptions,
  STREAM_COMMIT_DELAY,
  sendSearchOptions,
} from './options.js';
import { type CtcStream, Stream } from './stream.js';
import { readFrames, readTranscripts } from './transcript.js';
import type { CtcOptions, CtcSearchOptions, LmWeights, Transcript } from './types.js';

const OWN_HOTWORDS = 0;
const CALL_HOTWORDS = 1;

/** Decodes the output of a CTC model. Labels, lexicon, hotwords and language model are compiled once. */
export class CtcDecoder extends Owner {
  readonly #labels: readonly string[];
  readonly #compose: (text: string) => string;
  readonly #options: SearchOptions;
  readonly #hasModel: boolean;
  /** The list that a call last gave, which is still compiled. */
  #callHotwords: readonly string[] = [];

  constructor(options: CtcOptions) {
    const { labels: given, languageModel, lexicon, hotwords, ...rest } = readDecoderOptions(options);
    const labels = given ?? checkLabels(given, 'labels');
    sendLabels(labels, rest);
    super('CtcDecoder', native<Exports>().CtcDecoder.create());
    this.#labels = labels;
    this.#compose = composerFor(labels);
    this.#options = rest;
    this.#hasModel = languageModel !== undefined;
    this.disposingOnError(() => {
      // Finds options that contradict each other now, not at the first call.
      sendSearchOptions(rest, {}, Infinity);
      if (languageModel) this.#native.useModel(languageModel.handle, rest.lmUnit === 'label');
      if (lexicon) {
        new Message().texts(lexicon.map(this.#compose));
        this.#native.useLexicon();
      }
      if (hotwords) this.#compileHotwords(hotwords, OWN_HOTWORDS);
    });
  }

  /** The best label of each frame. The language model, lexicon and hotwords play no part. */
  greedy(scores: Scores, options?: Pick<CtcSearchOptions, 'input'>): Transcript {
    const input = this.#inputOf(readInputOption(options));
    return this.#transcribe(readFrames(scores, this.#labels), this.#native.startGreedy(input))[0];
  }

  /** Prefix beam search: the `nBest` distinct texts, best first. */
  decode(scores: Scores, options?: CtcSearchOptions): Transcript[] {
    return this.#transcribe(readFrames(scores, this.#labels), this.#start('startSearch', options, Infinity));
  }

  /** The same search over frames that arrive in chunks. The stream keeps the decoder's data alive. */
  stream(options?: CtcSearchOptions): CtcStream {
    return new Stream(this.#start('startSearch', options, STREAM_COMMIT_DELAY), this.#labels);
  }

  /** Forced alignment of a known text. `logProb` is that text's exact CTC probability. */
  align(scores: Scores, text: string, options?: Pick<CtcSearchOptions, 'input'>): Transcript {
    const input = this.#inputOf(readInputOption(options));
    const rows = readFrames(scores, this.#labels);
    new Message().text(this.#compose(string(text, 'text')));
    return this.#transcribe(rows, this.#native.startAlignment(input, rows.count))[0];
  }

  /** Finds the weights with the lowest word error rate (a fraction) on labelled samples. Changes nothing. */
  tune(
    samples: Iterable<{ scores: Scores; text: string }>,
    options?: CtcSearchOptions,
  ): { weights: LmWeights; wordErrorRate: number } {
    const job = this.#start('startTuning', options, Infinity);
    try {
      if (!this.#hasModel) throw new BeamkitError('invalid-option', 'tune needs a decoder with a languageModel');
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

  get #native(): NativeDecoder {
    return this.handle as NativeDecoder;
  }

  #inputOf({ input }: SearchOptions): number {
    return kindNumber(input ?? this.#options.input);
  }

  #compileHotwords(hotwords: readonly string[], slot: number): void {
    new Message().texts(hotwords.map(this.#compose));
    this.#native.useHotwords(slot);
  }

  #start(method: 'startSearch' | 'startTuning', given: unknown, commitDelay: number): NativeJob {
    const options = readSearchOptions(given);
    const { hotwords } = options;
    const compiled = this.#callHotwords;
    if (hotwords && (hotwords.length !== compiled.length || hotwords.some((word, i) => word !== compiled[i]))) {
      this.#compileHotwords(hotwords, CALL_HOTWORDS);
      this.#callHotwords = hotwords;
    }
    sendSearchOptions(this.#options, options, commitDelay);
    return this.#native[method](this.#inputOf(options), hotwords ? CALL_HOTWORDS : OWN_HOTWORDS);
  }

  #transcribe(rows: Rows, job: NativeJob): Transcript[] {
    try {
      feedRows(rows, (count, first) => job.push(count, first));
      return readTranscripts(job.finish(), this.#labels);
    } finally {
      job.delete();
    }
  }

  #addSample(job: NativeJob, sample: { scores: Scores; text: string }, name: string): void {
    try {
      const text = string(sample?.text, 'text');
      const rows = readFrames(sample.scores, this.#labels);
      new Message().text(this.#compose(text));
      job.addSample();
      feedRows(rows, (count, first) => job.push(count, first));
    } catch (error) {
      throw error instanceof BeamkitError ? new BeamkitError(error.code, `${name}: ${error.message}`) : error;
    }
  }
}
