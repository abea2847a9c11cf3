// Intersects formulas, and shapes of one type.
import { BeamkitError } from '../../runtime/error.js';
import { MAX_SCHEMA_DEPTH, MAX_SCHEMA_WORK } from '../limits.js';
import type { Patterns } from './patterns.js';
import {
  ANYTHING,
  type Contains,
  every,
  type Formula,
  formula,
  itemOf,
  NOTHING,
  type Shape,
  shapeOf,
  stricter,
} from './shape.js';

const united = <Item>(a: readonly Item[], b: readonly Item[]): readonly Item[] =>
  b.length === 0 ? a : a.length === 0 ? b : [...new Set([...a, ...b])];

/** The arrays that have too few or too many of the items. */
export function withoutContains({ value, least, most }: Contains): Shape[] {
  const fewer = { value, least: 0, most: least - 1 };
  const more = { value, least: most + 1, most: Number.POSITIVE_INFINITY };
  return [fewer, more]
    .filter((c) => c.most >= 0 && Number.isFinite(c.least))
    .map((contains) => shapeOf('array', { contains }));
}

/** The formula that a chain of references or of lone parts comes to. */
export function unwrapped(whole: Formula): Formula {
  let inner = whole;
  for (let depth = 0; inner.kind === 'all' && inner.parts.length === 1 && depth < MAX_SCHEMA_DEPTH; depth++) {
    inner = inner.parts[0];
  }
  return inner.kind === 'all' && inner.parts.length === 0 ? ANYTHING : inner;
}

export class Merger {
  readonly patterns: Patterns;
  /** What was last worked on, for errors. */
  place = '#';
  #work = 0;
  /** Equal combinations are one formula, so that combining recursive schemas comes to an end. */
  readonly #known = new Map<string, Formula>();
  /** How many negations deep each formula made here is. */
  readonly #negations = new Map<Formula, number>();

  constructor(patterns: Patterns) {
    this.patterns = patterns;
  }

  spend(work: number): void {
    this.#work += work;
    if (this.#work <= MAX_SCHEMA_WORK) return;
    throw new BeamkitError('limit', `The schema has too many combinations of subschemas, at ${this.place}`);
  }

  negationsIn(whole: Formula): number {
    return this.#negations.get(whole) ?? 0;
  }

  #combined(kind: 'all' | 'none', parts: Formula[]): Formula {
    const key = kind + parts.map((part) => part.id);
    let whole = this.#known.get(key);
    if (!whole) {
      this.spend(10 + parts.length);
      whole = formula(kind, parts, parts[0].place);
      this.#known.set(key, whole);
      const deepest = parts.reduce((most, part) => Math.max(most, this.negationsIn(part)), 0);
      this.#negations.set(whole, deepest + (kind === 'none' ? 1 : 0));
    }
    return whole;
  }

  and(...formulas: Formula[]): Formula {
    const parts = new Set<Formula>();
    for (const given of formulas) {
      const whole = unwrapped(given);
      if (whole === NOTHING) return NOTHING;
      if (whole.kind === 'all' && this.#negations.has(whole)) for (const part of whole.parts) parts.add(part);
      else if (whole !== ANYTHING) parts.add(whole);
    }
    const all = [...parts];
    if (all.length < 2) return all[0] ?? ANYTHING;
    return all.some((part) => part.kind === 'none' && parts.has(part.parts[0])) ? NOTHING : this.#combined('all', all);
  }

  not(given: Formula): Formula {
    const whole = unwrapped(given);
    if (whole === ANYTHING || whole === NOTHING) return whole === ANYTHING ? NOTHING : ANYTHING;
    return whole.kind === 'none' && whole.parts.length === 1 ? whole.parts[0] : this.#combined('none', [whole]);
  }

  /** What an object's rules demand of a key that matches the patterns for which `matches` holds. */
  ruled(shape: Shape, matches: (source: string) => boolean): Formula {
    return this.and(
      ...shape.rules.filter((rule) => rule.patterns.some(matches) === rule.matching).map((rule) => rule.value),
    );
  }

  memberOf(shape: Shape, key: string): Formula {
    return (
      shape.named.get(key) ??
      (shape.rules.length === 0 ? ANYTHING : this.ruled(shape, (source) => this.patterns.test(source, key)))
    );
  }

  merge(a: Shape, b: Shape): Shape {
    if (a === b || b === every(b.type)) return a;
    if (a === every(a.type)) return b;
    this.spend(10 + a.named.size + b.named.size + a.prefix.length + b.prefix.length);
    return {
      ...a,
      least: Math.max(a.least, b.least),
      most: Math.min(a.most, b.most),
      unless: united(a.unless, b.unless),
      ...this.#fields(a, b),
    };
  }

  #fields(a: Shape, b: Shape): Partial<Shape> {
    if (a.type === 'number') {
      return {
        min: stricter(a.min, b.min, 1),
        max: stricter(a.max, b.max, -1),
        steps: united(a.steps, b.steps),
        nonSteps: united(a.nonSteps, b.nonSteps),
        digitsOnly: a.digitsOnly || b.digitsOnly,
      };
    }
    if (a.type === 'string') {
      const texts =
        a.texts && b.texts ? new Set([...a.texts].filter((text) => b.texts?.has(text))) : (a.texts ?? b.texts);
      return { texts, patterns: united(a.patterns, b.patterns) };
    }
    if (a.type === 'array') {
      const length = Math.max(a.prefix.length, b.prefix.length);
      const counted = [...new Set([a.contains, b.contains])].filter((contains) => contains !== undefined);
      // The automaton counts one kind of item, and only in an array without a prefix.
      const contains = length === 0 ? counted.shift() : undefined;
      return {
        prefix: Array.from({ length }, (_, at) => this.and(itemOf(a, at), itemOf(b, at))),
        rest: this.and(a.rest, b.rest),
        unique: a.unique || b.unique,
        contains,
        unless: united(united(a.unless, b.unless), counted.flatMap(withoutContains)),
      };
    }
    const keys = united([...a.named.keys()], [...b.named.keys()]);
    return {
      named: new Map(keys.map((key) => [key, this.and(this.memberOf(a, key), this.memberOf(b, key))])),
      rules: united(a.rules, b.rules),
      declared: united(a.declared, b.declared),
      required: united(a.required, b.required),
      names: this.and(a.names, b.names),
      described: a.described || b.described,
      statesOthers: a.statesOthers || b.statesOthers,
    };
  }
}
