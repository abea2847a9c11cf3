// Writes the table that src/grammar/json/shapes.hpp describes, and that bindings/embind/grammar.cpp reads.
import { BeamkitError } from '../../runtime/error.js';
import { native } from '../../runtime/module.js';
import { Message } from '../../runtime/transfer.js';
import { type GrammarHandle, toCount } from '../pattern-table.js';
import { type Merger, unwrapped } from './merge.js';
import { ANYTHING, type Bound, type Formula, isOnlyTexts, NOTHING, type Shape, shapeOf, TYPES } from './shape.js';
import type { Solver } from './solver.js';

export interface Narrowing {
  /** Declared properties keep their order. */
  ordered: boolean;
  /** Objects that do not state additionalProperties get none. */
  closed: boolean;
}

const NONE = Number.POSITIVE_INFINITY;
type Row = Partial<Record<(typeof NUMBERS)[number], number> & Record<(typeof LISTS)[number], number[]>>;
const NUMBERS = [
  'rule',
  'least',
  'most',
  'rest',
  'hit',
  'leastHits',
  'mostHits',
  'ordered',
  'named',
  'offered',
  'unique',
] as const;
const LISTS = ['unless', 'keys', 'values', 'required'] as const;
const DEFAULTS: Row = { most: NONE, hit: NONE, mostHits: NONE };

function commonMultiple(steps: readonly number[], place: string): string {
  if (steps.length < 2) return (steps[0] ?? 0).toExponential();
  const decimals = steps.map((step) => {
    const [digits, power] = step.toExponential().replace('.', '').split('e');
    return { digits: BigInt(digits), power: Number(power) - digits.length + 1 };
  });
  const power = decimals.reduce((least, decimal) => Math.min(least, decimal.power), NONE);
  const divisor = (a: bigint, b: bigint): bigint => (b === 0n ? a : divisor(b, a % b));
  const units = decimals.map((decimal) => decimal.digits * 10n ** BigInt(decimal.power - power));
  const multiple = String(units.reduce((a, b) => (a * b) / divisor(a, b)));
  const digits = multiple.replace(/0+$/, '');
  if (digits.length > 18)
    throw new BeamkitError('unsupported', `The values of multipleOf at ${place} have too long a common multiple`);
  return `${digits}e${power + multiple.length - digits.length}`;
}

/** Strings that several shapes list are read faster as one list. */
function withTextsJoined(shapes: readonly Shape[]): readonly Shape[] {
  const lists = shapes.filter(isOnlyTexts);
  if (lists.length < 2) return shapes;
  const texts = new Set(lists.flatMap((shape) => [...(shape.texts ?? [])]));
  return [...shapes.filter((shape) => !isOnlyTexts(shape)), shapeOf('string', { texts })];
}

export function compileShapes(root: Formula, merger: Merger, solver: Solver, narrowing: Narrowing): GrammarHandle {
  const { patterns } = merger;
  const { table } = patterns;
  const rows: number[][] = [];
  const numberRules: number[][] = [];
  const decimals: string[] = [];
  const valueIds = new Map<Formula, number>();
  const shapeIds = new Map<Shape, number>();
  const stringIds = new Map<number, number>();

  function valueId(given: Formula): number {
    const value = unwrapped(given);
    if (!valueIds.has(value)) valueIds.set(value, valueIds.size);
    return valueIds.get(value) as number;
  }

  function addRow(type: Shape['type'], row: Row): number {
    const numbers = [TYPES.indexOf(type), ...NUMBERS.map((field) => toCount(row[field] ?? DEFAULTS[field] ?? 0))];
    for (const field of LISTS) {
      numbers.push(row[field]?.length ?? 0);
      for (const item of row[field] ?? []) numbers.push(item);
    }
    merger.spend(numbers.length);
    return rows.push(numbers) - 1;
  }

  function stringId(rule: number): number {
    if (!stringIds.has(rule)) stringIds.set(rule, addRow('string', { rule }));
    return stringIds.get(rule) as number;
  }

  function numberRow({ min, max, steps, nonSteps, digitsOnly }: Shape): Row {
    const decimal = (text: string): number => decimals.push(text) - 1;
    const bound = ({ value, exclusive }: Bound, isMax: boolean): number[] => {
      // Parsing has rounded the largest 64-bit integers up to a power of two, which they must not reach.
      const size = min.value === max.value ? 0 : Math.abs(value);
      const isLimit = size === 2 ** 63 || size === 2 ** 64;
      return [decimal(value.toExponential(isLimit ? 19 : undefined)), Number(exclusive || (isLimit && isMax))];
    };
    const step = decimal(commonMultiple(steps, merger.place));
    const others = nonSteps.map((other) => decimal(other.toExponential()));
    const rule = [...bound(min, false), ...bound(max, true), step, Number(digitsOnly), others.length, ...others];
    return { rule: numberRules.push(rule) - 1 };
  }

  function arrayRow({ prefix, rest, contains, unique }: Shape): Row {
    const row = { values: prefix.map(valueId), unique: Number(unique) };
    if (!contains) return { ...row, rest: valueId(rest) };
    const miss = contains.most === NONE ? rest : merger.and(rest, merger.not(contains.value));
    const hit = valueId(merger.and(rest, contains.value));
    return { ...row, rest: valueId(miss), hit, leastHits: contains.least, mostHits: contains.most };
  }

  function objectRow(shape: Shape): Row {
    const names = [...new Set([...shape.declared, ...shape.named.keys(), ...shape.required])];
    const strings = solver.shapesOf(shape.names).filter(({ type }) => type === 'string');
    const allowed =
      unwrapped(shape.names) === ANYTHING ? [] : [table.either(strings.map((string) => patterns.ofShape(string)))];
    const keys = names.map((name) => stringId(table.all([...allowed, table.texts([name])])));
    const values = names.map((name) => valueId(merger.memberOf(shape, name)));
    let offered = keys.length;
    const sources = [...new Set(shape.rules.flatMap((rule) => rule.patterns))];
    // The class of keys that match no pattern comes last.
    for (const matched of patterns.keyClasses(sources, merger.place)) {
      const value = merger.ruled(shape, (source) => matched.includes(source));
      if (value === NOTHING) continue;
      const tests = sources.map((source) =>
        matched.includes(source) ? patterns.unanchored(source) : table.except(patterns.unanchored(source)),
      );
      keys.push(
        stringId(table.all([...allowed, ...tests, ...(names.length > 0 ? [table.except(table.texts(names))] : [])])),
      );
      values.push(valueId(value));
      if (matched.length > 0 || !narrowing.closed || !shape.described || shape.statesOthers) offered++;
    }
    const isRequired = new Set(shape.required);
    const required = names.flatMap((name, at) => (isRequired.has(name) ? [at] : []));
    return {
      keys,
      values,
      required,
      named: names.length,
      offered,
      ordered: narrowing.ordered ? shape.declared.length : 0,
    };
  }

  function shapeId(shape: Shape): number {
    const { type, least, most } = shape;
    if (type === 'string') return stringId(patterns.ofShape(shape));
    if (!shapeIds.has(shape)) {
      const row =
        type === 'number'
          ? numberRow(shape)
          : type === 'array'
            ? arrayRow(shape)
            : type === 'object'
              ? objectRow(shape)
              : {};
      shapeIds.set(shape, addRow(type, { ...row, least, most, unless: shape.unless.map(shapeId) }));
    }
    return shapeIds.get(shape) as number;
  }

  valueId(root);
  const values: number[][] = [];
  // The map grows as its values are written.
  for (const value of valueIds.keys()) {
    const shapes = withTextsJoined(solver.shapesOf(value));
    merger.place = value.place;
    values.push([shapes.length, ...shapes.map(shapeId)]);
  }
  const numbers: number[] = [];
  for (const part of [rows, values, numberRules]) {
    numbers.push(part.length);
    for (const row of part) for (const number of row) numbers.push(number);
  }
  const message = new Message();
  return native().Grammar.fromShapes(...table.write(message), message.tokens(numbers), message.texts(decimals));
}
