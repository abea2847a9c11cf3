// The ways of decoding that the page compares. Each adds one thing, so that a gain is credited to its cause.
import { CtcDecoder, type CtcOptions, Grammar, type LmWeights, NgramModel, type Span } from 'beamkit';
import { blobOf, isEmpty, textOf } from '../files/source';
import { phrasesIn, shorten } from '../ui/format';
import { literal, optionsLiteral } from '../ui/program';
import { inPageTerms } from '../workers/controls';
import type { Problem } from '../workers/protocol';
import { rememberLast } from '../workers/remember';
import { type Decoding, LM_UNITS, type MethodName, type SearchSettings } from './types';

type ModelSettings = NonNullable<SearchSettings['model']>;

export interface Methods {
  /** The options of each method but greedy search. */
  options: [MethodName, Partial<CtcOptions>][];
  weights?: LmWeights;
  problem?: Problem;
}

export const CONTROLS = { hotwords: 'Hotwords', grammar: 'Pattern', lmUnit: 'It is a model of' };
const MAX_DRAWN_WORDS = 200;
const lastModel = rememberLast<NgramModel>((model) => model.dispose());

const unitOf = ({ lmUnit }: ModelSettings) => (lmUnit === 'word' ? 'word' : 'character');
const isGzipped = (name: string) => /\.gz$/i.test(name);

function languageModelOf(settings: ModelSettings): Promise<NgramModel> {
  const { arpa, text } = settings;
  const unit = unitOf(settings);
  if (!arpa) return lastModel([text.id, unit], async () => NgramModel.fromText(await textOf(text), { unit }));
  return lastModel([arpa.id], () => {
    const bytes = blobOf(arpa, Infinity).stream();
    return NgramModel.fromArpaStream(isGzipped(arpa.name) ? bytes.pipeThrough(new DecompressionStream('gzip')) : bytes);
  });
}

/** A regular expression as typed, with or without its slashes. */
function patternOf(typed: string): RegExp {
  const [, source = typed.trim(), flags = /\\[pP]\{/.test(typed) ? 'u' : ''] =
    /^\s*\/(.+)\/([a-z]*)\s*$/.exec(typed) ?? [];
  const pattern = new RegExp(source, flags);
  Grammar.regex(pattern).dispose();
  return pattern;
}

/** The words, once a decoder has accepted them. */
function hotwordsOf(typed: string, alphabet: CtcOptions): string[] {
  const hotwords = phrasesIn(typed);
  if (hotwords.length > 0) new CtcDecoder({ ...alphabet, hotwords }).dispose();
  return hotwords;
}

export async function methodsFor(
  { beamWidth, hotwords, pattern, model }: SearchSettings,
  alphabet: CtcOptions,
): Promise<Methods> {
  const methods: Methods = { options: [] };
  async function attempt<Value>(at: string, work: () => Value | Promise<Value>): Promise<Value | undefined> {
    try {
      return await work();
    } catch (error) {
      const message = inPageTerms(error, CONTROLS).message.replace(
        /: '(word|label)'/,
        (_, unit: 'word' | 'label') => ` to “${LM_UNITS[unit]}”`,
      );
      // The sample text need not suit a visitor's labels, and that is no fault of theirs.
      if (at !== 'Training text' || !model?.isSample) methods.problem ??= { message, at };
    }
  }
  const search = { beamWidth, hotwords: await attempt('Hotwords', () => hotwordsOf(hotwords, alphabet)) };
  methods.options.push(['Beam', search]);

  if (model && (model.arpa || !isEmpty(model.text))) {
    await attempt(model.arpa ? 'ARPA model' : 'Training text', async () => {
      const options = { ...model.weights, languageModel: await languageModelOf(model), lmUnit: model.lmUnit };
      using informed = new CtcDecoder({ ...alphabet, ...options });
      methods.weights = { ...informed.weights };
      const { lmWeight, wordBonus, characterBonus } = informed.weights;
      const bonuses = { ...search, wordBonus, characterBonus };
      methods.options.push(['Beam + bonuses', bonuses]);
      if (lmWeight > 0) methods.options.push(['Beam + language model', { ...options, ...bonuses, lmWeight }]);
    });
  }
  const grammar = pattern.trim() && (await attempt('Pattern', () => patternOf(pattern)));
  if (grammar) methods.options.push(['Beam + pattern', { ...search, grammar }]);
  return methods;
}

export function summarise(method: MethodName, { text, words = [] }: { text?: string; words?: Span[] } = {}): Decoding {
  const drawn = words
    .slice(0, MAX_DRAWN_WORDS)
    .map(({ text, start, end, confidence }) => ({ text: shorten(text, 500), start, end, confidence }));
  return { method, text, words: drawn, wordCount: words.length };
}

/** The same methods as code: what it imports, the values that it needs, and the definition of `methods`. */
export async function methodsCode({ options }: Methods, { model }: SearchSettings) {
  const entries = options.map(([name, { languageModel, ...rest }]) => {
    const definition = optionsLiteral(rest, languageModel && 'languageModel').replaceAll('\n', '\n  ');
    return `  ${literal(name)}: ${definition},\n`;
  });
  const methods = `const methods = {\n${entries.join('')}};`;
  if (!model || !options.some(([, { languageModel }]) => languageModel))
    return { names: [], imports: '', values: {}, methods };

  const { arpa } = model;
  const gzipped = arpa && isGzipped(arpa.name);
  const file = `readFileSync(${literal(arpa?.name)})`;
  const load = arpa
    ? `fromArpa(${gzipped ? `gunzipSync(${file})` : file})`
    : `fromText(text, { unit: '${unitOf(model)}' })`;
  return {
    names: ['NgramModel'],
    imports: `${arpa ? "import { readFileSync } from 'node:fs';\n" : ''}${gzipped ? "import { gunzipSync } from 'node:zlib';\n" : ''}`,
    values: { text: arpa ? undefined : await textOf(model.text) },
    methods: `const languageModel = NgramModel.${load};\n${methods}`,
  };
}

/** A loop over `methods`, in which `body` may find that nothing fits a pattern. */
export function loopCode({ options }: Methods, body: string[]): string[] {
  const indented = (lines: string[]) => lines.map((line) => `  ${line}`);
  const guarded = [
    'try {',
    ...indented(body),
    '} catch (error) {',
    "  if (error.code !== 'no-hypothesis') throw error;",
    "  console.log(name + ':', 'Nothing fits');",
    '}',
  ];
  return [
    'for (const [name, options] of Object.entries(methods)) {',
    ...indented(options.some(([, { grammar }]) => grammar) ? guarded : body),
    '}',
  ];
}
