// What a model that writes at random produces under a grammar, judged by Ajv, Zod and RegExp.
import assert from 'node:assert/strict';
import test from 'node:test';
import { Grammar, generateSync, memoryUsage, Vocabulary } from 'beamkit';
import { buildSync } from 'esbuild';
import fc from 'fast-check';
import { seededRandom } from '../../bench/random.mjs';
import { root } from '../../scripts/run.mjs';
import { check, fails, range } from './helpers.mjs';
import { anySchema, plainSchema, validatorOf, value, z } from './random-schemas.mjs';

const WORDS = ['{"', '":', '","', '"}', '"]', '},', 'true', 'null', 'ab', 'é', '🙂', '\\u00', ', ', '\n  ', '12'];
const vocabulary = new Vocabulary([null, ...range(256).map((byte) => Uint8Array.of(byte)), ...WORDS]);
// Punctuation comes up often enough for values to end and others to begin.
const liking = range(vocabulary.size).map((id) => (id > 256 || /["\],}]/.test(vocabulary.decode([id])) ? 1 : 0));

function babble(grammar, seed, options) {
  const random = seededRandom(seed);
  const row = () => Float32Array.from(liking, (extra, id) => (id === 0 ? -5 : 8 * random() + extra * random()));
  const settings = { input: 'logits', eos: 0, vocabulary, grammar, beamWidth: 2, ...options };
  return generateSync((beams) => range(beams.count).map(row), settings).map(({ text }) => text);
}

/** Ajv computes in doubles, so it cannot judge a number that a double rounds, or that is huge. */
const hasLongNumber = (text) => /[\d.]{15}|\d[eE]/.test(text);

function tally(schemas, runs) {
  const counts = { judged: 0, stuck: 0 };
  const run = (schema, values, seed) => {
    const validate = validatorOf(schema);
    const grammar = Grammar.jsonSchema(schema);
    const witness = values.map((instance) => JSON.stringify(instance)).find((text) => grammar.matches(text));
    try {
      for (const text of babble(grammar, seed, {
        maxTokens: witness ? Buffer.byteLength(witness) + 1 + (seed % 40) : 60,
      })) {
        const instance = JSON.parse(text);
        assert.ok(hasLongNumber(text) || validate(instance), text);
        counts.judged += Number(!hasLongNumber(text));
      }
    } catch (error) {
      if (error.code !== 'no-hypothesis') throw error;
      counts.stuck += Number(witness !== undefined);
    }
    grammar.dispose();
  };
  check([schemas, fc.array(value, { minLength: 20, maxLength: 20 }), fc.nat()], run, runs);
  assert.ok(counts.judged > runs / 2);
  return counts;
}

test('under random schemas, output is valid, and exists whenever a valid text has room', () => {
  assert.equal(tally(plainSchema, 150).stuck, 0);
});

test('under random schemas with negations, output is valid, and dead ends are rare', () => {
  assert.ok(tally(anySchema, 150).stuck <= 1);
});

test('a budget of the shortest text and an end token is enough', () => {
  const item = { type: 'object', properties: { id: { type: 'integer' }, ok: { const: true } }, required: ['id', 'ok'] };
  const cases = [
    [{ type: 'array', items: { type: 'string' }, uniqueItems: true, minItems: 4 }, '["","a","b","c"]'],
    [{ type: 'array', items: { enum: [1, 2, 3] }, uniqueItems: true, minItems: 3 }, '[1,2,3]'],
    [{ type: 'array', items: { enum: ['red', 'rose'] }, uniqueItems: true, minItems: 2 }, '["red","rose"]'],
    [{ type: 'array', items: item, uniqueItems: true, minItems: 2 }, '[{"id":0,"ok":true},{"id":1,"ok":true}]'],
    [{ type: 'array', contains: { const: 'x' }, minContains: 2, minItems: 3 }, '["x","x",0]'],
    [{ type: 'object', minProperties: 3 }, '{"":0,"a":0,"b":0}'],
    [{ type: 'string', format: 'email', minLength: 9, maxLength: 10 }, '"aaaaa@a.a"'],
    [{ type: 'string', pattern: '^(?=.*\\d)(?=.*[A-Z])\\w{8,}$' }, '"aaaaaaA0"'],
    [{ type: 'number', exclusiveMinimum: 99.5, maximum: 99.9, multipleOf: 0.25 }, '99.75'],
    [{ type: 'object', oneOf: [{ required: ['a'] }, { required: ['b'] }], required: ['c'] }, '{"a":0,"c":0}'],
  ];
  for (const [schema, shortest] of cases) {
    const [grammar, validate] = [Grammar.jsonSchema(schema), validatorOf(schema)];
    for (const seed of range(12)) {
      const maxTokens = shortest.length + 1 + (seed % 4) * 9;
      for (const text of babble(grammar, seed, { maxTokens, beamWidth: 1 + (seed % 3) }))
        assert.ok(validate(JSON.parse(text)), text);
    }
  }
});

test('Zod parses what is generated for it', () => {
  const Order = z.strictObject({
    id: z.uuid(),
    email: z.email(),
    host: z.hostname(),
    at: z.iso.datetime(),
    wait: z.iso.duration(),
    count: z.int().min(1).max(99),
    note: z.string().min(2).nullable(),
    pair: z.tuple([z.boolean(), z.literal('x')]),
    prices: z.record(z.string().regex(/^[a-z]+$/), z.number().positive()),
    pay: z.discriminatedUnion('by', [
      z.object({ by: z.literal('cash') }),
      z.object({ by: z.literal('card'), ip: z.ipv4() }),
    ]),
  });
  const grammar = Grammar.jsonSchema(Order);
  for (const seed of range(8)) {
    const sampling = seed % 2 ? { seed, topK: 5 } : undefined;
    for (const text of babble(grammar, seed, { maxTokens: 220 + 30 * seed, sampling })) Order.parse(JSON.parse(text));
  }
});

test('output matches a RegExp, and a pattern that matches nothing fails', () => {
  for (const pattern of [/[A-Z]{3}-\d{4}/u, /(?!.*aa)[ab]{5}é/u, /\p{Script=Han}+🙂/u, /(\w+\b\W){3}/u]) {
    for (const text of range(5).flatMap((seed) => babble(pattern, seed, { maxTokens: 15 }))) {
      assert.match(text, new RegExp(`^${pattern.source}$`, 'u'));
    }
  }
  fails(() => babble(/(?=a)b/, 0, { maxTokens: 5 }), 'no-hypothesis', /matches no text/);
});

test('the heap stops growing, however many new states the searches meet', () => {
  const grammar = Grammar.jsonSchema({ type: 'object', additionalProperties: { type: 'number' } });
  const usedAfter = (first) => {
    for (const seed of range(250)) babble(grammar, first + seed, { maxTokens: 30 });
    return memoryUsage().used;
  };
  const [full, later] = [usedAfter(0), usedAfter(1000)];
  assert.ok(later < full + 500_000, `${full}, then ${later}`);
  grammar.dispose();
  assert.ok(memoryUsage().used < later - 500_000);
});

test('a bundle without Grammar has no schema compiler', () => {
  const hasCompiler = (names) => {
    const stdin = { contents: `export { ${names} } from 'beamkit';`, resolveDir: root };
    const [{ text }] = buildSync({ stdin, bundle: true, minify: true, format: 'esm', write: false }).outputFiles;
    return ['patternProperties', 'uri-template', 'statesOthers', 'at least one choice'].map((mark) =>
      text.includes(mark),
    );
  };
  assert.deepEqual(hasCompiler('generate, CtcDecoder'), [false, false, false, false]);
  assert.deepEqual(hasCompiler('Grammar'), [true, true, true, true]);
});
