// Checks lists of token ids, and packs them for the module.
import { BeamkitError } from '../runtime/error.js';
import { MAX_VOCABULARY } from '../runtime/limits.js';
import { type Check, invalid } from '../runtime/options.js';
import { isList } from '../scores/scores.js';

export type Tokens = ArrayLike<number | bigint>;

/** @internal Checked tokens. For phrases, each one's length comes before its tokens. */
export class Packed {
  readonly values: number[] = [];
  /** The phrases that were given as words. */
  readonly texts: string[] = [];
  largest = -1;

  /** `limit` is one more than the largest token allowed. `index` completes the name, if there is an error. */
  addTokens(tokens: unknown, name: string, index?: number, limit = MAX_VOCABULARY): this {
    const fullName = (): string => (index === undefined ? name : `${name}[${index}]`);
    if (!isList(tokens)) throw invalid(fullName(), 'an array of token ids', tokens);
    if (index !== undefined) this.values.push(tokens.length);
    for (let i = 0; i < tokens.length; i++) {
      const given = tokens[i];
      const token = typeof given === 'bigint' ? Number(given) : (given as number);
      if (!isToken(token, limit)) throw invalid(`${fullName()}[${i}]`, TOKEN_ID, given);
      this.values.push(token);
      if (token > this.largest) this.largest = token;
    }
    return this;
  }

  addPhrase(phrase: unknown, name: string, index: number): void {
    if (isList(phrase) && phrase.length === 0) throw new BeamkitError('invalid-option', `${name}[${index}] is empty`);
    this.addTokens(phrase, name, index);
  }

  phrases(): number[][] {
    const { values } = this;
    const phrases: number[][] = [];
    for (let at = 0; at < values.length; at += 1 + values[at]) phrases.push(values.slice(at + 1, at + 1 + values[at]));
    return phrases;
  }
}

const TOKEN_ID = 'a token id: an integer from 0, inside the vocabulary';
const isToken = (token: number, limit: number): boolean => Number.isInteger(token) && token >= 0 && token < limit;

/** @internal */
export const checkTokens: Check<Packed> = (value, name) => new Packed().addTokens(value, name);

/** @internal */
export const checkToken: Check<Packed> = (value, name) => {
  if (!isToken(typeof value === 'bigint' ? Number(value) : (value as number), MAX_VOCABULARY)) {
    throw invalid(name, TOKEN_ID, value);
  }
  return checkTokens([value], name);
};

/** @internal */
export const checkPhrases: Check<Packed> = (value, name) => {
  if (!Array.isArray(value)) throw invalid(name, 'an array of token arrays', value);
  const packed = new Packed();
  for (let i = 0; i < value.length; i++) packed.addPhrase(value[i], name, i);
  return packed;
};

/** @internal */
export const checkPhrasesOrWords: Check<Packed> = (value, name) => {
  if (!Array.isArray(value)) throw invalid(name, 'an array of strings or token arrays', value);
  const packed = new Packed();
  for (let i = 0; i < value.length; i++) {
    if (typeof value[i] === 'string') packed.texts.push(value[i]);
    else packed.addPhrase(value[i], name, i);
  }
  return packed;
};

/** @internal A prompt may hold tokens that the model reads but never outputs. */
export function checkPrompts(prompts: unknown): Packed {
  if (!Array.isArray(prompts)) throw invalid('prompts', 'an array of token arrays', prompts);
  const packed = new Packed();
  for (let i = 0; i < prompts.length; i++) packed.addTokens(prompts[i], 'prompts', i, 2 ** 31);
  return packed;
}
