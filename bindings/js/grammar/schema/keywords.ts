// Reads one subschema's keywords, checking the kind of each value.
import { BeamkitError } from '../../runtime/error.js';
import { boolean, type Check, invalid, number, string, strings } from '../../runtime/options.js';
import { isObject, type Json, placeOf } from './references.js';
import type { Formula } from './shape.js';

const finite = /* @__PURE__ */ number('a number', Number.isFinite);
const positive = /* @__PURE__ */ number('a number above 0', (value) => value > 0 && Number.isFinite(value));
const count = /* @__PURE__ */ number('an integer from 0', (value) => Number.isInteger(value) && value >= 0);

export const list: Check<unknown[]> = (value, name) => {
  if (!Array.isArray(value)) throw invalid(name, 'an array', value);
  return Array.from(value);
};

const entries: Check<[string, unknown][]> = (value, name) => {
  if (!isObject(value)) throw invalid(name, 'an object', value);
  return Object.entries(value);
};

export class Keywords {
  readonly schema: Json;
  readonly place: string;
  /** The formula of a subschema. Its parts may not have been read yet. */
  readonly subschema: Check<Formula>;

  constructor(schema: Json, place: string, subschema: Check<Formula>) {
    this.schema = schema;
    this.place = place;
    this.subschema = subschema;
  }

  /** Undefined if the keyword is absent. */
  get<Value>(keyword: string, check: Check<Value>): Value | undefined {
    const value = this.schema[keyword];
    return value === undefined ? undefined : check(value, `${this.place}/${keyword}`);
  }

  number = (keyword: string): number | undefined => this.get(keyword, finite);
  positive = (keyword: string): number | undefined => this.get(keyword, positive);
  count = (keyword: string): number | undefined => this.get(keyword, count);
  boolean = (keyword: string): boolean | undefined => this.get(keyword, boolean);
  string = (keyword: string): string | undefined => this.get(keyword, string);
  strings = (keyword: string): string[] | undefined => this.get(keyword, strings);
  formula = (keyword: string): Formula | undefined => this.get(keyword, this.subschema);

  formulas(keyword: string): Formula[] | undefined {
    return this.get(keyword, (value, name) =>
      list(value, name).map((item, at) => this.subschema(item, `${name}/${at}`)),
    );
  }

  /** For a keyword that holds an object. */
  each<Value>(keyword: string, read: (key: string, value: unknown, place: string) => Value): Value[] {
    const place = `${this.place}/${keyword}`;
    return (this.get(keyword, entries) ?? []).map(([key, value]) => read(key, value, placeOf(place, key)));
  }

  refuse(keyword: string): never {
    throw new BeamkitError('unsupported', `${this.place}/${keyword} cannot be enforced by a grammar`);
  }
}
