// A decoder's cache, kept in the order of the beams.
import type { Beams } from '../index.js';
import { Loan } from './buffers.js';
import { GpuGather } from './gpu-gather.js';
import { construct, isOnGpu, type Model, release, type Tensor, type Tensors, unsupported } from './library.js';
import type { PerInputTensors } from './per-input.js';
import { type Lineage, planReordering } from './reorder.js';
import { firstPositions, gathered, rowsOfBeams } from './rows.js';

/** The keys and values of the encoder's output, which only the first step computes. */
const isEncoders = (name: string): boolean => name.includes('encoder');

export class Cache {
  /** After the first step, a `DynamicCache` of Transformers.js. */
  tensors: Tensors = {};
  readonly #model: Model;
  readonly #perInput: PerInputTensors;
  /** For a cache that has gained rows, until the model has read it. */
  readonly #loan: Loan;
  /** For each output that is to go into the cache at every step, its name there. */
  #names?: Map<string, string>;
  /** What the tensors hold: the input and the lineage of each row, and the number of positions. */
  #items: Int32Array = new Int32Array(0);
  #lineages: Lineage[] = [];
  #positions = 0;

  constructor(model: Model, perInput: PerInputTensors) {
    this.#model = model;
    this.#perInput = perInput;
    this.#loan = new Loan(model);
  }

  /** Takes the cache out of the model's outputs for `beams`, and releases the rest. */
  take(outputs: Tensors, beams: Beams, positions: number): void {
    this.#loan.giveBack();
    this.#items = beams.items;
    this.#lineages = Array.from(beams.parents, (parent) => ({ parent: this.#lineages[parent] }));
    this.#positions = positions;
    if (!this.#names) {
      this.#start(outputs);
      return;
    }
    for (const output in outputs) {
      const name = this.#names.get(output);
      release(name ? this.tensors[name] : outputs[output]);
      if (name) this.tensors[name] = outputs[output];
    }
  }

  /** Leaves a row for each of the `next` beams, without the positions of a draft that was rejected. */
  async follow(next: Beams, positions: number): Promise<void> {
    await this.#cutBack(this.tensors, positions);
    this.#positions = positions;
    const count = this.#items.length;
    const sameItems = next.count === count && next.items.every((item, row) => item === this.#items[row]);
    if (sameItems && next.parents.every((parent, row) => parent === row)) return;

    const forNextBeams = planReordering(this.#lineages, next.parents, positions, this.#loan);
    const names = Object.keys(this.tensors).filter((name) => !(isEncoders(name) && sameItems));
    const uneven = names.find((name) => this.tensors[name].ort_tensor.dims[0] % count !== 0);
    if (uneven) throw unsupported(`The cache ${uneven} does not have a row for each beam`);
    const reordered = await this.#rows(names, next.parents, (name, tensor) =>
      isEncoders(name) ? this.#perInput.rowsFor(name, tensor, next.items) : forNextBeams(name, tensor),
    );
    replace(this.tensors, reordered);
  }

  /** A new `DynamicCache` with the first `positions` of one row. */
  async copyOf(row: number, positions: number): Promise<Tensors> {
    const rows = Int32Array.of(row);
    const copy = await this.#rows(Object.keys(this.tensors), rows, (_, tensor) =>
      gathered(tensor, this.#items.length, rows),
    );
    await this.#cutBack(copy, positions);
    return construct(this.tensors, copy);
  }

  dispose(): void {
    Object.values(this.tensors).forEach(release);
  }

  // Transformers.js works out the cache's names anew from every step's outputs, so it is shown only the first.
  #start(outputs: Tensors): void {
    const step = { outputs, generated_input_ids: [[0n]], model_inputs: {}, is_encoder_decoder: true };
    this.tensors = this.#model._update_model_kwargs_for_generation(step).past_key_values;
    const nameOf = new Map(Object.entries(this.tensors).map(([name, tensor]) => [tensor, name]));
    this.#names = new Map();
    for (const output in outputs) {
      const name = nameOf.get(outputs[output]);
      if (!name) release(outputs[output]);
      else if (!isEncoders(name)) this.#names.set(output, name);
    }
  }

  /** The given rows of the named tensors. Those in main memory are left to `inMemory`. */
  async #rows(names: string[], rows: Int32Array, inMemory: (name: string, tensor: Tensor) => Tensor): Promise<Tensors> {
    const result: Tensors = {};
    const onGpu: Tensors = {};
    for (const name of names) {
      const tensor = this.tensors[name];
      if (isOnGpu(tensor)) onGpu[name] = tensor;
      else result[name] = inMemory(name, tensor);
    }
    const indices = ({ dims }: Tensor) => rowsOfBeams(rows, dims[0] / this.#items.length);
    return Object.assign(result, await GpuGather.gather(this.#model, onGpu, 'rows', indices));
  }

  async #cutBack(tensors: Tensors, positions: number): Promise<void> {
    if (positions === this.#positions) return;
    const onGpu: Tensors = {};
    for (const [name, tensor] of Object.entries(tensors)) {
      if (tensor.ort_tensor.dims.at(-2) !== this.#positions) {
        throw unsupported(`prompt_lookup_num_tokens needs a cache with a row for each position, unlike ${name}`);
      }
      if (isOnGpu(tensor)) onGpu[name] = tensor;
      else tensors[name] = firstPositions(tensor, positions);
    }
    const indices = () => Int32Array.from({ length: positions }, (_, i) => i);
    replace(tensors, await GpuGather.gather(this.#model, onGpu, 'positions', indices));
  }
}

/** Puts `replacements` into `tensors`, and releases the tensors that they displace. */
export function replace(tensors: Tensors, replacements: Tensors): void {
  for (const [name, tensor] of Object.entries(replacements)) {
    if (tensors[name] && tensors[name] !== tensor) release(tensors[name]);
    tensors[name] = tensor;
  }
}
