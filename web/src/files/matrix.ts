// Reads a matrix with a row for each step and a column for each token.
import type { ScoreKind } from 'beamkit';
import { count, shorten } from '../ui/format';
import { delimitedTable } from './delimited';
import { jsonTable } from './json';
import { numberIn, type Row } from './table';

export interface Matrix {
  data: Float32Array;
  dims: [steps: number, tokens: number];
  labels?: string[];
  stepNames?: string[];
}

const MAX_COLUMNS = 500_000;
const ROUNDING = 1e-3;
/** What comes along when a matrix is copied from a page or a program. */
const FENCES_AND_COMMENTS = /^(```\w*|\/\/ .*)$/gm;
/** Braces, or a bracket that does not open a label such as [PAD]. */
const JSON_START = /^\s*(\{|\[\s*[[{\]\d"'.-])/;

/** The package checks these too, but knows nothing of the file's rows and columns. */
function fault(cell: string, value: number, kind: ScoreKind): string | undefined {
  if (cell.trim() === '') return 'the cell is empty';
  const complain = (text: string) => `“${shorten(cell.trim(), 24)}” ${text}`;
  const advice = 'Correct it, or change what the numbers are';
  if (Number.isNaN(value)) return complain('is not a number');
  if (Math.fround(value) === Infinity) return complain('is too large');
  if (kind === 'probs' && (value < 0 || value > 1 + ROUNDING)) return complain(`is not from 0 to 1. ${advice}`);
  if (kind === 'logProbs' && value > ROUNDING) return complain(`is above 0, so it is no log-probability. ${advice}`);
}

export function readMatrix(text: string, kind: ScoreKind): Matrix {
  const bare = text.replace(FENCES_AND_COMMENTS, '');
  const { rows, labels, stepNames, columns } = JSON_START.test(bare) ? jsonTable(bare) : delimitedTable(bare);
  const width = labels?.length ?? rows[0]?.cells.length;
  if (rows.length === 0 || !width)
    throw new Error('There are no numbers. Give a row for each step and a column for each token.');
  if (width > MAX_COLUMNS) throw new Error(`This page reads at most ${count(MAX_COLUMNS, 'column')}.`);

  function badCell({ number, cells }: Row, column: number, reason: string): Error {
    const inFile = columns ? (columns[column] ?? columns[width - 1] + 1) : column;
    const first = Math.max(0, column - 3);
    const near = Array.from({ length: Math.max(column + 1, Math.min(cells.length, column + 4)) - first }, (_, i) =>
      shorten(cells[first + i]?.trim() ?? '', 12),
    );
    const error = new Error(`Row ${number}, column ${inFile + 1}: ${reason}.`);
    return Object.assign(error, { excerpt: { cells: near, bad: column - first } });
  }

  const uneven = rows.find(({ cells }) => cells.length !== width);
  if (uneven) {
    const reason = `the row has ${count(uneven.cells.length, 'value')}, but the ${labels ? 'header' : 'first row'} has ${width}`;
    throw badCell(uneven, Math.min(width, uneven.cells.length), reason);
  }

  const decimalPoints = rows.some(({ cells }) => cells.some((cell) => /\d\.\d/.test(cell)));
  const data = new Float32Array(rows.length * width);
  for (const [step, row] of rows.entries()) {
    for (let column = 0; column < width; column++) {
      const cell = row.cells[column];
      const value = numberIn(cell);
      const grouped = decimalPoints && /[1-9]\d*,\d{3}\s*$/.test(cell);
      const reason = grouped
        ? `“${cell}” may have a decimal comma or a thousands mark. Use one decimal mark, and no thousands marks`
        : fault(cell, value, kind);
      if (reason) throw badCell(row, column, reason);
      data[step * width + column] = value;
    }
  }
  return { data, dims: [rows.length, width], labels: labels?.map((label) => label.trim() || label), stepNames };
}
