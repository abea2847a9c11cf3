// Replaces the call of a speech pipeline whose model is a CTC model, such as wav2vec2 or MMS.
import { CtcDecoder, type CtcOptions, type CtcSearchOptions, type Transcript } from '../../index.js';
import { isPipeline } from '../compatibility.js';
import { type Call, invalidOption, isSet, type Pipeline, unsupported } from '../library.js';
import { checkOptionNames } from '../option-names.js';
import { onDispose } from '../pipeline.js';
import type { SpeechOutput } from '../types.js';
import { ctcLabels } from './labels.js';
import { type Heard, listen, samplesOf } from './listen.js';

/** A decoder is compiled for these. */
const DECODER_OPTIONS = ['languageModel', 'lmUnit', 'lexicon'];
const SEARCH_OPTIONS = [
  ...['hotwords', 'hotwordWeight', 'grammar', 'beamThreshold', 'tokenThreshold', 'commitDelay'],
  ...['lmWeight', 'wordBonus', 'characterBonus', 'unknownWordPenalty'],
];
const OPTIONS = [...DECODER_OPTIONS, ...SEARCH_OPTIONS, 'num_beams', 'return_timestamps', 'chunk_length_s', 'signal'];
/** Options of the other speech pipelines that would change the text. */
const GENERATION_OPTIONS = ['required', 'bannedPhrases', 'stop', 'stop_strings', 'allowed', 'prompt_ids'];

const hookedPipelines = new WeakSet<Pipeline>();

export const isCtcPipeline = (given: unknown): given is Pipeline =>
  isPipeline(given) && given.task === 'automatic-speech-recognition' && !given.model.can_generate;

const picked = (options: Call, names: string[]) =>
  Object.fromEntries(names.filter((name) => options[name] != null).map((name) => [name, options[name]]));

/** The decoder of a pipeline's latest call, which serves the next if its language model and lexicon are the same. */
class LatestDecoder {
  #decoder?: CtcDecoder;
  #key: unknown[] = [];

  constructor(readonly pipe: Pipeline) {}

  for(options: Call): CtcDecoder {
    const key = DECODER_OPTIONS.flatMap((name) => options[name]);
    if (key.length !== this.#key.length || key.some((value, i) => value !== this.#key[i])) this.dispose();
    this.#decoder ??= new CtcDecoder({ ...ctcLabels(this.pipe), ...picked(options, DECODER_OPTIONS) } as CtcOptions);
    this.#key = key;
    return this.#decoder;
  }

  dispose(): void {
    this.#decoder?.dispose();
    this.#decoder = undefined;
  }
}

function decode(decoder: CtcDecoder, { scores }: Heard, options: Call): Transcript {
  const search = picked(options, SEARCH_OPTIONS) as CtcSearchOptions;
  const isGuided = [...DECODER_OPTIONS, 'hotwords', 'grammar'].some((name) => isSet(options[name]));
  const beamWidth = (options.num_beams ?? undefined) as number | undefined;
  return isGuided || (beamWidth ?? 1) !== 1
    ? decoder.decode(scores, { ...search, beamWidth })[0]
    : decoder.greedy(scores);
}

function outputOf({ text, words, tokenSpans }: Transcript, { times }: Heard, unit: unknown): SpeechOutput {
  if (!unit) return { text };
  const seconds = (frame: number) => Math.round(times[frame] * 1000) / 1000;
  const chunks = (unit === 'char' ? tokenSpans : words).map(({ text, start, end, confidence }) => ({
    text,
    timestamp: [seconds(start), seconds(end)] as [number, number],
    confidence,
  }));
  return { text, chunks };
}

function checkOptions(options: Call): void {
  const foreign = GENERATION_OPTIONS.find((name) => isSet(options[name]));
  if (foreign) throw unsupported(`A CTC model does not take ${foreign}; it takes hotwords, a lexicon and a grammar`);
  checkOptionNames(options, OPTIONS);
  if (![undefined, null, false, true, 'word', 'char'].includes(options.return_timestamps as string)) {
    throw invalidOption(`return_timestamps must be true, 'word' or 'char', not ${options.return_timestamps}`);
  }
}

export function hookCtcPipeline(pipe: Pipeline): void {
  if (hookedPipelines.has(pipe)) return;
  hookedPipelines.add(pipe);
  const original = pipe._call;
  const decoders = new LatestDecoder(pipe);
  onDispose(pipe, () => decoders.dispose());

  pipe._call = async (input, options = {}) => {
    checkOptions(options);
    if (!OPTIONS.some((name) => isSet(options[name]))) return original.call(pipe, input, options);
    const outputs: SpeechOutput[] = [];
    for (const audio of Array.isArray(input) ? input : [input]) {
      const heard = await listen(pipe, await samplesOf(pipe, original, audio), options);
      (options.signal as AbortSignal | undefined)?.throwIfAborted();
      outputs.push(outputOf(decode(decoders.for(options), heard, options), heard, options.return_timestamps));
    }
    return Array.isArray(input) ? outputs : outputs[0];
  };
}
