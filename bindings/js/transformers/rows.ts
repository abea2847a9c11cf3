// Row operations on tensors in main memory. A "row" is one beam's share of a tensor, which is several
// entries of the first dimension where that is batch × heads.
import { gatherRows, type TensorLike } from '../index.js';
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

/** Transformers.js takes a Float16Array's whole buffer, so a view of one would not do. */
function firstValues({ type, data }: Tensor['ort_tensor'], length: number): TensorData {
  return type === 'float16' ? data.slice(0, length) : data.subarray(0, length);
}

export function firstRows(tensor: Tensor, rowCount: number, keep: number): Tensor {
  if (keep === rowCount) return tensor;
  return resized(tensor, firstValues(tensor.ort_tensor, (tensor.data.length / rowCount) * keep), rowCount, keep);
}

/** Shortens a [..., positions, width] tensor in its own memory. */
export function firstPositions(tensor: Tensor, keep: number): Tensor {
  const { type, data, dims } = tensor.ort_tensor;
  const [positions, width] = dims.slice(-2);
  const heads = data.length / (positions * width);
  for (let head = 1; head < heads; head++) {
    data.copyWithin(head * keep * width, head * positions * width, (head * positions + keep) * width);
  }
  return construct(tensor, type, firstValues(tensor.ort_tensor, heads * keep * width), dims.with(-2, keep));
}

/** `count` positions from `start` of [rows, positions, vocabulary] logits, counted through the rows. */
export function positionsOf(logits: Tensor, start: number, count: number): TensorLike {
  const { type, data, dims } = logits.ort_tensor;
  const width = dims[2];
  return { type, data: data.subarray(start * width, (start + count) * width), dims: [count, width] };
}
