import { allocate } from '../runtime/error.js';
import { integer, invalid } from '../runtime/options.js';
import { isList, typedArrayName } from '../scores/scores.js';

const checkRowCount = integer(1, Number.MAX_SAFE_INTEGER);

/** A new array of the same type with row `parents[i]` of `data`, which has `rowCount` equal rows, as its row i. */
export function gatherRows<T extends ArrayBufferView>(data: T, rowCount: number, parents: ArrayLike<number>): T {
  if (!typedArrayName(data)) throw invalid('data', 'a typed array', data);
  if (!isList(parents)) throw invalid('parents', 'an array of row numbers', parents);
  const source = data as unknown as Float32Array;
  const width = source.length / checkRowCount(rowCount, 'rowCount');
  if (!Number.isInteger(width))
    throw invalid('rowCount', `a divisor of the length of data, ${source.length}`, rowCount);
  const result = allocate(() => new (source.constructor as Float32ArrayConstructor)(parents.length * width));
  for (let row = 0; row < parents.length; row++) {
    const parent = parents[row];
    if (!Number.isInteger(parent) || parent < 0 || parent >= rowCount) {
      throw invalid(`parents[${row}]`, `a row number below ${rowCount}`, parent);
    }
    result.set(source.subarray(parent * width, (parent + 1) * width), row * width);
  }
  return result as unknown as T;
}
