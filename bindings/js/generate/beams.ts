import type { Stepper } from 'beamkit-glue';
import { heap } from '../runtime/module.js';
import { Reply } from '../runtime/transfer.js';
import type { Beams } from './types.js';

/**
 * Reads sequences from the module's hypothesis tree. Beams are safe to keep, so before the tree frees any nodes, the
 * view takes a copy. Only the Beams that use a view hold on to it.
 */
export class TreeView {
  readonly #prompts: readonly number[][];
  readonly #stepper: () => Stepper;
  #copy: TreeNodes | undefined;

  constructor(prompts: readonly number[][], stepper: () => Stepper) {
    this.#prompts = prompts;
    this.#stepper = stepper;
  }

  /** Takes the copy, and returns a view for the steps to come. */
  detach(): TreeView {
    const nodes = this.#nodes();
    this.#copy = { ...nodes, words: nodes.words.slice() };
    return new TreeView(this.#prompts, this.#stepper);
  }

  /** `rows` has an item and a node for each. */
  sequences(rows: readonly number[], length: number): number[][] {
    const { words, stride, parentAt, tokenAt } = this.#copy ?? this.#nodes();
    const sequences: number[][] = [];
    for (let row = 0; row < rows.length; row += 2) {
      const generated = new Array<number>(length);
      for (let i = length - 1, node = rows[row + 1]; i >= 0; i--, node = words[node * stride + parentAt]) {
        generated[i] = words[node * stride + tokenAt];
      }
      sequences.push(this.#prompts[rows[row]].concat(generated));
    }
    return sequences;
  }

  #nodes(): TreeNodes {
    const [address, count, bytes, parentAt, tokenAt] = new Reply(this.#stepper().treeLayout()).integers(5);
    const words = heap().i32.subarray(address >> 2, (address + count * bytes) >> 2);
    return { words, stride: bytes >> 2, parentAt: parentAt >> 2, tokenAt: tokenAt >> 2 };
  }
}

interface TreeNodes {
  words: Int32Array;
  stride: number;
  parentAt: number;
  tokenAt: number;
}

const NO_DRAFT = new Int32Array(0);

export class StepBeams implements Beams {
  readonly step: number;
  readonly count: number;
  readonly tokens: Int32Array;
  readonly parents: Int32Array;
  readonly items: Int32Array;
  readonly sums: Float64Array;
  draft: Int32Array = NO_DRAFT;
  accepted = 0;
  readonly #tree: TreeView;
  /** Each row's item and node, apart from the arrays that users may change. */
  readonly #rows: number[] = [];
  #sequences: number[][] | undefined;

  constructor(tree: TreeView, step: number, count: number, reply: Reply) {
    this.step = step;
    this.count = count;
    this.tokens = new Int32Array(count);
    this.parents = new Int32Array(count);
    this.items = new Int32Array(count);
    this.sums = new Float64Array(count);
    this.#tree = tree;
    for (let row = 0; row < count; row++) {
      this.tokens[row] = reply.integer();
      this.parents[row] = reply.integer();
      this.items[row] = reply.integer();
      this.sums[row] = reply.number();
      this.#rows.push(this.items[row], reply.integer());
    }
  }

  itemOf(row: number): number {
    return this.#rows[2 * row];
  }

  freshSequences(): number[][] {
    return this.#tree.sequences(this.#rows, this.step);
  }

  get sequences(): number[][] {
    this.#sequences ??= this.freshSequences();
    return this.#sequences;
  }
}

/** Reads what `rows` in bindings/embind/generate.cpp writes. */
export function readBeams(
  address: number,
  tree: TreeView,
): { beams: StepBeams; followsDraft: boolean; treeIsFull: boolean } {
  const reply = new Reply(address);
  const step = reply.integer();
  const count = reply.integer();
  const followsDraft = reply.integer() !== 0;
  const treeIsFull = reply.integer() !== 0;
  return { beams: new StepBeams(tree, step, count, reply), followsDraft, treeIsFull };
}
