// Finds the table in JSON, in the shapes that NumPy, pandas and tensor libraries give it.
import JSON5 from 'json5';
import type { Table } from './table';

type Fields = Record<string, unknown>;

const isObject = (value: unknown): value is Fields => typeof value === 'object' && value !== null;
const asCell = (value: unknown) => (isObject(value) ? JSON.stringify(value) : String(value));

/** JSON5, because Python writes -Infinity and people leave trailing commas. */
export function parseJson(text: string): unknown {
  try {
    return JSON5.parse(text);
  } catch (error) {
    throw new Error(`This is not valid JSON: ${(error as Error).message.replace('JSON5: ', '')}.`);
  }
}

function table(rows: unknown[], labels?: unknown): Table {
  return {
    rows: rows.map((row, i) => ({ number: i + 1, cells: (Array.isArray(row) ? row : [row]).map(asCell) })),
    labels: Array.isArray(labels) ? labels.map(String) : undefined,
  };
}

function listTable(list: unknown[], labels?: unknown): Table {
  const [first] = list;
  if (Array.isArray(first)) {
    if (list.length === 1 && Array.isArray(first[0])) return listTable(first, labels);
    const named = first.every((cell) => typeof cell === 'string') && first.some((cell) => Number.isNaN(Number(cell)));
    return named ? table(list.slice(1), first) : table(list, labels);
  }
  if (list.length > 0 && !isObject(first)) throw new Error('The JSON must be a list of rows, such as [[0.1, 0.9]].');
  const keys = [...new Set(list.flatMap((record) => Object.keys(record ?? {})))];
  const rows = list.map((record) => keys.map((key) => (record as Fields | null)?.[key] ?? ''));
  return table(rows, keys);
}

function tensorRows(data: unknown[], dims: number[]): unknown[][] {
  const [steps, width] = dims.slice(-2);
  if (steps * width !== data.length || !(width >= 1)) {
    throw new Error(`The dims [${dims}] are not the steps and tokens of ${data.length} values.`);
  }
  return Array.from({ length: steps }, (_, step) => data.slice(step * width, (step + 1) * width));
}

function findTable(value: unknown, outerLabels?: unknown): Table {
  if (Array.isArray(value)) return listTable(value, outerLabels);
  const { labels = outerLabels, tokens, columns, index: _, dims, ...rest } = value as Fields;
  const names = labels ?? tokens ?? columns;
  if (Array.isArray(dims) && isObject(rest.data)) return table(tensorRows(Object.values(rest.data), dims), names);
  const parts = Object.entries(rest).filter((entry): entry is [string, Fields] => isObject(entry[1]));
  const matrices = parts.filter(([, part]) => Object.values(part).some(isObject));
  if (matrices.length === 1) return findTable(matrices[0][1], names);
  if (matrices.length > 1)
    throw new Error(`The JSON has several matrices (${matrices.map(([key]) => key).join(', ')}). Keep one.`);

  // One list, or one pandas series, for each token.
  const series = Object.values(value as Fields);
  if (!series.every(isObject)) throw new Error('The JSON has no list of rows.');
  const steps = [...new Set(series.flatMap(Object.keys))];
  return table(
    steps.map((step) => series.map((column) => column[step] ?? '')),
    Object.keys(value as Fields),
  );
}

export const jsonTable = (text: string): Table => findTable(parseJson(text));
