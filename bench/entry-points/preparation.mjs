// What is made or checked outside a search, on a small and a large input.
import { duration, race } from '../measure.mjs';
import { orderSchema, randomPieces, randomWords, tokenizerJsonOf } from '../text-inputs.mjs';

const range = (length) => Array.from({ length }, (_, i) => i);
const labelsOf = (count) => ['<blank>', ...range(count - 1).map((i) => String.fromCodePoint(0x4e00 + i))];

/** Each is `[what the size counts, small, large, a function from a size to the work]`. */
const jobsFor = ({ CtcDecoder, Grammar, labelOptions, parseLabels, Vocabulary }) => ({
  'Vocabulary.fromTokenizerJson, from text': [
    'tokens',
    300,
    50_000,
    (size) => {
      const json = JSON.stringify(tokenizerJsonOf(randomPieces(size)));
      return () => Vocabulary.fromTokenizerJson(json).dispose();
    },
  ],
  'vocabulary.decode': [
    'tokens',
    10,
    10_000,
    (size) => {
      const [vocabulary, tokens] = [new Vocabulary(randomPieces(10_000)), range(size)];
      return () => vocabulary.decode(tokens);
    },
  ],
  'Grammar.regex': [
    'alternatives',
    2,
    1000,
    (size) => {
      const pattern = `(${randomWords(size, 1).join('|')})-\\d{4}`;
      return () => Grammar.regex(pattern).dispose();
    },
  ],
  'Grammar.choices': [
    'texts',
    3,
    10_000,
    (size) => {
      const texts = randomWords(size, 1);
      return () => Grammar.choices(texts).dispose();
    },
  ],
  'Grammar.jsonSchema': [
    'properties',
    3,
    300,
    (size) => {
      const schema = orderSchema(size);
      return () => Grammar.jsonSchema(schema).dispose();
    },
  ],
  'grammar.matches, on JSON': [
    'strings',
    3,
    10_000,
    (size) => {
      const grammar = Grammar.jsonSchema({ type: 'array', items: { type: 'string', maxLength: 20 } });
      const json = JSON.stringify(randomWords(size, 1));
      return () => grammar.matches(json);
    },
  ],
  'parseLabels, labelOptions and new CtcDecoder': [
    'labels',
    30,
    6625,
    (size) => {
      const file = labelsOf(size)
        .map((label, id) => `${label} ${id}\r\n`)
        .join('');
      return () => new CtcDecoder(labelOptions(parseLabels(file))).dispose();
    },
  ],
  'decoder.canSpell': [
    'words',
    1,
    1000,
    (size) => {
      const decoder = new CtcDecoder({ labels: ['', ' ', ...'abcdefghijklmnopqrstuvw'], blank: 0 });
      const words = randomWords(size, 1);
      return () => words.filter((word) => decoder.canSpell(word));
    },
  ],
});

export async function timePreparation(kit) {
  const table = [];
  for (const [Call, [unit, small, large, workFor]] of Object.entries(jobsFor(kit))) {
    const times = await race({ small: workFor(small), large: workFor(large) }, { rounds: 3, slice: 10 });
    const Sizes = `${small} and ${large.toLocaleString('en')} ${unit}`;
    table.push({ Call, Sizes, Small: duration(times.small), Large: duration(times.large) });
  }
  return table;
}
