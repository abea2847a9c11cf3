// Made-up words and vocabularies with the letter frequencies and lengths of English ones.
import { seededRandom } from './random.mjs';

const LETTERS = 'eeeeeeeeeeeetttttttttaaaaaaaaoooooooiiiiiiinnnnnnnsssssshhhhhhrrrrrrddddllllcccuuummwwffggyyppbvkjxqz';

function randomWord(random, shortest, longest) {
  const length = shortest + Math.floor(random() * (longest - shortest + 1));
  return Array.from({ length }, () => LETTERS[Math.floor(random() * LETTERS.length)]).join('');
}

export function randomWords(count, seed) {
  const random = seededRandom(seed);
  return Array.from({ length: count }, () => randomWord(random, 4, 12));
}

/** The text of each token: printable ASCII, then pieces of which most start a word. The last is an end token. */
export function randomPieces(size) {
  const random = seededRandom(size);
  const pieces = new Set(Array.from({ length: Math.min(95, size - 1) }, (_, i) => String.fromCharCode(32 + i)));
  while (pieces.size < size - 1) {
    const word = randomWord(random, 1, 9);
    pieces.add((random() < 0.6 ? ' ' : '') + (random() < 0.25 ? word[0].toUpperCase() + word.slice(1) : word));
  }
  return [...pieces, null];
}

/** A byte-level tokenizer.json of those pieces, as JSON.parse would give it. */
export function tokenizerJsonOf(pieces) {
  const vocab = Object.fromEntries(pieces.slice(0, -1).map((piece, id) => [piece.replace(' ', 'Ġ'), id]));
  const added_tokens = [{ id: pieces.length - 1, content: '<|endoftext|>', special: true }];
  const tokenizer = { added_tokens, decoder: { type: 'ByteLevel' }, model: { type: 'BPE', vocab, merges: [] } };
  return JSON.parse(JSON.stringify(tokenizer));
}

const FIELDS = [
  { type: 'string', maxLength: 40 },
  { type: 'integer', minimum: 1, maximum: 99 },
  { enum: ['small', 'medium', 'large'] },
  { type: 'string', format: 'date' },
  { type: 'array', items: { type: 'number' } },
];

/** A JSON Schema of an object with that many required properties of common kinds. */
export function orderSchema(size) {
  const names = randomWords(size, 9).map((name, i) => name.slice(0, 4) + i);
  const properties = Object.fromEntries(names.map((name, i) => [name, FIELDS[i % FIELDS.length]]));
  return { type: 'object', properties, required: names, additionalProperties: false };
}
