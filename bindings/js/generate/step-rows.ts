// Reads what a scorer returns as the rows that a step needs.
import { badScores, type Rows, readRows } from '../scores/scores.js';
import type { Beams } from './types.js';

/** The last `count` rows. */
const lastRows = (rows: Rows, count: number): Rows => ({ ...rowAt(rows, rows.count - count), count });

export function rowAt(rows: Rows, row: number): Rows {
  return { ...rows, count: 1, list: rows.list?.slice(row), offset: rows.offset + row * rows.stride };
}

export function readStepRows(
  scores: unknown,
  { step, count, draft }: Beams,
  vocabSize: number | undefined,
  name = 'scores',
): Rows {
  if (typeof (scores as PromiseLike<unknown> | null)?.then === 'function') {
    throw badScores('The scores are a Promise; await it, or use generate() for an async scorer');
  }
  const wanted = count + draft.length;
  const rows = readRows(scores, vocabSize, draft.length > 0 ? 'steps' : 'last-position', 'vocabSize is', name);
  if (rows.count === wanted) return rows;
  // A model without a cache scores every position.
  if (draft.length > 0 && rows.count > wanted && (scores as { dims?: number[] }).dims?.length === 3)
    return lastRows(rows, wanted);
  const each = draft.length > 0 ? 'one for the newest token and for each of the draft' : 'one for each beam';
  throw badScores(`Step ${step} needs ${wanted} rows of ${name}, ${each}, not ${rows.count}`);
}
