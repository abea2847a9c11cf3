import type { CtcHotwords, CtcJob, CtcDecoder as NativeDecoder } from 'beamkit-glue';
import { BeamkitError } from '../runtime/error.js';
import type { Native } from '../runtime/module.js';
import { invalid, string } from '../runtime/options.js';
import { Compiled, Owner } from '../runtime/owner.js';
import { Message, Reply } from '../runtime/transfer.js';
import { feedRows } from '../scores/feed.js';
import { nativeKind, type Rows, type Scores } from '../scores/scores.js';
import { type Alignment, align } from './align.js';
import { Labels } from './labels.js';
import {
  nativeOptions,
  readDecoderOptions,
  readInputOption,
  readSearchOptions,
  type SearchOptions,
  STREAM_COMMIT_DELAY,
} from './options.js';
import { type CtcStream, Stream } from './stream.js';
import { readTranscripts } from './transcript.js';
import type { CtcOptions, CtcSearchOptions, LmWeights, Transcript } from './types.js';

/** Decodes the output of a CTC model. Labels, lexicon, hotwords and language model are compiled once. */
export class CtcDecoder extends Owner {
  /** @internal */
  declare readonly nativeType: Native<NativeDecoder>;
  readonly #labels: Labels;
  readonly #options: SearchOptions;
  readonly #hasModel: boolean;
  /** The list that a call last gave, which is still compiled. */
  #callHotwords: { phrases: readonly string[]; compiled: Compiled<CtcHotwords> } | undefined;
  #ownHotwords: Compiled<CtcHotwords> | undefined;

  constructor(options: CtcOptions) {
    const { languageModel, lexicon, hotwords, ...rest } = readDecoderOptions(options);
    const labels = new Labels(rest);
    super('CtcDecoder', labels.createDecoder());
    this.#labels = labels;
    this.#options = rest;
    this.#hasModel = languageModel !== undefined;
    this.disposingOnError(() => {
      // Finds options that contradict each other now, not at the first call.
      nativeOptions(rest, {}, Infinity);
      if (languageModel) this.handle.useModel(languageModel.handle, rest.lmUnit === 'label');
      if (lexicon) this.handle.useLexicon(new Message().texts(lexicon.map(this.#labels.compose)));
      if (hotwords) this.#ownHotwords = this.#compileHotwords(hotwords);
    });
  }

  /** The best label of each frame. The language model, lexicon and hotwords play no part. */
  greedy(scores: Scores, options?: Pick<CtcSearchOptions, 'input'>): Transcript {
    const input = this.#inputOf(readInputOption(options));
    return this.#transcribe(this.#labels.frames(scores), this.handle.startGreedy(input))[0];
  }

  /** Prefix beam search: the `nBest` distinct texts, best first. */
  decode(scores: Scores, options?: CtcSearchOptions): Transcript[] {
    return this.#transcribe(this.#labels.frames(scores), this.#start('startSearch', options, Infinity));
  }

  /** The same search over frames that arrive in chunks. The stream keeps the decoder's data alive. */
  stream(options?: CtcSearchOptions): CtcStream {
    this.#labels.requireLeftToRight('stream');
    return new Stream(this.#start('startSearch', options, STREAM_COMMIT_DELAY), this.#labels);
  }

  /**
   * Finds the frames of each word of a known text, as it is written. `logProb` is the CTC probability of the result's
   * `text`: exact for a short input, and a close lower bound for a long one.
   */
  align(scores: Scores, text: string, options?: Pick<CtcSearchOptions, 'input'>): Alignment {
    return align(this.handle, this.#labels, scores, text, this.#inputOf(readInputOption(options)));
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

  override dispose(): void {
    this.#ownHotwords?.dispose();
    this.#callHotwords?.compiled.dispose();
    super.dispose();
  }

  #inputOf({ input }: SearchOptions): ReturnType<typeof nativeKind> {
    return nativeKind(input ?? this.#options.input);
  }

  #compileHotwords(phrases: readonly string[]): Compiled<CtcHotwords> {
    return new Compiled(this.handle.compileHotwords(new Message().texts(phrases.map(this.#labels.compose))));
  }

  #hotwordsFor(phrases: readonly string[] | undefined): CtcHotwords | null {
    if (!phrases) return this.#ownHotwords?.handle ?? null;
    let last = this.#callHotwords;
    if (last?.phrases.length !== phrases.length || last.phrases.some((word, i) => word !== phrases[i])) {
      const compiled = this.#compileHotwords(phrases);
      last?.compiled.dispose();
      last = this.#callHotwords = { phrases, compiled };
    }
    return last.compiled.handle;
  }

  #start(method: 'startSearch' | 'startTuning', given: unknown, commitDelay: number): CtcJob {
    const options = readSearchOptions(given);
    const settings = nativeOptions(this.#options, options, commitDelay);
    return this.handle[method](this.#inputOf(options), settings, this.#hotwordsFor(options.hotwords));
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
