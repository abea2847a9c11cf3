// Finds the table in CSV, TSV or space-separated text: below any title, and beside any row names or notes.
import Papa from 'papaparse';
import { numberIn, type Row, type Table } from './table';

type Line = Row & { comment: boolean };

const isBlank = (cell = '') => cell.trim() === '';
const isNumber = (cell = '') => !Number.isNaN(numberIn(cell));
const isText = (cell = '') => !isBlank(cell) && !isNumber(cell);
const isFraction = (cell = '') => isNumber(cell) && /[.,e%]/i.test(cell);
const filled = (cells: string[]) => cells.filter((cell) => !isBlank(cell));
const counts = (cells: string[]) =>
  Number.isInteger(numberIn(cells[0] ?? '')) &&
  cells.every((cell = '', i) => numberIn(cell) === numberIn(cells[0]) + i);

const COUNTER_NAME = /^(|#|index|step|frame|time|row|position)$/i;
const FAILED_VALUE = /^\s*(\+?inf(inity)?|nan|n\/?a|null|#.*)\s*$/i;

/** In order of trust: a comma may be a decimal mark, and so comes last. */
const DELIMITERS = { '\t': /\S *\t\s*\S/, ';': /;/, '|': /\|/, ' ': /[\d.%] +[-−+]?\.?\d/, ',': /,/ };

function delimiterOf(lines: string[]): string {
  const numeric = lines.filter((line) => /\d/.test(line) && !line.startsWith('# ')).slice(-50);
  // Text may hold any of the delimiters, so quoted cells and row names have no say.
  const sample = numeric.map((line) =>
    line.replace(/"[^"]*"/g, '0').replace(/^\p{L}[^\t;|, ]*( \d+(?=,\d+\.))?/u, 'a'),
  );
  const inMost = (pattern: RegExp) => 2 * sample.filter((line) => pattern.test(line)).length > sample.length;
  return Object.entries(DELIMITERS).find(([, pattern]) => inMost(pattern))?.[0] ?? ' ';
}

function splitLines(text: string): Line[] {
  const lines = text.split(/\r\n?|\n/);
  const delimiter = delimiterOf(lines);
  // NumPy writes its header and footer as comments.
  const bare = lines.map((line) => line.replace(/^# /, ''));
  const tidy = delimiter === ' ' ? bare.map((line) => line.trim().replace(/\s+/g, ' ')) : bare;
  const { data, errors } = Papa.parse<string[]>(tidy.join('\n'), { delimiter, newline: '\n' });
  if (errors.length > 0) throw new Error(`Row ${(errors[0].row ?? 0) + 1} has a quotation mark that is not closed.`);
  const all = data.map((cells, i) => ({ number: i + 1, cells, comment: bare[i] !== lines[i] }));
  return all.filter(({ cells }) => !cells.every(isBlank));
}

function isHeader([{ cells }, ...below]: Row[]): boolean {
  const numbers = cells.filter(isNumber);
  if (numbers.some(isFraction)) return false;
  if (2 * numbers.length < filled(cells).length) return true;
  // Numbered columns, as pandas writes them, or the digits of an alphabet.
  const unlikeScores = numbers.length > 2 || (numbers.length === 2 && isBlank(cells[0]));
  const standsOut = numbers.length < cells.length || below.some((row) => row.cells.some(isFraction));
  return unlikeScores && standsOut && counts(numbers);
}

function splitHeader(lines: Line[]): { header?: string[]; rows: Row[] } {
  const widths = lines
    .filter((line) => !line.comment && line.cells.some(isNumber))
    .map(({ cells }) => filled(cells).length);
  if (widths.length === 0) return { rows: [] };
  const usual = widths.sort((a, b) => a - b)[widths.length >> 1];
  // A title is text that fills less of a row than a header would; that may lack the corner and the blank's label.
  const isTitle = ({ cells }: Row) =>
    cells.some(isText) &&
    !cells.some(isFraction) &&
    cells.filter(Boolean).length < Math.max(usual - 2, Math.min(usual, 2));
  const start = lines.findIndex((line) => !line.comment && !isTitle(line));
  const rows = lines.slice(start).filter((line) => !line.comment);
  if (!isHeader(rows)) {
    const above = lines[start - 1];
    return { header: above?.comment && filled(above.cells).length === usual ? above.cells : undefined, rows };
  }
  // Of several rows of text, such as groups, names and units, the names differ the most.
  const headers = rows.splice(
    0,
    Math.max(
      1,
      rows.findIndex(({ cells }) => cells.some(isNumber)),
    ),
  );
  const variety = ({ cells }: Row) => new Set(filled(cells)).size;
  return { header: headers.sort((a, b) => variety(b) - variety(a))[0].cells, rows };
}

/** Whether a column names or numbers the steps, or holds notes. */
function describesSteps(cells: string[], index: number, rows: Row[], name?: string): boolean {
  const words = cells.filter((cell) => isText(cell) && !FAILED_VALUE.test(cell));
  if (index === 0 && 2 * words.length > cells.length && !cells.some(isFraction)) return true;
  if (name !== undefined && cells.length > 1 && words.length > 0 && !cells.some(isNumber)) return true;
  if (!counts(cells)) return false;
  if (name !== undefined && COUNTER_NAME.test(name.trim())) return cells.length > 2 || !cells.some(isFraction);
  return index === 0 && cells.length > 2 && !cells.some(isFraction) && rows.some((row) => row.cells.some(isFraction));
}

export function delimitedTable(text: string): Table {
  const { header, rows } = splitHeader(splitLines(text));
  if (rows.length === 0) return { rows };
  const cellsOf = (column: number) => rows.map((row) => row.cells[column]);
  // R, and tables aligned with spaces, have no header cell above the row names.
  if (header?.length === rows[0].cells.length - 1 && describesSteps(cellsOf(0), 0, rows)) header.unshift('');

  // Spreadsheets save the empty columns around a table too.
  const used = (column: number) => !isBlank(header?.[column]) || rows.some((row) => !isBlank(row.cells[column]));
  let [first, end] = [0, (header ?? rows[0].cells).length];
  while (first < end && !used(first)) first++;
  while (first < end && !used(end - 1)) end--;
  const all = Array.from({ length: end - first }, (_, i) => first + i);
  const notes = new Set(all.filter((column, i) => describesSteps(cellsOf(column), i, rows, header?.[column])));
  const columns = all.filter((column) => !notes.has(column));
  const [names] = notes;
  return {
    rows: rows.map(({ number, cells }) => ({
      number,
      cells: cells.filter((cell, column) => (column < end ? column >= first && !notes.has(column) : !isBlank(cell))),
    })),
    labels: header && columns.map((column) => header[column]),
    stepNames: names === undefined ? undefined : cellsOf(names).map((name = '') => name.trim()),
    columns,
  };
}
