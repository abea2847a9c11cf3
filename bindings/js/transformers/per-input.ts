// Tensors that are the same for all beams of an input, such as the encoder's output, with a row for each beam.
import { Loan } from './buffers.js';
import type { Model, Tensor, TensorData } from './library.js';
import { firstRows, resized } from './rows.js';

interface Entry {
  /** One row for each input. */
  source: TensorData;
  /** Room for every beam, and the input that each of its rows now holds. */
  data: TensorData;
  wide: Tensor;
  items: number[];
}

export class PerInputTensors {
  readonly #loan: Loan;
  readonly #inputCount: number;
  readonly #capacity: number;
  readonly #entries = new Map<string, Entry>();

  constructor(model: Model, inputCount: number, beamWidth: number) {
    this.#loan = new Loan(model);
    this.#inputCount = inputCount;
    this.#capacity = inputCount * beamWidth;
  }

  /** The rows for beams of the inputs `items`. The first `tensor` given for a name has one for each input. */
  rowsFor(name: string, tensor: Tensor, items: Int32Array): Tensor {
    const entry = this.#entries.get(name) ?? this.#add(name, tensor);
    const size = entry.source.length / this.#inputCount;
    for (const [row, item] of items.entries()) {
      if (entry.items[row] === item) continue;
      entry.data.set(entry.source.subarray(item * size, (item + 1) * size), row * size);
      entry.items[row] = item;
    }
    return firstRows(entry.wide, this.#capacity, items.length);
  }

  dispose(): void {
    this.#loan.giveBack();
  }

  #add(name: string, tensor: Tensor): Entry {
    const source = tensor.data;
    const data = this.#loan.take(tensor, (source.length / this.#inputCount) * this.#capacity);
    const entry = { source, data, wide: resized(tensor, data, this.#inputCount, this.#capacity), items: [] };
    this.#entries.set(name, entry);
    return entry;
  }
}
