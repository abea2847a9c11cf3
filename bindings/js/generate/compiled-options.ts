// Gathers the options that the module compiles apart from a search, and remembers the lists of words.
import type { CompiledOptions } from 'beamkit-glue';
import { grammarHandle } from '../grammar/option.js';
import { native } from '../runtime/module.js';
import { Message } from '../runtime/transfer.js';
import type { HotwordList } from '../text/hotwords.js';
import type { Vocabulary } from '../text/vocabulary.js';
import type { AllowedSequences } from './allowed-sequences.js';
import type { CheckedOptions } from './options.js';

/** A line of a file may bring white space and loose accents, which a model does not write. */
const tidy = (text: string): string => text.trim().normalize();
const distinct = (texts: string[]): string[] => [...new Set(texts)].filter(Boolean);

function useHotwords(
  compiled: CompiledOptions,
  vocabulary: Vocabulary,
  { texts, weights }: HotwordList,
  weight = Number.NaN,
): void {
  const compile = () => {
    const weightOf = new Map(texts.map((text, i) => [tidy(text), Number.isNaN(weights[i]) ? weight : weights[i]]));
    weightOf.delete('');
    const message = new Message();
    return native().HotwordBonus.create(
      vocabulary.handle,
      message.texts([...weightOf.keys()]),
      message.numbers([...weightOf.values()]),
    );
  };
  compiled.useHotwords(vocabulary.compiled('hotwords', ([weight] as unknown[]).concat(texts, weights), compile));
}

function useText(compiled: CompiledOptions, vocabulary: Vocabulary, options: CheckedOptions): void {
  const { bannedPhrases, required, hotwords, hotwordWeight, stop, grammar } = options;
  compiled.useVocabulary(vocabulary.handle);
  if (bannedPhrases?.texts.length) {
    // Composing takes some letters apart, and a model may write either form.
    const forms = (): string[] => distinct([...bannedPhrases.texts, ...bannedPhrases.texts.map(tidy)]);
    compiled.useBans(
      vocabulary.compiled('bans', bannedPhrases.texts, () => native().BannedWords.create(new Message().texts(forms()))),
    );
  }
  if (required?.texts.length) {
    const compile = () =>
      native().RequiredWords.create(vocabulary.handle, new Message().texts(distinct(required.texts.map(tidy))));
    compiled.useRequired(vocabulary.compiled('required', required.texts, compile));
  }
  if (hotwords?.texts.length) useHotwords(compiled, vocabulary, hotwords, hotwordWeight);
  if (stop?.length) compiled.useStops(new Message().texts(stop));
  if (grammar) compiled.useGrammar(grammarHandle(grammar));
}

/** Calls `create` with the compiled options, or with null if there are none. */
export function withCompiledOptions<Result>(
  options: CheckedOptions,
  allowed: AllowedSequences | undefined,
  create: (compiled: CompiledOptions | null) => Result,
): Result {
  if (!allowed && !options.vocabulary) return create(null);
  const compiled = native().CompiledOptions.create();
  try {
    if (allowed) compiled.useAllowed(allowed.handle);
    if (options.vocabulary) useText(compiled, options.vocabulary, options);
    return create(compiled);
  } finally {
    compiled.delete();
  }
}
