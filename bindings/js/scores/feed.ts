// Streams rows into the module through a buffer that stays in cache, so the heap does not grow with the input.
import { describe } from '../runtime/error.js';
import { heap, native } from '../runtime/module.js';
import { inbox } from '../runtime/transfer.js';
import { badScores, isList, type Rows, rejectDetached } from './scores.js';

/** A chunk fits the first-level cache, or if that would be less than four rows, the second: each call has a cost too. */
const rowsInChunk = (width: number): number =>
  Math.max(Math.floor(8192 / width), Math.min(4, Math.floor(32768 / width)), 1);

function copyNumbers(rows: Rows, source: ArrayLike<unknown>, start: number, row: number, to: number): void {
  const { f32 } = heap();
  for (let token = 0, { width } = rows; token < width; token++) {
    const value = source[start + token];
    // A typed array would turn null, '' and true into numbers.
    if (typeof value !== 'number') {
      throw badScores(`In ${rows.name}, row ${row}, token ${token} is ${describe(value)}, not a number`);
    }
    f32[to + token] = value;
  }
}

function copyListed(rows: Rows, values: unknown, row: number, to: number): void {
  if (!isList(values) || values.length !== rows.width) {
    rejectDetached(values, `Row ${row} of ${rows.name}`);
    const found = isList(values) ? `has ${values.length} values` : `is ${describe(values)}`;
    throw badScores(`Row ${row} of ${rows.name} ${found}, but row 0 has ${rows.width} values`);
  }
  if (ArrayBuffer.isView(values) && typeof values[0] === 'number') heap().f32.set(values as Float32Array, to);
  else copyNumbers(rows, values, 0, row, to);
}

/** Copies part of a typed array to the heap, at a byte address. Halves go as their bits. */
function copyTyped(source: Float32Array, start: number, length: number, address: number): void {
  const size = source.BYTES_PER_ELEMENT;
  if (size === 4)
    heap().f32.set(length === source.length ? source : source.subarray(start, start + length), address >> 2);
  else heap().u8.set(new Uint8Array(source.buffer, source.byteOffset + size * start, size * length), address);
}

function copyChunk(rows: Rows, first: number, count: number): void {
  const { list, flat, width, stride } = rows;
  const values = count * width;
  const typed = ArrayBuffer.isView(flat);
  const size = typed ? (flat as Float32Array).BYTES_PER_ELEMENT : 4;
  // Other sizes go after the floats, and the module converts them: `set` would, but many times more slowly.
  const skipped = size === 4 ? 0 : 8 * values;
  const address = inbox(skipped + size * values) + skipped;
  const rowsAtOnce = typed && stride === width ? count : 1;
  for (let i = 0; i < count; i += rowsAtOnce) {
    const start = rows.offset + (first + i) * stride;
    const to = address + size * i * width;
    if (list) copyListed(rows, list[first + i], first + i, to >> 2);
    else if (typed) copyTyped(flat as Float32Array, start, rowsAtOnce * width, to);
    else copyNumbers(rows, flat, start, first + i, to >> 2);
  }
  if (size !== 4) native().convertInbox(values, size === 2);
}

/** Copies the rows into the inbox as float32, a few at a time, and calls `consume` for each few. */
export function feedRows(rows: Rows, consume: (count: number, first: number) => void): void {
  const rowsPerChunk = rows.backwards ? 1 : rowsInChunk(rows.width);
  for (let done = 0; done < rows.count; done += rowsPerChunk) {
    const first = rows.backwards ? rows.count - 1 - done : done;
    const count = Math.min(rowsPerChunk, rows.count - first);
    copyChunk(rows, first, count);
    consume(count, first);
  }
}
