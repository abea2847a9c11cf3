// A cache with a row for each beam takes tens of megabytes, and fresh memory costs several times more than the
// copying. So a model keeps the buffers of its searches for later ones.
import { construct, type Model, type Tensor, type TensorData } from './library.js';

const MAX_SPARE_BYTES = 128 * 2 ** 20;
/** Lets a buffer serve a somewhat longer prompt too. Pages that are never written take no memory. */
const HEADROOM = 1.25;

/** Each model's, newest first. */
const spareBuffers = new WeakMap<Model, ArrayBuffer[]>();

/** Memory that is borrowed from a model's spare buffers until `giveBack`. */
export class Loan {
  readonly #model: Model;
  #buffers: ArrayBuffer[] = [];

  constructor(model: Model) {
    this.#model = model;
  }

  /** Room for `length` values of a tensor's type, with any contents. */
  take(like: Tensor, length: number): TensorData {
    const { type, data } = like.ort_tensor;
    const bytes = length * data.BYTES_PER_ELEMENT;
    // Transformers.js takes a Float16Array's whole buffer, so a larger one would not do.
    const [fresh, most] = type === 'float16' ? [bytes, bytes] : [Math.ceil(bytes * HEADROOM), 4 * bytes];
    const spare = spareBuffers.get(this.#model) ?? [];
    const fitting = spare.findIndex(({ byteLength }) => byteLength >= bytes && byteLength <= most);
    const buffer = fitting < 0 ? new ArrayBuffer(fresh) : spare.splice(fitting, 1)[0];
    this.#buffers.push(buffer);
    return construct(data, buffer, 0, length);
  }

  giveBack(): void {
    if (this.#buffers.length === 0) return;
    let bytes = 0;
    const fits = ({ byteLength }: ArrayBuffer) => {
      bytes += byteLength;
      return bytes <= MAX_SPARE_BYTES;
    };
    spareBuffers.set(this.#model, [...this.#buffers, ...(spareBuffers.get(this.#model) ?? [])].filter(fits));
    this.#buffers = [];
  }
}
