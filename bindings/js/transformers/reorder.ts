// Reorders a decoder's cache in place. Beams that share a history have equal keys and values for it, so
// only the positions after their fork are copied, and a step's cost does not grow with the prompt.
import type { Beams } from '../index.js';
import type { Tensor } from './library.js';
import { firstRows, gathered } from './rows.js';

interface Move {
  from: number;
  to: number;
  /** How many of the last positions differ between the two rows. */
  differing: number;
}

function positionsAfterFork({ items, sequences }: Beams, a: number, b: number): number {
  if (items[a] !== items[b]) return Infinity;
  const other = sequences[b];
  const fork = sequences[a].findIndex((token, i) => token !== other[i]);
  return fork < 0 ? 0 : other.length - fork;
}

/** Whether a cache is [..., positions, width] beyond doubt, and not a recurrent state or a transposed key. */
function hasRowPerPosition(name: string, { dims }: Tensor, positions: number): boolean {
  return /^past_key_values\..*(key|value)$/.test(name) && dims.at(-2) === positions && dims.at(-1) !== positions;
}

export class CacheReorderer {
  #scratch = new Uint8Array(0);

  /** A function that turns each tensor of the cache of `previous`, of `positions` tokens, into that of `next`. */
  plan(previous: Beams, next: Beams, positions: number): (name: string, tensor: Tensor) => Tensor {
    if (next.count > previous.count) return (_, tensor) => gathered(tensor, previous.count, next.parents);
    const moves: Move[] = [];
    next.parents.forEach((from, to) => {
      if (from !== to) moves.push({ from, to, differing: positionsAfterFork(previous, from, to) });
    });
    return (name, tensor) => {
      const { buffer, byteOffset, byteLength, length } = tensor.data;
      const rowBytes = byteLength / previous.count;
      const layout = hasRowPerPosition(name, tensor, positions)
        ? { positions, positionBytes: tensor.dims[tensor.dims.length - 1] * (byteLength / length) }
        : { positions: 1, positionBytes: rowBytes };
      this.#move(new Uint8Array(buffer, byteOffset, byteLength), rowBytes, layout, moves);
      return firstRows(tensor, previous.count, next.count);
    };
  }

  // A source may be another move's target, so everything is read before anything is written.
  #move(bytes: Uint8Array, rowBytes: number, layout: { positions: number; positionBytes: number }, moves: Move[]) {
    const headBytes = layout.positions * layout.positionBytes;
    const forEachPiece = (copy: (move: Move, start: number, size: number, saved: number) => void) => {
      let saved = 0;
      for (const move of moves) {
        const size = Math.min(move.differing, layout.positions) * layout.positionBytes;
        for (let end = headBytes; size > 0 && end <= rowBytes; end += headBytes, saved += size) {
          copy(move, end - size, size, saved);
        }
      }
      return saved;
    };
    const needed = forEachPiece(() => {});
    if (this.#scratch.length < needed) this.#scratch = new Uint8Array(2 * needed);
    const scratch = this.#scratch;
    forEachPiece(({ from }, start, size, saved) => {
      const source = from * rowBytes + start;
      scratch.set(bytes.subarray(source, source + size), saved);
    });
    forEachPiece(({ to }, start, size, saved) => {
      bytes.set(scratch.subarray(saved, saved + size), to * rowBytes + start);
    });
  }
}
