// Random JSON Schemas and values, over so few keys and constants that they often meet.
import { createRequire } from 'node:module';
import Ajv from 'ajv/dist/2020.js';
import addFormats from 'ajv-formats';
import fc from 'fast-check';

// The root's Zod 4. A browser driver puts Zod 3 in tests/node_modules.
export const { z } = createRequire(new URL('../../package.json', import.meta.url))('zod');

export function validatorOf(schema) {
  const ajv = addFormats(new Ajv({ strict: false, validateSchema: false, meta: false, ownProperties: true }));
  // Ajv's bookkeeping for unevaluatedProperties crashes on some schemas that do not use it.
  ajv.opts.unevaluated = false;
  return ajv.compile(schema);
}

const key = fc.constantFrom('a', 'b', 'ab', 'é');
const scalar = fc.constantFrom(
  null,
  true,
  false,
  0,
  1,
  2,
  3,
  -1,
  1.5,
  12,
  '',
  'a',
  'b',
  'ab',
  'é🙂',
  '"\n',
  '2024-02-29',
);
const small = fc.integer({ min: 0, max: 3 });
const bound = fc.constantFrom(-1, 0, 1, 1.5, 2, 12);
const pattern = fc.constantFrom('^a', 'b$', '^[a-z]{2}$', 'a|é', '^.?$');
const typeWord = fc.constantFrom('null', 'boolean', 'integer', 'number', 'string', 'array', 'object', 'object');
const keys = fc.uniqueArray(key, { maxLength: 2 });
const byKey = (keyKind, inner) => fc.dictionary(keyKind, inner, { maxKeys: 3, noNullPrototype: true });

const valueOfDepth = (depth) =>
  depth === 0
    ? scalar
    : fc.oneof(scalar, fc.array(valueOfDepth(depth - 1), { maxLength: 3 }), byKey(key, valueOfDepth(depth - 1)));
export const value = valueOfDepth(2);

const each = (keywords) => Object.entries(keywords).map(([name, kind]) => kind.map((setting) => ({ [name]: setting })));

const ASSERTIONS = each({
  type: fc.oneof(typeWord, fc.uniqueArray(typeWord, { minLength: 1, maxLength: 3 })),
  enum: fc.array(valueOfDepth(1), { minLength: 1, maxLength: 4 }),
  const: valueOfDepth(1),
  minimum: bound,
  maximum: bound,
  exclusiveMinimum: bound,
  exclusiveMaximum: bound,
  multipleOf: fc.constantFrom(0.5, 2, 3),
  minLength: small,
  maxLength: small,
  pattern,
  format: fc.constant('date'),
  minItems: small,
  maxItems: small,
  uniqueItems: fc.constant(true),
  required: keys,
  minProperties: small,
  maxProperties: small,
  dependentRequired: byKey(key, keys),
});

function schemaOfDepth(depth, negations) {
  let keywords = ASSERTIONS;
  if (depth > 0) {
    const same = schemaOfDepth(depth - 1, negations);
    const inner = fc.oneof({ weight: 8, arbitrary: same }, fc.boolean(), fc.constant({ $ref: '#' }));
    const some = (kind) => fc.array(kind, { minLength: 1, maxLength: 3 });
    const positive = each({
      properties: byKey(key, inner),
      patternProperties: byKey(pattern, inner),
      additionalProperties: inner,
      propertyNames: same,
      items: inner,
      allOf: some(same),
      anyOf: some(same),
    });
    // In a subschema of its own, because after a prefixItems that an array is too short for, Ajv skips keywords.
    const tuple = fc.record({ prefixItems: some(inner), items: inner }, { requiredKeys: ['prefixItems'] });
    positive.push(tuple.map((part) => ({ allOf: [part] })));
    const negative = [
      ...each({ not: same, oneOf: some(same), dependentSchemas: byKey(key, same) }),
      // biome-ignore lint/suspicious/noThenProperty: the keyword's name
      fc.record({ if: same, then: same, else: same }, { requiredKeys: ['if'] }),
      fc.record({ contains: inner, minContains: small, maxContains: small }, { requiredKeys: ['contains'] }),
    ];
    const applicators = negations ? [...positive, ...negative, ...negative] : positive;
    keywords = [...ASSERTIONS, ...applicators, ...applicators];
  }
  return fc
    .tuple(fc.oneof(fc.constant({}), ASSERTIONS[0]), fc.array(fc.oneof(...keywords), { minLength: 1, maxLength: 3 }))
    .map(([type, parts]) => Object.assign({}, type, ...parts));
}

/** Without `not`, `oneOf`, `if` and their like, so without dead ends. */
export const plainSchema = schemaOfDepth(3, false);
export const anySchema = schemaOfDepth(3, true);
