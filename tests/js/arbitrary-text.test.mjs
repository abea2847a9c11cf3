// Whatever vocabulary, text rule or grammar goes in, the result keeps its promise or is a BeamkitError.
import assert from 'node:assert/strict';
import test from 'node:test';
import { CtcDecoder, Grammar, generateSync, Vocabulary } from 'beamkit';
import fc from 'fast-check';
import {
  amount,
  checkCalls,
  count,
  hotwords,
  junk,
  mostly,
  optionsOf,
  resultOrRefusal,
  row,
  share,
  text,
  tokens,
  validHypotheses,
  WIDTH,
  word,
} from './arbitrary.mjs';
import { check, range } from './helpers.mjs';

const rows = fc.array(row, { minLength: 1, maxLength: 6 });
const scorerOf = (pool) => (beams) => range(beams.count).map((i) => pool[(beams.step + i) % pool.length]);
const usually = (valid, odd) => fc.oneof({ weight: 3, arbitrary: valid }, odd);

const piece = mostly(fc.oneof(text, fc.uint8Array({ maxLength: 3 }), fc.constant(null)));
const pieces = mostly(
  usually(
    fc.constantFrom([null, 'a', 'b', ' '], [null, 'a', ' b', 'ab'], [null, 'a', 'b']),
    fc.array(piece, { maxLength: WIDTH + 1 }),
  ),
);

const ATOMS = ['a', 'b', ' ', '.', '[ab]', '[^a]', '\\w', '\\p{L}', '中', '(a|b)', '(?:ab)'];
const REPEATS = ['', '', '?', '*', '+', '{2}', '{0,3}', '{1,1000}'];
const ODD_PARTS = ['(', ')', '[', '\\', '\\1', '\\b', '^', '$', '|', '(?=a)', '(?<!b)', '{9999999999}', '\ud800', '[]'];
const repeated = fc.tuple(fc.constantFrom(...ATOMS), fc.constantFrom(...REPEATS)).map((parts) => parts.join(''));
const pattern = fc.string({
  unit: fc.oneof({ weight: 8, arbitrary: repeated }, fc.constantFrom(...ODD_PARTS)),
  maxLength: 3,
});
const makeGrammar = fc.oneof(
  mostly(pattern).map((source) => () => Grammar.regex(source)),
  mostly(fc.array(mostly(usually(word, text)), { maxLength: 3 })).map((texts) => () => Grammar.choices(texts)),
);

const { schema } = fc.letrec((tie) => {
  const inner = fc.oneof({ maxDepth: 2, depthIdentifier: 'schema' }, fc.boolean(), tie('schema'));
  const several = fc.array(inner, { maxLength: 2 });
  const bound = fc.oneof(fc.integer({ min: -2, max: 12 }), fc.constantFrom(0.1, 1e21, 1e-9, -1e308));
  const keywords = {
    type: fc.constantFrom('object', 'array', 'string', 'number', 'integer', 'null', ['string', 'boolean']),
    properties: fc.dictionary(text, inner, { maxKeys: 2 }),
    patternProperties: fc.dictionary(pattern, inner, { maxKeys: 1 }),
    required: fc.array(text, { maxLength: 2 }),
    enum: fc.array(fc.jsonValue({ maxDepth: 1 }), { maxLength: 2 }),
    format: fc.constantFrom('date', 'email', 'uuid', 'colour'),
    $ref: fc.constantFrom('#', '#/properties/a', '#/items', '#/%', '#nowhere'),
    uniqueItems: fc.boolean(),
    pattern,
  };
  for (const key of ['items', 'additionalProperties', 'not', 'if', 'else', 'contains']) keywords[key] = inner;
  for (const key of ['allOf', 'anyOf', 'oneOf', 'prefixItems']) keywords[key] = several;
  for (const key of ['minimum', 'exclusiveMaximum', 'multipleOf']) keywords[key] = bound;
  for (const key of ['minLength', 'maxLength', 'minItems', 'maxItems', 'minProperties']) keywords[key] = fc.nat(3);
  const entry = fc.oneof(...Object.entries(keywords).map(([key, valid]) => fc.tuple(fc.constant(key), mostly(valid))));
  return { schema: fc.array(entry, { maxLength: 3 }).map(Object.fromEntries) };
});

function assertMatches(grammar, results) {
  validHypotheses(results);
  for (const { text } of results)
    assert.ok(grammar.matches(text), `The grammar does not match ${JSON.stringify(text)}`);
}

test('nonsense in place of a vocabulary or a grammar', () => {
  const [vocabulary, grammar] = [new Vocabulary(['a']), Grammar.regex('a')];
  check([junk, junk], (a, b) => {
    resultOrRefusal(() => new Vocabulary(a))?.dispose();
    for (const make of [Vocabulary.fromTokenizerJson, Grammar.regex, Grammar.choices, Grammar.jsonSchema]) {
      resultOrRefusal(() => make(a, b))?.dispose();
    }
    resultOrRefusal(() => vocabulary.decode(a));
    resultOrRefusal(() => grammar.matches(a));
  });
});

test('damaged tokenizer files', () => {
  const kinds = ['ByteLevel', 'Metaspace', 'WordPiece', 'BPEDecoder', 'ByteFallback', 'Fuse', 'Other'];
  const step = mostly(fc.record({ type: mostly(fc.constantFrom(...kinds)) }));
  const name = fc.oneof(text, fc.constantFrom('Ġa', '▁a', '##b', 'b</w>', '<0xE4>'));
  const id = mostly(fc.nat(6));
  const vocab = fc.oneof(fc.dictionary(name, id), fc.array(mostly(fc.tuple(mostly(name), amount))));
  const file = fc.record({
    model: mostly(fc.record({ vocab: mostly(vocab) })),
    decoder: fc.oneof(
      step,
      fc.record({ type: fc.constant('Sequence'), decoders: mostly(fc.array(step, { maxLength: 2 })) }),
    ),
    added_tokens: mostly(
      fc.array(mostly(fc.record({ id, content: mostly(name), special: fc.boolean() })), { maxLength: 2 }),
    ),
  });
  checkCalls(
    [file, tokens],
    (survives, json, ids) => {
      const vocabulary = survives('fromTokenizerJson', () => Vocabulary.fromTokenizerJson(json));
      if (vocabulary)
        survives(
          'decode',
          () => vocabulary.decode(ids),
          (decoded) => assert.ok(decoded.isWellFormed()),
        );
      vocabulary?.dispose();
    },
    1000,
  );
});

const strings = fc.array(mostly(usually(word, fc.oneof(text, tokens))), { maxLength: 2 });
const control = fc.oneof(
  optionsOf({ hotwords, hotwordWeight: amount }),
  optionsOf({ bannedPhrases: strings, minTokens: count }),
  optionsOf({ required: strings }),
  optionsOf({ stop: fc.array(mostly(usually(word, text)), { maxLength: 2 }) }),
  optionsOf({ sampling: optionsOf({ seed: fc.integer(), topK: count, topP: share, minP: share }) }),
  optionsOf({ beamWidth: count, renormalize: fc.boolean(), forcedPrefix: tokens }),
);
const BASE = { input: 'logits', eos: 0, maxTokens: 8 };

test('generation with text rules', () => {
  checkCalls(
    [pieces, rows, control, control],
    (survives, given, pool, ...controls) => {
      const vocabulary = survives('Vocabulary', () => new Vocabulary(given));
      if (!vocabulary) return;
      const options = Object.assign({}, ...controls, BASE, { vocabulary });
      const results = survives('generateSync', () => generateSync(scorerOf(pool), options), validHypotheses) ?? [];
      assert.equal(new Set(results.map(({ text }) => text)).size, results.length);
      for (const { text } of results) assert.ok(text.isWellFormed());
      vocabulary.dispose();
    },
    2000,
  );
});

test('generation and CTC under patterns and choices', () => {
  const decoder = new CtcDecoder({ labels: ['', 'a', 'B', ' '], blank: 0, input: 'logits' });
  checkCalls(
    [makeGrammar, pieces, rows, control, optionsOf({ beamWidth: count, hotwords })],
    (survives, make, given, pool, options, ctcOptions) => {
      const grammar = survives('Grammar', make);
      if (!grammar) return;
      const matching = (results) => assertMatches(grammar, results);
      const vocabulary = resultOrRefusal(() => new Vocabulary(given));
      survives(
        'generateSync',
        () => generateSync(scorerOf(pool), { ...options, ...BASE, vocabulary, grammar }),
        matching,
      );
      survives('decode', () => decoder.decode(pool, { ...ctcOptions, grammar }), matching);
      vocabulary?.dispose();
      grammar.dispose();
    },
    2000,
  );
});

test('generation under JSON Schemas', () => {
  const vocabulary = new Vocabulary([null, ...range(256).map((byte) => Uint8Array.of(byte))]);
  const bytes = fc.array(fc.float32Array({ min: -5, max: 5, noNaN: true, minLength: 257, maxLength: 257 }), {
    minLength: 2,
    maxLength: 2,
  });
  checkCalls(
    [mostly(schema), optionsOf({ order: fc.constantFrom('schema', 'any') }), bytes, fc.json({ maxDepth: 2 })],
    (survives, given, options, pool, json) => {
      const grammar = survives('jsonSchema', () => Grammar.jsonSchema(given, options));
      if (!grammar) return;
      survives('matches', () => grammar.matches(json));
      const search = () => generateSync(scorerOf(pool), { ...BASE, maxTokens: 40, vocabulary, grammar });
      for (const { text } of survives('generateSync', search, (found) => assertMatches(grammar, found)) ?? [])
        JSON.parse(text);
      grammar.dispose();
    },
    600,
  );
});
