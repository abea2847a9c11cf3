// The ways in which a value can fail to have a shape.
import { type Merger, unwrapped, withoutContains } from './merge.js';
import { ANYTHING, type Formula, isOnlyTexts, itemOf, NOTHING, type Shape, shapeOf } from './shape.js';

/** Negating a recursive schema again and again would never end. */
const MOST_NEGATIONS = 2;

function numberFaults({ min, max, steps, nonSteps }: Shape): Partial<Shape>[] {
  return [
    { max: { value: min.value, exclusive: !min.exclusive } },
    { min: { value: max.value, exclusive: !max.exclusive } },
    ...steps.map((step) => ({ nonSteps: [step] })),
    ...nonSteps.map((step) => ({ steps: [step] })),
  ];
}

function stringFault(merger: Merger, shape: Shape, other: Shape): Partial<Shape> {
  if (shape.texts && isOnlyTexts(other))
    return { texts: new Set([...shape.texts].filter((text) => !other.texts?.has(text))) };
  const { patterns } = merger;
  return { patterns: [patterns.table.except(patterns.ofShape(other))] };
}

/** Whether it is plain that a value which fits `own` fits `other`. */
function implies(own: Formula, other: Formula): boolean {
  const [a, b] = [unwrapped(own), unwrapped(other)];
  return a === NOTHING || b === ANYTHING || a === b;
}

function arrayFaults(shape: Shape, other: Shape, not: (value: Formula) => Formula): Partial<Shape>[] | undefined {
  const length = Math.max(shape.prefix.length, other.prefix.length);
  if (other.unique && !shape.unique && shape.most > 1) return undefined;
  const faults: Partial<Shape>[] = other.contains ? withoutContains(other.contains) : [];
  for (let at = 0; at < length; at++) {
    if (implies(itemOf(shape, at), itemOf(other, at))) continue;
    faults.push({ least: at + 1, prefix: [...Array<Formula>(at).fill(ANYTHING), not(itemOf(other, at))] });
  }
  if (implies(shape.rest, other.rest) || Math.min(shape.most, other.most) <= length) return faults;
  if (unwrapped(other.rest) === NOTHING) return [...faults, { least: length + 1 }];
  if (length > 0) return undefined;
  return [...faults, { contains: { value: not(other.rest), least: 1, most: Number.POSITIVE_INFINITY } }];
}

function objectFaults(
  merger: Merger,
  shape: Shape,
  other: Shape,
  not: (value: Formula) => Formula,
): Partial<Shape>[] | undefined {
  const isClosed = shape.rules.some(
    (rule) => !rule.matching && rule.patterns.length === 0 && unwrapped(rule.value) === NOTHING,
  );
  const rulesHold =
    isClosed || other.rules.every((rule) => shape.rules.includes(rule) || unwrapped(rule.value) === ANYTHING);
  if (!rulesHold || !implies(shape.names, other.names)) return undefined;
  const faults: Partial<Shape>[] = other.required
    .filter((key) => !shape.required.includes(key))
    .map((key) => ({ named: new Map([[key, NOTHING]]) }));
  for (const key of new Set([...other.named.keys(), ...shape.named.keys()])) {
    const value = merger.memberOf(other, key);
    if (!implies(merger.memberOf(shape, key), value))
      faults.push({ required: [key], named: new Map([[key, not(value)]]) });
  }
  return faults;
}

/**
 * Shapes such that a value of `shape` lacks the shape `other` exactly when it has one of them. Undefined if that takes
 * more than shapes can say, such as "some key, whatever its name, has a wrong value".
 */
export function faultsOf(merger: Merger, shape: Shape, other: Shape): Shape[] | undefined {
  const { type } = shape;
  if (type === 'string') return [shapeOf(type, stringFault(merger, shape, other))];
  if (type === 'number') return numberFaults(other).map((fault) => shapeOf(type, fault));
  let tooDeep = false;
  const not = (value: Formula): Formula => {
    tooDeep ||= merger.negationsIn(value) >= MOST_NEGATIONS;
    return merger.not(value);
  };
  const faults = type === 'array' ? arrayFaults(shape, other, not) : objectFaults(merger, shape, other, not);
  if (!faults || tooDeep) return undefined;
  if (other.least > shape.least) faults.push({ most: other.least - 1 });
  if (other.most < shape.most) faults.push({ least: other.most + 1 });
  return [...faults.map((fault) => shapeOf(type, fault)), ...other.unless];
}
