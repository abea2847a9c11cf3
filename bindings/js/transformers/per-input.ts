// Tensors that are the same for all beams of an input, such as the encoder's output, with a row for each beam.
import { construct, type Model, type Tensor, type TensorData } from './library.js';
import { firstRows, resized } from './rows.js';

// Whisper's take tens of megabytes, always of one size, and fresh memory costs several times more than the
// copying. So a model keeps the buffers of its last search, up to this size, for its next.
const MAX_SPARE_BYTES = 128 * 2 ** 20;
const spareBuffers = new WeakMap<Model, ArrayBuffer[]>();

interface Entry {
  /** One row for each input. */
  source: TensorData;
  /** Room for every beam, and the input that each of its rows now holds. */
  data: TensorData;
  wide: Tensor;
  items: number[];
}

export class PerInputTensors {
  readonly #model: Model;
  readonly #inputCount: number;
  readonly #capacity: number;
  readonly #entries = new Map<string, Entry>();
  readonly #buffers: ArrayBuffer[] = [];

  constructor(model: Model, inputCount: number, beamWidth: number) {
    this.#model = model;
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
    const bytes = this.#buffers.reduce((sum, buffer) => sum + buffer.byteLength, 0);
    if (bytes > 0 && bytes <= MAX_SPARE_BYTES) spareBuffers.set(this.#model, this.#buffers);
  }

  #add(name: string, tensor: Tensor): Entry {
    const source = tensor.data;
    const bytes = (source.byteLength / this.#inputCount) * this.#capacity;
    const spare = spareBuffers.get(this.#model) ?? [];
    const fitting = spare.findIndex((buffer) => buffer.byteLength === bytes);
    const buffer = fitting < 0 ? new ArrayBuffer(bytes) : spare.splice(fitting, 1)[0];
    this.#buffers.push(buffer);
    const data = construct(source, buffer);
    const entry = { source, data, wide: resized(tensor, data, this.#inputCount, this.#capacity), items: [] };
    this.#entries.set(name, entry);
    return entry;
  }
}
