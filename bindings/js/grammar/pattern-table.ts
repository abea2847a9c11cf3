// Builds the table of patterns that src/grammar/pattern/table.hpp describes. A pattern is the number of its node.
import type { Grammar as NativeGrammar } from 'beamkit-glue';
import { type Native, native } from '../runtime/module.js';
import { Message } from '../runtime/transfer.js';
import { ALL_CHARS, type CharSet } from './char-sets.js';

export type GrammarHandle = Native<NativeGrammar>;

/** In the order of PatternKind. */
const [EMPTY, SET, SEQUENCE, EITHER, REPEAT, START, END, AHEAD, AFTER, ANYTHING, EXCEPT, TEXTS] = [
  0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11,
];

/** No text is this long, so a count from here up stands for no limit. */
const NEVER = 2 ** 30;
export const toCount = (count: number): number => Math.min(count, NEVER);

/** Whether UTF-8 can hold the text. */
export const isWellFormed = (text: string): boolean => !/\p{Surrogate}/u.test(text);

export class PatternTable {
  readonly #nodes: number[] = [];
  readonly #sets: CharSet[] = [];
  readonly #texts: string[] = [];
  /** Whether each node matches the empty text wherever it stands. */
  readonly #optional: boolean[] = [];
  /** Equal nodes and sets are stored once. */
  readonly #known = new Map<string, number>();

  #once(key: string, create: () => number): number {
    let id = this.#known.get(key);
    if (id === undefined) {
      id = create();
      this.#known.set(key, id);
    }
    return id;
  }

  #node(kind: number, a = 0, b = 0, c = 0, optional = false): number {
    return this.#once(`${kind} ${a} ${b} ${c}`, () => {
      this.#nodes.push(kind, a, b, c);
      return this.#optional.push(optional) - 1;
    });
  }

  #set(set: CharSet): number {
    return this.#once(`[${set}`, () => this.#sets.push(set) - 1);
  }

  char(set: CharSet): number {
    return this.#node(SET, this.#set(set));
  }

  sequence(parts: readonly number[]): number {
    if (parts.length === 0) return this.#node(EMPTY, 0, 0, 0, true);
    return parts.reduceRight((b, a) => this.#node(SEQUENCE, a, b, 0, this.#optional[a] && this.#optional[b]));
  }

  either(parts: readonly number[]): number {
    if (parts.length === 0) return this.char([]);
    return parts.reduceRight((b, a) => this.#node(EITHER, a, b, 0, this.#optional[a] || this.#optional[b]));
  }

  repeat(body: number, least: number, most: number): number {
    const needed = this.#optional[body] ? 0 : least;
    return this.#node(REPEAT, body, toCount(needed), toCount(most), needed === 0);
  }

  /** From `least` to `most` characters of any kind. */
  ofLength(least: number, most: number): number {
    return this.repeat(this.char(ALL_CHARS), least, most);
  }

  start(): number {
    return this.#node(START);
  }

  end(): number {
    return this.#node(END);
  }

  /** Holds where the rest of the text matches `rest` as a whole. */
  ahead(rest: number): number {
    return this.#node(AHEAD, rest);
  }

  after(set: CharSet, inSet: boolean): number {
    return this.#node(AFTER, this.#set(set), Number(inSet));
  }

  // Nothing may follow the patterns that the next four methods make.

  anything(): number {
    return this.#node(ANYTHING);
  }

  except(pattern: number): number {
    return this.#node(EXCEPT, pattern);
  }

  all(parts: readonly number[]): number {
    const unique = [...new Set(parts)];
    const last = unique.pop() ?? this.anything();
    return this.sequence([...unique.map((part) => this.ahead(part)), last]);
  }

  texts(texts: readonly string[]): number {
    const create = (): number => {
      const first = this.#texts.length;
      for (const text of texts) if (isWellFormed(text)) this.#texts.push(text);
      return this.#node(TEXTS, first, this.#texts.length);
    };
    // Long lists seldom come twice.
    return texts.length <= 200 ? this.#once(`"${JSON.stringify(texts)}`, create) : create();
  }

  /** The table's two arguments for the next call into the module. */
  write(message: Message): [ReturnType<Message['tokens']>, ReturnType<Message['texts']>] {
    const numbers = [this.#optional.length].concat(this.#nodes, this.#sets.length);
    for (const set of this.#sets) {
      numbers.push(set.length);
      for (const edge of set) numbers.push(edge);
    }
    return [message.tokens(numbers), message.texts(this.#texts)];
  }

  /** The grammar of the texts that `pattern` matches as a whole. */
  compile(pattern: number): GrammarHandle {
    return native().Grammar.fromPattern(...this.write(new Message()), pattern);
  }
}
