// Decides which cells of a grid are scores and which are names. Where a file has two readings, it asks.
import { count, listed, quoted } from '../ui/format';
import type { Problem } from '../workers/protocol';
import { columnDoubter, counts, isHeader, isMostlyText } from './clues';
import { type Grid, isBlank, isNumber, isText, type Layout, type Row, type Switch } from './grid';

export interface Table {
  header?: Row;
  rows: Row[];
  /** The columns that hold scores, and the one that names the rows. */
  columns: number[];
  labelColumn?: number;
  /** The number of cells that each row must have. */
  width: number;
  transposed: boolean;
}

/** How many rows are looked at to judge a column. */
const SAMPLED_ROWS = 50;
const SUMMARY = /^\s*((grand |sub)?totals?|sum|mean|average)\s*$/i;

/** The decisions made about one file, for the page to show. */
export class Decisions {
  readonly switches: { key: Switch; label: string; on: boolean }[] = [];
  readonly notes: string[] = [];
  question?: Problem;

  constructor(readonly given: Layout) {}

  /** The user's choice, or else `sure`. With neither, it asks, and meanwhile goes on as if the answer were yes. */
  settle(key: Switch, label: string, sure: boolean | undefined, [message, yes, no]: string[] = []): boolean {
    const on = this.given[key] ?? sure;
    const answers = [
      { label: yes, change: { [key]: true } },
      { label: no, change: { [key]: false } },
    ];
    if (on === undefined) this.question ??= { message, answers };
    this.switches.push({ key, label, on: on ?? true });
    return on ?? true;
  }

  leaveOut(rows: Row[], what: string): void {
    if (rows.length === 0) return;
    const others = rows.length > 1 ? ` and ${rows.length - 1} more` : '';
    this.notes.push(`Left out as ${what}: ${rows[0].place.toLowerCase()}${others}.`);
  }
}

const filled = ({ cells }: Row) => cells.filter((cell) => cell !== '').length;

/** The rows from the header on. Of several rows of text above the numbers, the header has the most names. */
function belowTitles(rows: Row[]): Row[] {
  const numeric = rows.filter(({ cells }) => cells.some(isNumber));
  const usual = numeric[numeric.length >> 1];
  const isShort = (row: Row) =>
    filled(row) < Math.max(filled(usual) - 2, Math.min(filled(usual) - 1, 2)) ||
    (row.cells.length === 1 && usual.cells.length > 1);
  const isTitle = (row: Row) => row.cells.some(isText) && isShort(row) && row.cells.filter(isNumber).length < 2;
  const start = rows.findIndex((row) => row.cells.some(isNumber) && !isMostlyText(row.cells) && !isTitle(row));
  const above = rows.slice(0, Math.max(start, 0));
  const variety = ({ cells }: Row) => new Set(cells).size;
  const header = above
    .filter((row) => row.cells.some(isText) && !isTitle(row))
    .sort((a, b) => variety(a) - variety(b))
    .at(-1);
  return rows.slice(header ? rows.indexOf(header) : above.findLastIndex(isTitle) + 1);
}

/** Spreadsheets save the empty columns around a table too. */
function usedColumns(rows: Row[], width: number): number[] {
  const used = (column: number) => rows.some(({ cells }) => !isBlank(cells[column]));
  let [first, end] = [0, width];
  while (first < end && !used(first)) first++;
  while (first < end && !used(end - 1)) end--;
  return Array.from({ length: end - first }, (_, i) => first + i);
}

function splitHeader({ rows: all, stated }: Grid, decisions: Decisions): { header?: Row; rows: Row[] } {
  const uncommented = all.filter((row) => !row.comment);
  const rows = stated.header === undefined ? belowTitles(uncommented) : uncommented;
  const [margin] = usedColumns(rows, rows[0].cells.length);
  const [top, ...below] = rows.slice(0, 2).map(({ cells }) => cells.slice(margin));
  const sure = stated.header ?? isHeader(top, below);

  const comment = all[all.indexOf(rows[0]) - 1];
  const commented = sure === false && comment?.comment && comment.cells.length === top.length;
  const first = commented ? comment : rows[0];
  const question = `${first.place} reads ${listed(first.cells)}. Does it name the columns?`;
  const answers = ['Yes, it is a header', commented ? 'No, it is a comment' : 'No, these are scores'];
  const header = decisions.settle('header', 'Header row', commented ? undefined : sure, [question, ...answers])
    ? first
    : undefined;
  const kept = new Set([header, ...rows]);
  decisions.leaveOut(
    all.filter((row) => !kept.has(row) && filled(row) > 0),
    'a title or comment',
  );
  return { header, rows: rows.filter((row) => row !== header) };
}

function splitColumns(header: Row | undefined, rows: Row[], stated: Layout, decisions: Decisions) {
  const numeric = rows.filter(({ cells }) => cells.some(isNumber));
  const sample = numeric.slice(0, SAMPLED_ROWS).map(({ cells }) => cells);
  const namesRows = (column: number) => {
    const cells = sample.map((row) => row[column]);
    return (
      isMostlyText(cells) ||
      (counts(cells) && cells.length > 2 && header !== undefined && isBlank(header.cells[column]))
    );
  };
  // R, and tables aligned with spaces, have no header cell above the names of the rows.
  if (header && !stated.header && header.cells.length === sample[0].length - 1 && !isBlank(sample[0].at(-1))) {
    const starts = sample.map(([cell]) => cell);
    if (decisions.given.labelColumn || isMostlyText(starts) || counts(starts)) header.cells.unshift('');
  }

  const width = header?.cells.length ?? sample[0].length;
  const [first, ...others] = usedColumns(header ? [header, ...rows] : rows, width);
  if (others.length + 1 < width)
    decisions.notes.push(`Left out: ${count(width - others.length - 1, 'empty column')} at the edge.`);
  const doubtOf = columnDoubter(sample, first);
  function ask(column: number, yes: string): string[] | undefined {
    const name = header?.cells[column];
    const doubt = others.length > 0 && doubtOf(column, name);
    if (doubt)
      return [
        `Column ${column + 1}${name ? ` (${quoted(name)})` : ''} ${doubt}. Does it hold a token’s scores?`,
        yes,
        'Yes, it is a token',
      ];
  }

  const question = ask(first, 'No, it labels the rows');
  const sure = stated.labelColumn ?? (namesRows(first) || (question ? undefined : false));
  const labelled = decisions.settle('labelColumn', 'Label column', sure, question);
  const scored = others.filter((column) => {
    const question = !stated.labelColumn && ask(column, 'No, leave it out');
    return !question || !decisions.settle(`dropColumn${column}`, `Leave out column ${column + 1}`, undefined, question);
  });
  return {
    columns: labelled ? scored : [first, ...scored],
    labelColumn: labelled ? first : undefined,
    width: (others.at(-1) ?? first) + 1,
  };
}

function withoutEmptyRows({ rows, columns, labelColumn }: Omit<Table, 'transposed'>, decisions: Decisions): Row[] {
  const last = rows.findLast((row) => filled(row) > 0);
  const isSummary = (row: Row) => row === last && SUMMARY.test(row.cells[labelColumn ?? columns[0]] ?? '');
  const odd = new Set(rows.filter((row) => isSummary(row) || !columns.some((column) => isNumber(row.cells[column]))));
  if (odd.size === 0 || odd.size === rows.length) return rows;
  const [first] = odd;
  const others =
    odd.size > 1 ? ` There ${odd.size > 2 ? 'are' : 'is'} ${count(odd.size - 1, 'more row')} like it.` : '';
  const message = `${first.place} ${isSummary(first) ? 'looks like a summary' : 'has no scores'}.${others} Is it a step?`;
  if (
    !decisions.settle('dropEmptyRows', 'Leave out rows without scores', undefined, [
      message,
      'No, leave it out',
      'Yes, it is a step',
    ])
  )
    return rows;
  decisions.leaveOut([...odd], 'no step');
  return rows.filter((row) => !odd.has(row));
}

export const NO_NUMBERS = 'There are no numbers. Give a row for each step and a column for each token.';

export function arrange(grid: Grid, decisions: Decisions): Table {
  if (!grid.rows.some((row) => !row.comment && row.cells.some(isNumber))) throw new Error(NO_NUMBERS);
  const { header, rows } = splitHeader(grid, decisions);
  if (!rows.some((row) => row.cells.some(isNumber))) throw new Error(NO_NUMBERS);
  const table = { header, rows, ...splitColumns(header, rows, grid.stated, decisions) };

  const outer = listed(rows.map(({ cells }) => cells[0]));
  const inner = header ? listed(header.cells.slice(1)) : 'The places in each list';
  const question = ['This JSON can be read either way round. Which are the tokens?', outer, inner];
  const transposed = decisions.settle('transposed', 'Transpose', grid.eitherWay ? undefined : false, question);
  return { ...table, rows: withoutEmptyRows(table, decisions), transposed };
}
