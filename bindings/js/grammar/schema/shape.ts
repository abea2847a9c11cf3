// A schema becomes a formula, and a formula becomes shapes: sets of values of one type, with nothing left to combine.

/** In the order of JsonType in src/grammar/json/shapes.hpp. */
export const TYPES = ['null', 'true', 'false', 'number', 'string', 'array', 'object'] as const;
export type JsonType = (typeof TYPES)[number];

/** A value has one of `shapes`, or fits all, any or none of `parts`. */
export interface Formula {
  readonly id: number;
  readonly kind: 'shapes' | 'all' | 'any' | 'none';
  readonly parts: Formula[];
  readonly shapes: readonly Shape[];
  /** Where the schema says it, for errors. */
  readonly place: string;
}

export interface Bound {
  readonly value: number;
  readonly exclusive: boolean;
}

/** Applies to the keys that match one of the patterns, or that match none. */
export interface KeyRule {
  readonly patterns: readonly string[];
  readonly matching: boolean;
  readonly value: Formula;
}

export interface Contains {
  readonly value: Formula;
  readonly least: number;
  readonly most: number;
}

export interface Shape {
  readonly type: JsonType;
  /** Characters, items or members. */
  readonly least: number;
  readonly most: number;
  /** Shapes that an array or object must not have. They are checked as the text is read, so can cause dead ends. */
  readonly unless: readonly Shape[];

  readonly min: Bound;
  readonly max: Bound;
  /** What the number is, and is not, a multiple of. */
  readonly steps: readonly number[];
  readonly nonSteps: readonly number[];
  readonly digitsOnly: boolean;

  readonly texts: ReadonlySet<string> | undefined;
  /** Nodes of the pattern table. */
  readonly patterns: readonly number[];

  readonly prefix: readonly Formula[];
  readonly rest: Formula;
  /** Never together with a prefix. */
  readonly contains: Contains | undefined;
  readonly unique: boolean;

  /** Everything that applies to each named key. `rules` are for the other keys. */
  readonly named: ReadonlyMap<string, Formula>;
  readonly rules: readonly KeyRule[];
  /** The named keys that come from `properties`, in their order. */
  readonly declared: readonly string[];
  readonly required: readonly string[];
  readonly names: Formula;
  /** Whether a schema describes the object, and whether one states `additionalProperties`. */
  readonly described: boolean;
  readonly statesOthers: boolean;
}

let lastId = 0;

export function formula(kind: Formula['kind'], parts: Formula[], place = '#', shapes: readonly Shape[] = []): Formula {
  return { id: ++lastId, kind, parts, shapes, place };
}

export const oneOfShapes = (shapes: readonly Shape[], place = '#'): Formula => formula('shapes', [], place, shapes);
export const ANYTHING = /* @__PURE__ */ formula('all', []);
export const NOTHING = /* @__PURE__ */ oneOfShapes([]);

/** Every value of each type. Numbers are finite. */
export const EVERY = /* @__PURE__ */ TYPES.map(
  (type): Shape => ({
    type,
    least: 0,
    most: Number.POSITIVE_INFINITY,
    unless: [],
    min: { value: -Number.MAX_VALUE, exclusive: false },
    max: { value: Number.MAX_VALUE, exclusive: false },
    steps: [],
    nonSteps: [],
    digitsOnly: false,
    texts: undefined,
    patterns: [],
    prefix: [],
    rest: ANYTHING,
    contains: undefined,
    unique: false,
    named: new Map(),
    rules: [],
    declared: [],
    required: [],
    names: ANYTHING,
    described: false,
    statesOthers: false,
  }),
);

export const every = (type: JsonType): Shape => EVERY[TYPES.indexOf(type)];
export const shapeOf = (type: JsonType, fields: Partial<Shape>): Shape => ({ ...every(type), ...fields });
export const itemOf = (shape: Shape, index: number): Formula => shape.prefix[index] ?? shape.rest;
export const isContainer = (shape: Shape): boolean => shape.type === 'array' || shape.type === 'object';

/** A list of strings, with no other condition. */
export const isOnlyTexts = (shape: Shape): boolean =>
  shape.texts !== undefined &&
  shape.patterns.length === 0 &&
  shape.least === 0 &&
  shape.most === Number.POSITIVE_INFINITY;

/** The stricter of two lower bounds, or with a `sign` of -1, of two upper bounds. */
export const stricter = (a: Bound, b: Bound, sign: 1 | -1): Bound =>
  sign * a.value > sign * b.value || (a.value === b.value && a.exclusive) ? a : b;
