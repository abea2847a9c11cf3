// The keywords that describe a value directly, as shapes.
import { BeamkitError, typeName } from '../../runtime/error.js';
import { invalid, oneOf } from '../../runtime/options.js';
import { MAX_SCHEMA_DEPTH } from '../limits.js';
import { type Keywords, list } from './keywords.js';
import type { Patterns } from './patterns.js';
import {
  ANYTHING,
  type Bound,
  EVERY,
  every,
  type Formula,
  formula,
  type JsonType,
  type KeyRule,
  NOTHING,
  oneOfShapes,
  type Shape,
  shapeOf,
  stricter,
} from './shape.js';

const UNLIMITED = Number.POSITIVE_INFINITY;
const typeWord = /* @__PURE__ */ oneOf('null', 'boolean', 'integer', 'number', 'string', 'array', 'object');

/** The keywords that apply to each type. */
const KEYWORDS: Partial<Record<JsonType, string[]>> = {
  number: ['minimum', 'maximum', 'exclusiveMinimum', 'exclusiveMaximum', 'multipleOf'],
  string: ['minLength', 'maxLength', 'pattern', 'format'],
  array: ['items', 'prefixItems', 'minItems', 'maxItems', 'uniqueItems'],
  object: [
    'properties',
    'patternProperties',
    'additionalProperties',
    'required',
    'propertyNames',
    'minProperties',
    'maxProperties',
  ],
};

function bound(keywords: Keywords, inclusive: string, exclusive: string, widest: Bound, sign: 1 | -1): Bound {
  // In draft 4, the exclusive keyword is a flag on the other.
  const flag = keywords.schema[exclusive];
  const value = keywords.number(inclusive);
  const limit = typeof flag === 'boolean' ? undefined : keywords.number(exclusive);
  const first = value === undefined ? widest : { value, exclusive: flag === true };
  return limit === undefined ? first : stricter(first, { value: limit, exclusive: true }, sign);
}

function numberShape(keywords: Keywords, integer: boolean): Shape {
  const step = keywords.positive('multipleOf');
  return shapeOf('number', {
    min: bound(keywords, 'minimum', 'exclusiveMinimum', every('number').min, 1),
    max: bound(keywords, 'maximum', 'exclusiveMaximum', every('number').max, -1),
    steps: [...(step ? [step] : []), ...(integer ? [1] : [])],
    digitsOnly: integer,
  });
}

function stringShape(keywords: Keywords, patterns: Patterns): Shape {
  const [source, format] = [keywords.string('pattern'), keywords.string('format')];
  const nodes = [
    source === undefined ? undefined : patterns.unanchored(source, `${keywords.place}/pattern`),
    format === undefined ? undefined : patterns.format(format, `${keywords.place}/format`),
  ];
  return shapeOf('string', {
    least: keywords.count('minLength') ?? 0,
    most: keywords.count('maxLength') ?? UNLIMITED,
    patterns: nodes.filter((node) => node !== undefined),
  });
}

function arrayShape(keywords: Keywords): Shape {
  // Before 2020-12, a tuple is a list under `items`.
  const [prefix, rest] = Array.isArray(keywords.schema.items) ? ['items', 'additionalItems'] : ['prefixItems', 'items'];
  if (prefix === 'items') keywords.get('prefixItems', () => keywords.refuse('prefixItems'));
  return shapeOf('array', {
    least: keywords.count('minItems') ?? 0,
    most: keywords.count('maxItems') ?? UNLIMITED,
    prefix: keywords.formulas(prefix) ?? [],
    rest: keywords.formula(rest) ?? ANYTHING,
    unique: keywords.boolean('uniqueItems') ?? false,
  });
}

function objectShape(keywords: Keywords, patterns: Patterns, typed: boolean): Shape {
  const rules = keywords.each('patternProperties', (source, schema, place): KeyRule => {
    patterns.unanchored(source, place);
    return { patterns: [source], matching: true, value: keywords.subschema(schema, place) };
  });
  const named = new Map(
    keywords.each('properties', (key, schema, place): [string, Formula] => {
      const own = keywords.subschema(schema, place);
      const more = rules.filter((rule) => patterns.test(rule.patterns[0], key)).map((rule) => rule.value);
      return [key, more.length > 0 ? formula('all', [own, ...more], place) : own];
    }),
  );
  const others = keywords.formula('additionalProperties');
  if (others) rules.push({ patterns: rules.flatMap((rule) => rule.patterns), matching: false, value: others });
  return shapeOf('object', {
    least: keywords.count('minProperties') ?? 0,
    most: keywords.count('maxProperties') ?? UNLIMITED,
    named,
    rules,
    declared: [...named.keys()],
    required: [...new Set(keywords.strings('required'))],
    names: keywords.formula('propertyNames') ?? ANYTHING,
    described: typed || named.size > 0,
    statesOthers: others !== undefined,
  });
}

/** Of `type` and the keywords of each type. Undefined if they allow everything. */
export function typeShapes(keywords: Keywords, patterns: Patterns): Shape[] | undefined {
  const words = keywords.get('type', (type, name) =>
    (Array.isArray(type) ? type : [type]).map((word) => typeWord(word, name)),
  );
  const integer = words?.includes('integer') === true && !words.includes('number');
  const shapes: Shape[] = [];
  for (const whole of EVERY) {
    const { type } = whole;
    const word = type === 'true' || type === 'false' ? 'boolean' : type === 'number' && integer ? 'integer' : type;
    if (words && !words.includes(word)) continue;
    const stated = KEYWORDS[type]?.some((keyword) => keywords.schema[keyword] !== undefined);
    if (type === 'number' && (stated || integer)) shapes.push(numberShape(keywords, integer));
    else if (type === 'object' && (stated || words)) shapes.push(objectShape(keywords, patterns, words !== undefined));
    else if (stated) shapes.push(type === 'string' ? stringShape(keywords, patterns) : arrayShape(keywords));
    else shapes.push(whole);
  }
  return !words && shapes.every((shape, at) => shape === EVERY[at]) ? undefined : shapes;
}

/** Exactly these values. */
export function constants(values: unknown, place: string, depth = 0): Formula {
  if (depth > MAX_SCHEMA_DEPTH)
    throw new BeamkitError('limit', `${place} nests deeper than ${MAX_SCHEMA_DEPTH} levels`);
  const inner = (value: unknown): Formula => constants([value], place, depth + 1);
  const texts = new Set<string>();
  const shapes: Shape[] = [];
  for (const value of new Set(list(values, place))) {
    if (typeof value === 'string') {
      texts.add(value);
    } else if (value === null || typeof value === 'boolean') {
      shapes.push(every(String(value) as JsonType));
    } else if (Number.isFinite(value)) {
      const only = { value: value as number, exclusive: false };
      shapes.push(shapeOf('number', { min: only, max: only }));
    } else if (Array.isArray(value)) {
      shapes.push(shapeOf('array', { prefix: Array.from(value, inner), least: value.length, most: value.length }));
    } else if (typeName(value) === 'Object') {
      const named = new Map(Object.entries(value as object).map(([key, member]) => [key, inner(member)]));
      const rules = [{ patterns: [], matching: false, value: NOTHING }];
      shapes.push(shapeOf('object', { named, rules, required: [...named.keys()] }));
    } else {
      throw invalid(place, 'made of JSON values', value);
    }
  }
  return oneOfShapes(texts.size > 0 ? [...shapes, shapeOf('string', { texts })] : shapes);
}
