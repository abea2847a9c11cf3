// Turns a schema into a formula. Subschemas wait in a queue, so recursion in a schema needs none here.
import { BeamkitError, typeName } from '../../runtime/error.js';
import { invalid, overLimit, strings } from '../../runtime/options.js';
import { MAX_BRANCHES, MAX_SCHEMA_DEPTH, MAX_SUBSCHEMAS } from '../limits.js';
import { constants, typeShapes } from './assertions.js';
import { Keywords } from './keywords.js';
import type { Patterns } from './patterns.js';
import { isObject, type Json, References } from './references.js';
import { ANYTHING, EVERY, type Formula, formula, NOTHING, oneOfShapes, type Shape, shapeOf } from './shape.js';

const REFUSED = ['unevaluatedItems', 'unevaluatedProperties', '$dynamicRef', '$recursiveRef'];
const DRAFT_3 = ['extends', 'disallow', 'divisibleBy'];

/** Its fields are not keywords, so reading it would give a grammar that allows anything. */
export const isLibrarySchema = (value: unknown): boolean =>
  isObject(value) && [value.safeParse, value['~run']].some((method) => typeof method === 'function');

/** A condition on one type, which values of the other types meet. */
const ifOfType = (shape: Shape): Formula =>
  oneOfShapes(EVERY.map((whole) => (whole.type === shape.type ? shape : whole)));

function exactlyOne(keywords: Keywords): Formula | undefined {
  const branches = keywords.formulas('oneOf');
  if (!branches) return undefined;
  const place = `${keywords.place}/oneOf`;
  // A long list of constants with titles is common, and needs no comparing of each with each.
  const values = (keywords.schema.oneOf as Json[]).map((branch) => branch.const);
  if (
    values.every((value) => value !== undefined && typeof value !== 'object') &&
    new Set(values).size === values.length
  ) {
    return formula('any', branches, place);
  }
  if (branches.length > MAX_BRANCHES) throw overLimit(`The length of ${place}`, MAX_BRANCHES, branches.length);
  const alone = (branch: Formula, at: number): Formula =>
    formula(
      'all',
      [
        branch,
        formula(
          'none',
          branches.filter((_, other) => other !== at),
          place,
        ),
      ],
      place,
    );
  return formula('any', branches.map(alone), place);
}

function conditional(keywords: Keywords): Formula | undefined {
  const { place, schema } = keywords;
  if (schema.if === undefined || (schema.then === undefined && schema.else === undefined)) return undefined;
  const [test, then, otherwise] = ['if', 'then', 'else'].map((keyword) => keywords.formula(keyword) ?? ANYTHING);
  const failing = formula('all', [formula('none', [test], place), otherwise], place);
  return formula('any', [formula('all', [then, test], place), failing], place);
}

function dependencies(keywords: Keywords, keyword: string): Formula[] {
  return keywords.each(keyword, (key, needs, place) => {
    const isList = keyword === 'dependentRequired' || (keyword === 'dependencies' && Array.isArray(needs));
    const required = [...new Set([key, ...(isList ? strings(needs, place) : [])])];
    const present = [
      oneOfShapes([shapeOf('object', { required })]),
      isList ? ANYTHING : keywords.subschema(needs, place),
    ];
    const absent = ifOfType(shapeOf('object', { named: new Map([[key, NOTHING]]) }));
    return formula('any', [absent, formula('all', present, place)], place);
  });
}

function containing(keywords: Keywords): Formula | undefined {
  const value = keywords.formula('contains');
  if (!value) return undefined;
  const [least = 1, most = Number.POSITIVE_INFINITY] = ['minContains', 'maxContains'].map(keywords.count);
  return ifOfType(shapeOf('array', { contains: { value, least, most } }));
}

export function readSchema(root: unknown, patterns: Patterns): Formula {
  const formulas = new Map<object, Formula>();
  const waiting: { schema: Json; whole: Formula; depth: number }[] = [];
  const refused = /draft-0[0-3]/.test(String((root as Json).$schema)) ? [...REFUSED, ...DRAFT_3] : REFUSED;
  let references: References | undefined;

  function enqueue(schema: unknown, place: string, depth: number): Formula {
    if (typeof schema === 'boolean') return schema ? ANYTHING : NOTHING;
    if (!isObject(schema)) throw invalid(place, 'a schema (an object, true or false)', schema);
    let whole = formulas.get(schema);
    if (whole) return whole;
    if (depth > MAX_SCHEMA_DEPTH)
      throw new BeamkitError('limit', `The schema nests deeper than ${MAX_SCHEMA_DEPTH} levels`);
    if (waiting.length >= MAX_SUBSCHEMAS)
      throw new BeamkitError('limit', `The schema has more than ${MAX_SUBSCHEMAS} subschemas`);
    if (isLibrarySchema(schema) || typeName(schema) !== 'Object')
      throw invalid(place, 'a plain JSON Schema, such as the result of z.toJSONSchema', schema);
    whole = formula('all', [], place);
    formulas.set(schema, whole);
    waiting.push({ schema, whole, depth });
    return whole;
  }

  function referenced(keywords: Keywords): Formula | undefined {
    const reference = keywords.string('$ref');
    if (reference === undefined) return undefined;
    references ??= new References(root as Json);
    const { schema, place } = references.find(reference, keywords.schema, `${keywords.place}/$ref`);
    return enqueue(schema, place, 0);
  }

  function partsOf(keywords: Keywords): (Formula | undefined)[] {
    const { schema, place } = keywords;
    for (const keyword of refused) if ((schema[keyword] ?? true) !== true) keywords.refuse(keyword);
    const shapes = typeShapes(keywords, patterns);
    const own = shapes && oneOfShapes(shapes, place);
    const inherited = [referenced(keywords), ...(keywords.formulas('allOf') ?? [])];
    // Properties keep the order in which the schema is written.
    const ownFirst = Object.keys(schema).find((key) => ['properties', '$ref', 'allOf'].includes(key)) === 'properties';
    const [branches, negated] = [keywords.formulas('anyOf'), keywords.formula('not')];
    return [
      ...(ownFirst ? [own, ...inherited] : [...inherited, own]),
      keywords.get('const', (value, name) => constants([value], name)),
      keywords.get('enum', constants),
      containing(keywords),
      branches && formula('any', branches, `${place}/anyOf`),
      exactlyOne(keywords),
      conditional(keywords),
      negated && formula('none', [negated], `${place}/not`),
      ...['dependencies', 'dependentRequired', 'dependentSchemas'].flatMap((keyword) =>
        dependencies(keywords, keyword),
      ),
    ];
  }

  const top = enqueue(root, '#', 0);
  for (const { schema, whole, depth } of waiting) {
    const keywords = new Keywords(schema, whole.place, (child, place) => enqueue(child, place, depth + 1));
    for (const part of partsOf(keywords)) if (part) whole.parts.push(part);
  }
  return top;
}
