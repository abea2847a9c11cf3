// Row operations on tensors in main memory. A "row" is one beam's share of a tensor, which is several
// entries of the first dimension where that is batch × heads.
import { gatherRows } from '../index.js';
import { construct, type Tensor, type TensorData } from './library.js';

/** The entries of a first dimension that the given beams own. */
export function rowsOfBeams(beams: Int32Array, entriesPerBeam: number): Int32Array {
  return Int32Array.from(
    { length: beams.length * entriesPerBeam },
    (_, i) => beams[Math.floor(i / entriesPerBeam)] * entriesPerBeam + (i % entriesPerBeam),
  );
}

export function resized(tensor: Tensor, data: TensorData, oldCount: number, newCount: number): Tensor {
  const [first, ...rest] = tensor.dims;
  return construct(tensor, tensor.type, data, [(first / oldCount) * newCount, ...rest]);
}

export function gathered(tensor: Tensor, rowCount: number, rows: ArrayLike<number>): Tensor {
  return resized(tensor, gatherRows(tensor.data, rowCount, rows), rowCount, rows.length);
}

export function firstRows(tensor: Tensor, rowCount: number, keep: number): Tensor {
  if (keep === rowCount) return tensor;
  const { data } = tensor;
  const length = (data.length / rowCount) * keep;
  // Transformers.js takes a Float16Array's whole buffer, so a view of one would not do.
  return resized(tensor, tensor.type === 'float16' ? data.slice(0, length) : data.subarray(0, length), rowCount, keep);
}

/** The last position of [rows, positions, vocabulary] logits, as [rows, vocabulary]. */
export function lastPosition(logits: Tensor): Tensor {
  const [rows, positions, vocabulary] = logits.dims;
  const last = Array.from({ length: rows }, (_, row) => (row + 1) * positions - 1);
  const data = positions === 1 ? logits.data : gatherRows(logits.data, rows * positions, last);
  return construct(logits, logits.type, data, [rows, vocabulary]);
}
