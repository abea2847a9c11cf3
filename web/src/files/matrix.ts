// Reads a file as a matrix with a row for each step and a column for each token, and says how it did.
import type { ScoreKind } from 'beamkit';
import { count, quoted, shorten } from '../ui/format';
import { asProblem, type Problem, ProblemError } from '../workers/protocol';
import { rememberLast } from '../workers/remember';
import { arrange, Decisions, NO_NUMBERS, type Table } from './arrange';
import { looksTransposed } from './clues';
import { delimitedGrid } from './delimited';
import { isBlank, numberIn, type Row } from './grid';
import { jsonGrid } from './json';
import { faultOf, kindOf, type Role } from './kinds';
import { type Source, textOf, unfenced } from './source';

export interface Matrix {
  data: Float32Array;
  dims: [steps: number, tokens: number];
  labels?: string[];
  stepNames?: string[];
}

/** The corners of the table as it was read, and the decisions that led to it. */
export interface Preview extends Pick<Decisions, 'switches' | 'notes'> {
  /** The first row and column are names. */
  cells?: string[][];
  dims?: Matrix['dims'];
  kind?: ScoreKind;
  problem?: Problem;
}

export interface Reading {
  preview: Preview;
  /** Absent while the file has a fault or an open question. */
  matrix?: Matrix & { kind: ScoreKind };
}

const MAX_COLUMNS = 500_000;
const [PREVIEW_ROWS, PREVIEW_COLUMNS] = [5, 9];
/** Braces, or a bracket that does not open a label such as [PAD]. */
const JSON_START = /^\s*(\{|\[\s*([[{\]\d"'.-]|NaN|null))/;

const WHICH_WAY: Problem = {
  message: 'Each column adds up to 1, and the rows do not. Is the table the wrong way round?',
  answers: [
    { label: 'Yes, transpose it', change: { transposed: true } },
    { label: 'No, keep it', change: { transposed: false } },
  ],
};

/** The table as steps and tokens, which are its rows and columns unless it is transposed. */
function viewOf({ header, rows, columns, labelColumn, transposed }: Table) {
  const tidy = (name = '') => name.trim() || name;
  const names = [
    labelColumn === undefined ? undefined : rows.map(({ cells }) => tidy(cells[labelColumn])),
    header && columns.map((column) => tidy(header.cells[column])),
  ];
  const [stepNames, labels] = transposed ? names.reverse() : names;
  const dims: Matrix['dims'] = transposed ? [columns.length, rows.length] : [rows.length, columns.length];
  const placeOf = (step: number, token: number): [Row, number] =>
    transposed ? [rows[token], columns[step]] : [rows[step], columns[token]];
  function cellAt(step: number, token: number): string {
    const [row, column] = placeOf(step, token);
    return row.cells[column] ?? '';
  }
  return { dims, stepNames, labels, placeOf, cellAt };
}
type View = ReturnType<typeof viewOf>;

function cornersOf({ dims, stepNames, labels, cellAt }: View): string[][] {
  const GAP = -1;
  const shown = (size: number, most: number) =>
    size <= most ? [...Array(size).keys()] : [...Array(most - 2).keys(), GAP, size - 1];
  const tokens = shown(dims[1], PREVIEW_COLUMNS);
  const line = (name: string, text: (token: number) => string) => [
    name,
    ...tokens.map((token) => (token === GAP ? '…' : text(token))),
  ];
  const lines = shown(dims[0], PREVIEW_ROWS).map((step) =>
    step === GAP
      ? line('⋮', () => '')
      : line(stepNames?.[step] ?? `step ${step + 1}`, (token) => cellAt(step, token).trim()),
  );
  // Cutting a long number short would hide its exponent.
  const brief = (cell: string) =>
    cell.length > 8 && Number.isFinite(numberIn(cell))
      ? String(Number(numberIn(cell).toPrecision(4)))
      : shorten(cell, 12);
  return [line('', (token) => labels?.[token] ?? String(token)), ...lines].map((cells, row) =>
    cells.map((cell, column) => (row && column ? brief(cell) : shorten(cell, 12))),
  );
}

function badCell({ header }: Table, { place, cells }: Row, column: number, reason: string): Error {
  const first = Math.max(0, column - 3);
  const length = Math.max(column + 1, Math.min(cells.length, column + 4)) - first;
  const near = Array.from({ length }, (_, i) => shorten(cells[first + i]?.trim() ?? '', 12));
  const name = header?.cells[column]?.trim();
  const message = `${place}, column ${name ? quoted(name) : column + 1}: ${reason}.`;
  return new ProblemError({ message, excerpt: { cells: near, bad: column - first } });
}

function requireEvenRows(table: Table): void {
  const { header, rows, width } = table;
  const uneven = rows.find(({ cells }) => cells.length < width || !cells.slice(width).every(isBlank));
  if (!uneven) return;
  const reason = `the row has ${count(uneven.cells.length, 'value')}, but the ${header ? 'header' : 'first row'} has ${width}`;
  throw badCell(table, uneven, Math.min(width, uneven.cells.length), reason);
}

/** Throws at the first cell for which `fault` gives a reason. */
function checkCells(table: Table, view: View, fault: (cell: string, index: number) => string | undefined): void {
  const [steps, width] = view.dims;
  for (let step = 0; step < steps; step++) {
    for (let token = 0; token < width; token++) {
      const reason = fault(view.cellAt(step, token), step * width + token);
      if (reason) throw badCell(table, ...view.placeOf(step, token), reason);
    }
  }
}

function numbersOf(table: Table, view: View): Float32Array {
  const data = new Float32Array(view.dims[0] * view.dims[1]);
  const decimalPoints = table.rows.some(({ cells }) => table.columns.some((column) => /\d\.\d/.test(cells[column])));
  checkCells(table, view, (cell, index) => {
    data[index] = numberIn(cell);
    if (isBlank(cell)) return 'the cell is empty';
    if (cell === 'null') return 'the value is null or missing. For an impossible token, write -Infinity';
    if (Number.isNaN(data[index])) return `${quoted(cell.trim())} is not a number`;
    if (data[index] === Infinity) return `${quoted(cell.trim())} is too large`;
    if (decimalPoints && /[1-9]\d*,\d{3}\s*$/.test(cell)) {
      return `${quoted(cell)} may have a decimal comma or a thousands mark. Use one decimal mark, and no thousands marks`;
    }
  });
  return data;
}

export async function readMatrix(source: Source, role: Role): Promise<Reading> {
  const decisions = new Decisions(source.layout ?? {});
  const preview: Preview = { switches: decisions.switches, notes: decisions.notes, kind: decisions.given.kind };
  try {
    const text = unfenced(await textOf(source));
    const table = arrange(JSON_START.test(text) ? jsonGrid(text) : delimitedGrid(text), decisions);
    const view = viewOf(table);
    const { dims, labels, stepNames } = view;
    if (dims.includes(0)) throw new Error(NO_NUMBERS);
    if (dims[1] > MAX_COLUMNS) throw new Error(`This page reads at most ${count(MAX_COLUMNS, 'column')}.`);
    Object.assign(preview, { dims, cells: cornersOf(view) });
    if (decisions.question) throw new ProblemError(decisions.question);

    requireEvenRows(table);
    const data = numbersOf(table, view);
    if (decisions.given.transposed === undefined && looksTransposed(data, dims)) throw new ProblemError(WHICH_WAY);
    const kind = decisions.given.kind ?? kindOf(data, dims[1], role);
    preview.kind = kind;
    checkCells(table, view, (cell, index) => faultOf(cell, data[index], kind));
    return { preview, matrix: { data, dims, labels, stepNames, kind } };
  } catch (error) {
    return { preview: { ...preview, problem: asProblem(error) } };
  }
}

/** A `readMatrix` that keeps its last result. */
export function matrixReader(role: Role): (source: Source) => Promise<Reading> {
  const last = rememberLast<Reading>();
  return (source) => last([source.id, source.layout], () => readMatrix(source, role));
}

export const rowOf = ({ data, dims: [, width] }: Matrix, row: number) => data.subarray(row * width, (row + 1) * width);
export const rowsOf = (matrix: Matrix) => Array.from({ length: matrix.dims[0] }, (_, row) => rowOf(matrix, row));
