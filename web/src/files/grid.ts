// The cells of a file, before anything is decided about them.
import type { ScoreKind } from 'beamkit';

export interface Row {
  /** Where the user finds it, such as "Line 4". */
  place: string;
  cells: string[];
  comment?: boolean;
}

export type Switch = 'header' | 'labelColumn' | 'transposed' | 'dropEmptyRows' | `dropColumn${number}`;

/** How to read a grid. What is not set is worked out, or asked. */
export type Layout = { [key in Switch]?: boolean } & { kind?: ScoreKind };

export interface Grid {
  rows: Row[];
  /** What the format itself says. */
  stated: Layout;
  /** Nested JSON objects, in which either level may be the tokens. */
  eitherWay?: boolean;
}

const DECIMAL = /^[+-]?(\d+([.,]\d*)?|[.,]\d+)(e[+-]?\d+)?$/i;
const FAILED_VALUE = /^\s*(\+?inf(inity)?|-?nan|n\/?a|null|none|#[A-Z/0]+[!?]?)\s*$/i;

/** A number as spreadsheets and NumPy write one, or NaN. */
export function numberIn(cell = ''): number {
  if (DECIMAL.test(cell)) return Number(cell.replace(',', '.'));
  const text = cell.normalize('NFKC').trim().replaceAll('−', '-');
  if (DECIMAL.test(text)) return numberIn(text);
  if (/^-(inf|infinity|∞)$/i.test(text)) return -Infinity;
  return /^[^%]+%$/.test(text) ? numberIn(text.slice(0, -1)) / 100 : NaN;
}

export const isBlank = (cell = '') => cell.trim() === '';
export const isNumber = (cell = '') => !Number.isNaN(numberIn(cell));
export const isWhole = (cell = '') => /^\s*\d+\s*$/.test(cell);
/** A number that is not written as a count would be. */
export const isFraction = (cell = '') => isNumber(cell) && !isWhole(cell);
export const isText = (cell = '') => !isBlank(cell) && !isNumber(cell) && !FAILED_VALUE.test(cell);
