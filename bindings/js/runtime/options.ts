// Checks of option values. Each area lists its options once, with these checks and their defaults.
import { BeamkitError, describe } from './error.js';

/** Returns the value if it is valid, and otherwise throws an error that has `name` in it. */
export type Check<Value> = (value: unknown, name: string) => Value;
type Checked<Checks> = { [Key in keyof Checks]: Checks[Key] extends Check<infer Value> ? Value : never };

export function invalid(name: string, expected: string, value: unknown): BeamkitError {
  return new BeamkitError('invalid-option', `${name} must be ${expected}, not ${describe(value)}`);
}

export function overLimit(name: string, limit: number, value: number): BeamkitError {
  return new BeamkitError('limit', `${name} is ${value}, above the limit of ${limit}`);
}

/** A whole number from `least`. Above `limit`, the error is `limit`. */
export function integer(least: number, limit: number): Check<number> {
  return (value, name) => {
    if (!Number.isInteger(value) || (value as number) < least) throw invalid(name, `an integer from ${least}`, value);
    if ((value as number) > limit) throw overLimit(name, limit, value as number);
    return value as number;
  };
}

export function number(expected: string, accepts: (value: number) => boolean): Check<number> {
  return (value, name) => {
    if (typeof value !== 'number' || !accepts(value)) throw invalid(name, expected, value);
    return value;
  };
}

export const between = (least: number, most: number): Check<number> =>
  number(`a number from ${least} to ${most}`, (value) => value >= least && value <= most);

/** A pruning threshold, in natural logs. */
export const distance: Check<number> = number('a number from 0, or Infinity', (value) => value >= 0);

export function oneOf<const Choices extends readonly unknown[]>(...choices: Choices): Check<Choices[number]> {
  return (value, name) => {
    if (!choices.includes(value)) throw invalid(name, `one of ${choices.map(describe).join(', ')}`, value);
    return value;
  };
}

export const boolean: Check<boolean> = oneOf(true, false);

export const string: Check<string> = (value, name) => {
  if (typeof value !== 'string') throw invalid(name, 'a string', value);
  return value;
};

export function callback<Callback>(value: unknown, name: string): Callback {
  if (typeof value !== 'function') throw invalid(name, 'a function', value);
  return value as Callback;
}

/** Returns a copy. Entries get their names only on an error, because a lexicon has a great many. */
export const strings: Check<string[]> = (value, name) => {
  if (!Array.isArray(value)) throw invalid(name, 'an array of strings', value);
  const wrong = value.findIndex((item) => typeof item !== 'string');
  if (wrong >= 0) throw invalid(`${name}[${wrong}]`, 'a string', value[wrong]);
  return value.slice();
};

/** For a value that is checked where it is read. */
export const unchecked = (value: unknown): unknown => value;

function unknownOption(name: string, key: string, known: string[]): BeamkitError {
  const plain = (text: string): string => text.toLowerCase().replaceAll('_', '');
  const meant = known.find((candidate) => plain(candidate) === plain(key));
  const advice = meant ? `did you mean ${meant}?` : `the options here are ${known.join(', ')}`;
  return new BeamkitError('invalid-option', `Unknown option ${name}; ${advice}`);
}

/** An object's keys, with the inherited ones and the getters of a class. */
function keysOf(given: unknown, name: string, known: Map<string, unknown>): Iterable<string> {
  if (typeof given !== 'object' || given === null) throw invalid(name, 'an object', given);
  if (Object.getPrototypeOf(given) === Object.prototype) return Object.keys(given);
  // A Promise or a Map has no such keys, and would pass for no options at all.
  if ('then' in given) throw invalid(name, 'an object (await it first)', given);
  if (Symbol.iterator in given) throw invalid(name, 'a plain object', given);
  const keys = new Set(known.keys());
  for (const key in given) keys.add(key);
  return keys;
}

/**
 * Makes a reader of an options object, which rejects unknown keys and takes `undefined` for absent. Its second
 * argument is the name of the object when that is itself an option.
 */
export function optionsOf<Checks extends Record<string, Check<unknown>>>(
  checks: Checks,
): (given: unknown, parent?: string) => Partial<Checked<Checks>> {
  const checkOf = new Map(Object.entries(checks));
  return (given, parent) => {
    const options: Record<string, unknown> = {};
    if (given === undefined) return options as Partial<Checked<Checks>>;
    for (const key of keysOf(given, parent ?? 'options', checkOf)) {
      const name = parent ? `${parent}.${key}` : key;
      const check = checkOf.get(key);
      if (!check) throw unknownOption(name, key, Object.keys(checks));
      const value = (given as Record<string, unknown>)[key];
      if (value !== undefined) options[key] = check(value, name);
    }
    return options as Partial<Checked<Checks>>;
  };
}

export const DEFAULT_BEAM_WIDTH = 4;

export function checkNBest(nBest: number, beamWidth: number): number {
  if (nBest > beamWidth) throw invalid('nBest', `at most beamWidth, which is ${beamWidth}`, nBest);
  return nBest;
}
