// Streams rows into the module through a buffer that stays in cache, so the heap does not grow with the input.
import { describe } from '../runtime/error.js';
import { heap, native } from '../runtime/module.js';
import { inbox } from '../runtime/transfer.js';
import { badScores, isList, type Rows } from './scores.js';

const CHUNK_VALUES = 8192;
/** Below this many values, a loop beats making a view for `set`. */
const SHORT_COPY = 32;

function copyNumbers(rows: Rows, source: ArrayLike<unknown>, start: number, row: number, to: number): void {
  const { f32 } = heap();
  for (let token = 0; token < rows.width; token++) {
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
    const found = isList(values) ? `has ${values.length} values` : `is ${describe(values)}`;
    throw badScores(`Row ${row} of ${rows.name} ${found}, but row 0 has ${rows.width} values`);
  }
  if (ArrayBuffer.isView(values) && typeof values[0] === 'number') heap().f32.set(values as Float32Array, to);
  else copyNumbers(rows, values, 0, row, to);
}

function copyFloats(source: Float32Array, start: number, length: number, to: number): void {
  const { f32 } = heap();
  if (length === source.length) f32.set(source, to);
  else if (length < SHORT_COPY) for (let i = 0; i < length; i++) f32[to + i] = source[start + i];
  else f32.set(source.subarray(start, start + length), to);
}

function copyHalves(source: Uint16Array, start: number, length: number, to: number): void {
  heap().u16.set(new Uint16Array(source.buffer, source.byteOffset + 2 * start, length), to);
}

function copyChunk(rows: Rows, first: number, count: number): void {
  const { list, flat, width, stride, halves } = rows;
  const values = count * width;
  const floats = inbox((halves ? 6 : 4) * values) >> 2;
  const typed = ArrayBuffer.isView(flat);
  const rowsAtOnce = typed && stride === width ? count : 1;
  for (let i = 0; i < count; i += rowsAtOnce) {
    const start = rows.offset + (first + i) * stride;
    if (list) copyListed(rows, list[first + i], first + i, floats + i * width);
    else if (halves) copyHalves(flat as Uint16Array, start, rowsAtOnce * width, 2 * (floats + values) + i * width);
    else if (typed) copyFloats(flat as Float32Array, start, rowsAtOnce * width, floats + i * width);
    else copyNumbers(rows, flat, start, first + i, floats + i * width);
  }
  if (halves) native<{ widenInbox(count: number): void }>().widenInbox(values);
}

/** Copies the rows into the inbox as float32, a few at a time, and calls `consume` for each few. */
export function feedRows(rows: Rows, consume: (count: number, first: number) => void): void {
  const rowsPerChunk = Math.floor(CHUNK_VALUES / rows.width) || 1;
  for (let first = 0; first < rows.count; first += rowsPerChunk) {
    const count = Math.min(rowsPerChunk, rows.count - first);
    copyChunk(rows, first, count);
    consume(count, first);
  }
}
