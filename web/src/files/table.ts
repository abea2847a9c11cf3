/** The cells of a file, before they are read as numbers. */
export interface Table {
  rows: Row[];
  labels?: string[];
  stepNames?: string[];
  /** The file's column of each cell, where some were left out. */
  columns?: number[];
}

export interface Row {
  /** From 1, as the user's editor counts. */
  number: number;
  cells: string[];
}

const DECIMAL = /^[+-]?(\d+([.,]\d*)?|[.,]\d+)(e[+-]?\d+)?$/i;

/** A number as spreadsheets and NumPy write one, or NaN. */
export function numberIn(cell: string): number {
  if (DECIMAL.test(cell)) return Number(cell.replace(',', '.'));
  const text = cell.normalize('NFKC').trim().replaceAll('−', '-');
  if (DECIMAL.test(text)) return numberIn(text);
  if (/^-(inf|infinity|∞)$/i.test(text)) return -Infinity;
  return /^[^%]+%$/.test(text) ? numberIn(text.slice(0, -1)) / 100 : NaN;
}
