// Options that are given as text, and the vocabulary that they need.
import { type GenerateOptions, type Generation, Vocabulary } from '../index.js';
import { type GenerationConfig, invalidOption, isSet, type Model, type Tokenizer } from './library.js';
import type { Job } from './run.js';

/** The tokenizer of the pipeline that each model came in. */
export const tokenizers = new WeakMap<Model, Tokenizer>();
const vocabularies = new WeakMap<Tokenizer, Vocabulary>();

const OPEN_THOUGHT = /<think>\s*$/;
/** Enough tokens to hold `<think>`, however it is split, and the line breaks after it. */
const THOUGHT_TOKENS = 12;

const tokenizerOf = ({ model, config }: Job): Tokenizer | undefined =>
  (config.tokenizer as Tokenizer | undefined) ?? tokenizers.get(model);

function vocabularyFor(job: Job, option: string): Vocabulary {
  if (job.config.vocabulary) return job.config.vocabulary as Vocabulary;
  const tokenizer = tokenizerOf(job);
  if (!tokenizer?._tokenizerJSON) {
    throw invalidOption(`${option} is text, so a model without its pipeline needs a tokenizer or vocabulary option`);
  }
  const vocabulary = vocabularies.get(tokenizer) ?? Vocabulary.fromTokenizerJson(tokenizer._tokenizerJSON);
  vocabularies.set(tokenizer, vocabulary);
  return vocabulary;
}

export function disposeVocabulary(tokenizer: Tokenizer): void {
  vocabularies.get(tokenizer)?.dispose();
  vocabularies.delete(tokenizer);
}

/** transformers takes one stop string or a list. */
export function stopsOf({ stop, stop_strings }: GenerationConfig): string[] | undefined {
  if (isSet(stop) && isSet(stop_strings)) throw invalidOption('stop and stop_strings cannot be combined');
  const given = [stop, stop_strings].find(isSet);
  return given === undefined ? undefined : ([given].flat() as string[]);
}

export const holdsText = (phrases: unknown): boolean =>
  Array.isArray(phrases) && phrases.some((phrase) => typeof phrase === 'string');

/** Keeps the caller's own list where it can, because the core compiles a list once. */
function joined(own: unknown, translated: GenerateOptions['required']): GenerateOptions['required'] {
  return Array.isArray(own) && translated ? [...own, ...translated] : ((own as typeof translated) ?? translated);
}

/** With a vocabulary results have distinct texts, unlike Python's, so only a call with text gets one. */
export function textOptions(job: Job, translated: GenerateOptions): GenerateOptions {
  const { config } = job;
  const option =
    ['grammar', 'hotwords', 'stop', 'stop_strings', 'vocabulary'].find((name) => isSet(config[name])) ??
    ['bannedPhrases', 'required'].find((name) => holdsText(config[name]));
  return {
    bannedPhrases: joined(config.bannedPhrases, translated.bannedPhrases),
    required: joined(config.required, translated.required),
    stop: stopsOf(config),
    ...(option ? { vocabulary: vocabularyFor(job, option) } : { hotwords: undefined, hotwordWeight: undefined }),
  };
}

/** The core's text ends before the stop string that it met. transformers keeps that string. */
export function withStopString(generation: Generation, { vocabulary, stop }: GenerateOptions): Generation {
  const { text = '', tokens, finishReason } = generation;
  if (finishReason !== 'stop' || !vocabulary) return generation;
  const whole = vocabulary.decode(tokens);
  const matches = stop?.filter((one) => whole.startsWith(one, text.length)) ?? [];
  const [shortest = ''] = matches.sort((a, b) => a.length - b.length);
  return { ...generation, text: text + shortest };
}

/**
 * The tokens that close a `<think>` which a chat template left open. The model would otherwise take the
 * grammar's text for its private reasoning.
 */
export function thoughtClosing(job: Job, prompt: bigint[]): bigint[] {
  const tail = prompt.slice(-THOUGHT_TOKENS).map(Number);
  const tokenizer = tokenizerOf(job);
  const text = tokenizer ? tokenizer.decode(tail, {}) : vocabularyFor(job, 'grammar').decode(tail);
  if (!OPEN_THOUGHT.test(text)) return [];
  if (!tokenizer) throw invalidOption('The prompt ends in an open <think>: close it, or pass the tokenizer option');
  return tokenizer.encode('\n</think>\n\n', { add_special_tokens: false }).map(BigInt);
}
