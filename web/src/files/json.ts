// Finds the cells in JSON, in the shapes that NumPy, pandas and tensor libraries give it.
import JSON5 from 'json5';
import { shorten } from '../ui/format';
import type { Grid } from './grid';

type Fields = Record<string, unknown>;

/** JavaScript sorts keys that are whole numbers. With this in front of them, they stay in the file's order. */
const KEY_MARK = '\0';

const isObject = (value: unknown): value is Fields => typeof value === 'object' && value !== null;
const unmarked = (text: string) => text.replaceAll(KEY_MARK, '');
const asCell = (value: unknown) => (isObject(value) ? JSON.stringify(value) : unmarked(String(value)));

/** JSON5, because Python writes -Infinity and people leave trailing commas. */
export function parseJson(text: string): unknown {
  try {
    return JSON5.parse(text);
  } catch (error) {
    const [, cause, line] = /^JSON5: (.*) at (\d+):\d+$/.exec((error as Error).message) ?? [];
    throw new Error(`This is not valid JSON: ${cause} on line ${line}.`);
  }
}

function grid(rows: unknown[][], labels?: unknown, names?: unknown): Grid {
  const named = Array.isArray(names) && names.length === rows.length;
  const body = rows.map((row, i) => ({
    place: named ? `Row “${shorten(asCell(names[i]), 24)}”` : `Row ${i + 1}`,
    cells: (named ? [names[i], ...row] : row).map(asCell),
  }));
  if (!Array.isArray(labels)) return { rows: body, stated: { header: false, labelColumn: named || undefined } };
  const header = { place: 'The labels', cells: (named ? ['', ...labels] : labels).map(asCell) };
  return { rows: [header, ...body], stated: { header: true, labelColumn: named || undefined } };
}

function recordsGrid(records: unknown[], names?: unknown): Grid {
  const keys = [...new Set(records.flatMap((record) => Object.keys(record ?? {})))];
  const rows = records.map((record) => keys.map((key) => (record as Fields | null)?.[key] ?? null));
  return grid(rows, records.every(Array.isArray) ? undefined : keys, names);
}

function listGrid(list: unknown[], labels?: unknown, names?: unknown): Grid {
  const [first] = list;
  if (!isObject(first)) return grid([list], labels);
  if (!Array.isArray(first)) return recordsGrid(list);
  if (Array.isArray(first[0])) {
    if (list.length > 1) throw new Error(`The JSON is a batch of ${list.length} matrices. Keep one.`);
    return listGrid(first, labels);
  }
  const found = grid(
    list.map((row) => [row].flat()),
    labels,
    names,
  );
  return !labels && first.some((cell) => typeof cell === 'string') ? { ...found, stated: {} } : found;
}

function tensorRows(data: unknown[], dims: number[]): unknown[][] {
  const [steps, width] = dims.slice(-2);
  if (steps * width !== data.length || !(width >= 1)) {
    throw new Error(`The dims [${dims}] are not the steps and tokens of ${data.length} values.`);
  }
  return Array.from({ length: steps }, (_, step) => data.slice(step * width, (step + 1) * width));
}

function findGrid(value: unknown, outerLabels?: unknown, index?: unknown): Grid {
  if (Array.isArray(value)) return listGrid(value, outerLabels, index);
  const fields = value as Fields;
  const labels = [fields.labels, fields.tokens, fields.columns, outerLabels].find(Array.isArray);
  if (Array.isArray(fields.dims) && isObject(fields.data))
    return grid(tensorRows(Object.values(fields.data), fields.dims), labels);

  // pandas' "table" form describes its data in `schema`.
  const matrices = Object.entries(fields).filter(
    ([key, part]) => key !== 'schema' && isObject(part) && Object.values(part).some(isObject),
  );
  if (matrices.length === 1) return findGrid(matrices[0][1], labels, fields.index);
  if (matrices.length > 1)
    throw new Error(`The JSON has several matrices (${matrices.map(([key]) => unmarked(key)).join(', ')}). Keep one.`);

  const parts = Object.values(fields);
  if (!parts.some(isObject)) return recordsGrid([fields]);
  if (!parts.every(isObject)) throw new Error('The JSON has no list of rows, such as [[0.1, 0.9]].');
  return { ...recordsGrid(parts, Object.keys(fields)), eitherWay: true };
}

export function jsonGrid(text: string): Grid {
  const marked = text.replace(/"(?=\d+"\s*:)/g, `"${KEY_MARK}`).trimEnd();
  const isOneALine = /^\s*[[{].*[\]}]\s*\n\s*[[{]/.test(marked);
  return findGrid(parseJson(isOneALine ? `[${marked.replace(/(?<=[\]}])[ \r]*\n/g, ',\n')}]` : marked));
}
