// Checks the `hotwords` option, which CTC decoding and `generate` share.
import { between, type Check, invalid, optionsOf, string } from '../runtime/options.js';

/** A word or phrase to favour. `weight` is what one match earns, in natural logs. */
export type Hotword = string | { text: string; weight: number };

/** @internal A copy of a checked list. A hotword without a weight of its own has NaN. */
export interface HotwordList {
  texts: string[];
  weights: number[];
}

const LARGEST_WEIGHT = 1e12;

/** @internal */
export const checkWeight: Check<number> = between(-LARGEST_WEIGHT, LARGEST_WEIGHT);
const readEntry = optionsOf({ text: string, weight: checkWeight });

/** @internal */
export const checkHotwords: Check<HotwordList> = (value, name) => {
  if (!Array.isArray(value)) throw invalid(name, 'an array of strings or of { text, weight }', value);
  const list: HotwordList = { texts: [], weights: [] };
  for (let i = 0; i < value.length; i++) {
    const entry = value[i];
    const isText = typeof entry === 'string';
    if (!isText && Object(entry) !== entry) throw invalid(`${name}[${i}]`, 'a string or { text, weight }', entry);
    list.texts.push(isText ? entry : string(entry.text, `${name}[${i}].text`));
    list.weights.push(isText ? Number.NaN : (readEntry(entry, `${name}[${i}]`).weight ?? Number.NaN));
  }
  return list;
};

/** @internal Whether a list is the one that was compiled before. */
export const sameItems = (a: readonly unknown[], b: readonly unknown[]): boolean =>
  a.length === b.length && a.every((item, i) => Object.is(item, b[i]));
