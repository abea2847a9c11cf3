import assert from 'node:assert/strict';
import test from 'node:test';
import { Grammar } from 'beamkit';
import fc from 'fast-check';
import { check, fails, range } from './helpers.mjs';
import { anySchema, validatorOf, value, z } from './random-schemas.mjs';

function sorts(schema, matching, others, options) {
  const grammar = Grammar.jsonSchema(schema, options);
  for (const text of matching) assert.ok(grammar.matches(text), `${text.slice(0, 200)} must match`);
  for (const text of others) assert.ok(!grammar.matches(text), `${text.slice(0, 200)} must not match`);
  grammar.dispose();
}
const quoted = (texts) => texts.map((text) => JSON.stringify(text));

test('random values match random schemas exactly when Ajv says so', () => {
  const seen = [0, 0];
  check([anySchema, fc.array(value, { minLength: 40, maxLength: 40 })], (schema, values) => {
    const validate = validatorOf(schema);
    const grammar = Grammar.jsonSchema(schema, { order: 'any' });
    for (const instance of values) {
      const text = JSON.stringify(instance);
      assert.equal(grammar.matches(text), validate(instance), text);
      seen[Number(validate(instance))]++;
    }
    grammar.dispose();
  });
  assert.ok(Math.min(...seen) > 1000);
});

test('any text that matches is JSON, and JSON.stringify always matches', () => {
  const grammar = Grammar.jsonSchema(true);
  const piece = fc.constantFrom(...'{}[],:"\\u01-.e ', 'true', '"a"', '"a":', '\n');
  check(
    [fc.array(piece, { maxLength: 6 })],
    (pieces) => grammar.matches(pieces.join('')) && JSON.parse(pieces.join('')),
    20_000,
  );
  check([fc.jsonValue({ stringUnit: 'binary', maxDepth: 4 }), fc.constantFrom(0, 2, '\t')], (instance, indent) => {
    const text = JSON.stringify(instance, null, indent);
    assert.ok(grammar.matches(text) || /\d{21}/.test(text), text);
  });
});

test('white space is bounded, and there is none at the ends', () => {
  const indented = (width) => `[\n${' '.repeat(width)}1]`;
  sorts(
    {},
    ['[ 1 , 2 ]', '{ "a" : 1\n}', indented(40)],
    ['[  1]', '[\n\n1]', '[\t1]', indented(41), ' 1', '1 ', '[]\n'],
  );
});

test('escapes count as the characters they stand for', () => {
  sorts(
    { maxLength: 1 },
    ['"\\ud83d\\ude42"', '"\\u00E9"', '"\\/"'],
    ['"\\ud83d"', '"\\ude42"', '"\\x41"', '"\t"', '"ab"'],
  );
  sorts({ enum: ['é', 'a"'] }, ['"\\u00e9"', '"a\\""', '"a\\u0022"'], ['"e"']);
  sorts(
    { properties: { a: { type: 'null' } } },
    ['{"b":1}'],
    ['{"\\u0061":1}', '{"b":1,"\\u0062":1}', '{"a":null,"a":null}'],
  );
  sorts(
    { uniqueItems: true },
    ['[1,"1",[1]]'],
    ['[1,1.0]', '[10,1e1]', '["a","\\u0061"]', '[{"a":1,"b":2},{"b":2,"a":1}]'],
  );
});

test('numbers are finite, and are compared as decimals', () => {
  const twenty = '9'.repeat(20);
  sorts(
    {},
    ['1e308', '-0', `${twenty}.${twenty}`],
    ['1e309', '1e-400', '1e0001', `${twenty}9`, `0.${twenty}9`, '01', '1.', '+1'],
  );
  sorts({ maximum: 0.3 }, ['0.3', '0.30000'], ['0.30000000000000001']);
  sorts({ multipleOf: 0.01 }, ['0.07', '19.99', '5'], ['0.075']);
  sorts({ type: 'integer', allOf: [{ multipleOf: 1.5 }, { multipleOf: 0.4 }] }, ['6', '-12'], ['3', '2']);
  sorts({ minimum: 1, exclusiveMinimum: true }, ['1.01'], ['1']);
  sorts(JSON.parse('{"maximum":9223372036854775807}'), ['9223372036854775807'], ['9223372036854775808']);
});

test('properties come as the schema writes them', () => {
  const $defs = { base: { properties: { id: {} } } };
  const schema = { $defs, allOf: [{ $ref: '#/$defs/base' }], properties: { why: {}, answer: {} }, required: ['more'] };
  const others = ['{"why":1,"id":1,"more":1}', '{"answer":1,"why":1,"more":1}', '{"more":1,"id":1}'];
  sorts(schema, ['{"id":1,"why":1,"answer":1,"more":1}', '{"answer":1,"x":1,"more":1}'], others);
  sorts(schema, others, [], { order: 'any' });
});

test('references by pointer, anchor and address, and the older keywords', () => {
  const schema = {
    $id: 'https://example.com/root.json',
    definitions: { 'a/b %': { type: 'null' }, x: { $anchor: 'x', const: 1 }, y: { $id: 'y.json', const: 2 } },
    items: [{ $ref: '#/definitions/a~1b%20%25' }, { $ref: '#x' }, { $ref: 'y.json' }],
    additionalItems: false,
    dependencies: { a: ['b'], c: { required: ['d'] } },
  };
  sorts(
    schema,
    ['[null,1,2]', '{"a":1,"b":1}'],
    ['[1]', '[null,2]', '[null,1,1]', '[null,1,2,3]', '{"a":1}', '{"c":1}'],
  );
});

test('formats', () => {
  const cases = {
    date: [
      ['2024-02-29', '2000-02-29'],
      ['2023-02-29', '1900-02-29', '2024-04-31'],
    ],
    time: [['23:59:59.5+01:00'], ['24:00:00Z', '12:00:00']],
    'date-time': [['2024-01-31T12:00:00Z'], ['2024-01-31']],
    duration: [
      ['P1Y2DT3M', 'P2W'],
      ['P', 'PT', 'P1W1D'],
    ],
    email: [['a.b+c@example.com'], ['a..b@example.com', 'a@']],
    hostname: [['a-b.example'], ['-a', 'a'.repeat(64), 'a.'.repeat(127).concat('a')]],
    ipv4: [['192.0.2.1'], ['256.0.0.1', '01.0.0.1']],
    ipv6: [
      ['::', '1::', '::ffff:192.0.2.1', '1:2:3:4:5:6:7:8'],
      ['1::2::3', '1:2:3:4:5:6:7', '1:2:3:4::5:6:7:8'],
    ],
    uri: [
      ['https://u@example.com:80/a?b#c', 'urn:x:y'],
      ['/a', 'https://a b', 'https://é'],
    ],
    'uri-reference': [['../a#b', ''], ['\\a']],
    iri: [['https://é/é'], ['é']],
    'uri-template': [['/a{?b,c*}'], ['{a']],
    uuid: [['123e4567-e89b-12d3-a456-426614174000'], ['123e4567']],
    'json-pointer': [['/a~0/'], ['a', '/~']],
    'relative-json-pointer': [['0#', '1/a'], ['01']],
    'made-up': [['anything'], []],
  };
  for (const [format, [good, bad]] of Object.entries(cases)) sorts({ format }, quoted(good), quoted(bad));
});

test('a Zod schema is read as its input, with closed objects', () => {
  const Node = z.object({
    name: z.string().default(''),
    get children() {
      return z.array(Node).optional();
    },
  });
  sorts(Node, ['{}', '{"name":"a","children":[{}]}'], ['{"x":1}', '{"children":[{"x":1}]}']);
  sorts(z.looseObject({ a: z.any() }), ['{"a":{"b":1},"c":1}'], ['{}']);
  sorts(z.record(z.string().min(2), z.int()), ['{"ab":1}'], ['{"a":1}', '{"ab":9007199254740992}']);
  const halves = { allOf: [{ properties: { a: {} } }, { properties: { b: {} } }] };
  sorts({ '~standard': { jsonSchema: { input: () => halves } } }, ['{"a":1,"b":1}'], ['{"a":1,"c":1}']);
  fails(() => Grammar.jsonSchema(z.object({ a: z.date() })), 'unsupported', /Date/);
  fails(() => Grammar.jsonSchema({ properties: { a: z.string() } }), 'invalid-option', /properties\/a/);
  fails(() => Grammar.jsonSchema({ a: z.string() }), 'invalid-option', /z\.object/);
});

test('what cannot be enforced, or is malformed, is refused with its place', () => {
  const unsupported = [
    { unevaluatedItems: false },
    { $dynamicRef: '#a' },
    { format: 'regex' },
    { pattern: '(a)\\1' },
    { $ref: 'b.json' },
  ];
  const malformed = [
    { type: 'text' },
    { minLength: -1 },
    { required: true },
    { pattern: '(' },
    { $ref: '#/b' },
    { multipleOf: 0 },
    { enum: [NaN] },
  ];
  for (const [code, schemas] of [
    ['unsupported', unsupported],
    ['invalid-option', malformed],
  ]) {
    for (const a of schemas) {
      fails(
        () => Grammar.jsonSchema({ properties: { a } }),
        code,
        new RegExp(`#/properties/a/\\$?${Object.keys(a)[0].replace('$', '')}`),
      );
    }
  }
  fails(() => Grammar.jsonSchema({ anyOf: [{ not: { $ref: '#' } }] }), 'invalid-option', /refers to itself/);
  fails(() => Grammar.jsonSchema('{}'), 'invalid-option', /JSON\.parse/);
  fails(() => Grammar.jsonSchema({}, { order: 'sorted' }), 'invalid-option', /order/);
});

test('schemas that multiply when merged still work', () => {
  const dependentRequired = Object.fromEntries(range(40).map((n) => [`a${n}`, [`b${n}`]]));
  sorts({ dependentRequired }, ['{"a39":1,"b39":1}'], ['{"a0":1}', '{"a39":1,"b0":1}'], { order: 'any' });
  const sum = (op) => ({ type: 'object', properties: { left: { $ref: '#' }, op: { const: op } }, required: ['op'] });
  const nested = (op) => `${'{"left":'.repeat(500)}1${`,"op":"${op}"}`.repeat(500)}`;
  sorts({ oneOf: [sum('+'), sum('-'), { type: 'number' }] }, [nested('-')], [nested('*')]);
  const overlapping = range(30).map((n) => ({
    properties: { [`a${n}`]: { type: 'null' }, [`b${n}`]: { type: 'null' } },
  }));
  const failing = (count) => JSON.stringify(Object.fromEntries(range(count).map((n) => [`a${n}`, 1])));
  sorts({ oneOf: overlapping }, [failing(29)], [failing(28), failing(30)], { order: 'any' });
});

test('long and deep texts', () => {
  sorts({ uniqueItems: true }, [`[${range(20_000)}]`], [`[${range(20_000)},0]`]);
  sorts({}, ['['.repeat(50_000) + ']'.repeat(50_000)], ['['.repeat(50_000)]);
});

test('limits', () => {
  const nest = (depth, wrap) => range(depth).reduce(wrap, { type: 'null' });
  sorts(
    nest(200, (items) => ({ items })),
    ['[[]]'],
    [],
  );
  sorts(
    nest(200, (inner) => ({ anyOf: [inner] })),
    ['null'],
    ['1'],
  );
  fails(() => Grammar.jsonSchema(nest(201, (items) => ({ items }))), 'limit', /deeper/);
  fails(() => Grammar.jsonSchema({ const: nest(100_000, (inner) => [inner]) }), 'limit', /deeper/);
  fails(() => Grammar.jsonSchema({ oneOf: range(1001).map((minimum) => ({ minimum })) }), 'limit', /oneOf/);
  const patternProperties = Object.fromEntries([...'abcdefghijk'].map((letter) => [letter, {}]));
  fails(() => Grammar.jsonSchema({ patternProperties }), 'limit', /overlap/);
});
