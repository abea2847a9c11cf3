// Reorders a decoder's cache in place. Beams that share a history have equal keys and values for it, so
// only the positions after their fork are copied, and a step's cost does not grow with the prompt.
import type { Loan } from './buffers.js';
import type { Tensor, TensorData } from './library.js';
import { firstRows, resized } from './rows.js';

/** Row `to` becomes a copy of row `from`, or changes places with it. */
interface Move {
  from: number;
  to: number;
  swap: boolean;
  /** How many of the last positions differ between the two rows. */
  differing: number;
}

/** A row of the cache at one step, and the row of the step before that it continues. */
export interface Lineage {
  parent?: Lineage;
}

function positionsAfterFork(first: Lineage, second: Lineage): number {
  let positions = 0;
  for (let [a, b] = [first, second]; a !== b; a = a.parent, b = b.parent) {
    // Rows of different inputs share nothing.
    if (!a.parent || !b.parent) return Infinity;
    positions++;
  }
  return positions;
}

/** Moves after which row i holds what row `parents[i]` did. */
function planMoves(previous: Lineage[], parents: Int32Array): Move[] {
  const held = [...previous.keys()];
  const isPending = (row: number) => held[row] !== parents[row];
  const needed = new Set(parents);
  const copies = held.map(() => 1);
  const isLastCopy = (row: number) => needed.has(held[row]) && copies[held[row]] === 1;
  const moves: Move[] = [];
  for (let pending = [...parents.keys()].filter(isPending); pending.length > 0; pending = pending.filter(isPending)) {
    // When no row can be overwritten, those that are left form cycles.
    const free = pending.find((row) => !isLastCopy(row));
    const to = free ?? pending[0];
    const from = held.indexOf(parents[to]);
    const swap = free === undefined;
    moves.push({ from, to, swap, differing: positionsAfterFork(previous[held[from]], previous[held[to]]) });
    if (swap) {
      held[from] = held[to];
    } else {
      copies[held[to]]--;
      copies[parents[to]]++;
    }
    held[to] = parents[to];
  }
  return moves;
}

/** Whether a cache is [..., positions, width] beyond doubt, and not a recurrent state or a transposed key. */
function hasRowPerPosition(name: string, dims: number[], positions: number): boolean {
  return /^past_key_values\..*(key|value)$/.test(name) && dims.at(-2) === positions && dims.at(-1) !== positions;
}

/** Moves the last `size` values of each head. */
function move(data: TensorData, { from, to, swap }: Move, rowSize: number, headSize: number, size: number): void {
  const displaced = swap ? data.slice(0, size) : undefined;
  for (let start = headSize - size; start < rowSize; start += headSize) {
    const source = from * rowSize + start;
    const target = to * rowSize + start;
    displaced?.set(data.subarray(target, target + size), 0);
    data.copyWithin(target, source, source + size);
    if (displaced) data.set(displaced, source);
  }
}

function widened(tensor: Tensor, rowCount: number, parents: Int32Array, loan: Loan): Tensor {
  const source = tensor.ort_tensor.data;
  const size = source.length / rowCount;
  const data = loan.take(tensor, size * parents.length);
  for (const [row, parent] of parents.entries())
    data.set(source.subarray(parent * size, (parent + 1) * size), row * size);
  return resized(tensor, data, rowCount, parents.length);
}

/** A function that turns each tensor of a cache of `positions` tokens into one whose row i is row `parents[i]`. */
export function planReordering(previous: Lineage[], parents: Int32Array, positions: number, loan: Loan) {
  if (parents.length > previous.length)
    return (_: string, tensor: Tensor) => widened(tensor, previous.length, parents, loan);
  const moves = planMoves(previous, parents);
  return (name: string, tensor: Tensor): Tensor => {
    const { data, dims } = tensor.ort_tensor;
    const rowSize = data.length / previous.length;
    const isByPosition = hasRowPerPosition(name, dims, positions);
    const positionSize = isByPosition ? dims[dims.length - 1] : rowSize;
    const headSize = isByPosition ? positions * positionSize : rowSize;
    for (const one of moves) move(data, one, rowSize, headSize, Math.min(one.differing * positionSize, headSize));
    return firstRows(tensor, previous.length, parents.length);
  };
}
