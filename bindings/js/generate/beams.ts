import { Reply } from '../runtime/transfer.js';
import type { Packed } from './tokens.js';
import type { Beams } from './types.js';

/** Every row of every step of a search, kept apart from the arrays that users may change. */
export class History {
  /** Each prompt's tokens. Prompt i is row i. */
  readonly #prompts: number[][] = [];
  /** For each row, its token and its parent row. */
  readonly #links: number[] = [];
  #step = 0;
  #rowCount = 0;
  #firstOfLastStep = 0;

  constructor({ values }: Packed) {
    for (let at = 0; at < values.length; at += 1 + values[at]) {
      this.#prompts.push(values.slice(at + 1, at + 1 + values[at]));
    }
  }

  /** Reads the next step's rows from a reply. */
  next(address: number): StepBeams {
    const reply = new Reply(address);
    const beams = new StepBeams(this, this.#step++, reply.integer(), this.#rowCount);
    for (let row = 0; row < beams.count; row++) {
      const token = reply.integer();
      const parent = reply.integer();
      beams.tokens[row] = token;
      beams.parents[row] = parent;
      beams.items[row] = reply.integer();
      beams.sums[row] = reply.number();
      this.#links.push(token, this.#firstOfLastStep + parent);
    }
    this.#firstOfLastStep = this.#rowCount;
    this.#rowCount += beams.count;
    return beams;
  }

  /** The prompt and generated tokens of a row, numbered over all steps, and its item. */
  trace(row: number, step: number): [sequence: number[], item: number] {
    const generated = new Array<number>(step);
    let ancestor = row;
    for (let i = step - 1; i >= 0; i--) {
      generated[i] = this.#links[2 * ancestor];
      ancestor = this.#links[2 * ancestor + 1];
    }
    return [this.#prompts[ancestor].concat(generated), ancestor];
  }
}

export class StepBeams implements Beams {
  readonly step: number;
  readonly count: number;
  readonly tokens: Int32Array;
  readonly parents: Int32Array;
  readonly items: Int32Array;
  readonly sums: Float64Array;
  readonly #history: History;
  readonly #firstRow: number;
  #sequences: number[][] | undefined;

  constructor(history: History, step: number, count: number, firstRow: number) {
    this.step = step;
    this.count = count;
    this.tokens = new Int32Array(count);
    this.parents = new Int32Array(count);
    this.items = new Int32Array(count);
    this.sums = new Float64Array(count);
    this.#history = history;
    this.#firstRow = firstRow;
  }

  /** Each row's sequence and item, in fresh arrays. */
  traces(): [sequence: number[], item: number][] {
    const traces: [number[], number][] = [];
    for (let row = 0; row < this.count; row++) traces.push(this.#history.trace(this.#firstRow + row, this.step));
    return traces;
  }

  get sequences(): number[][] {
    this.#sequences ??= this.traces().map(([sequence]) => sequence);
    return this.#sequences;
  }
}
