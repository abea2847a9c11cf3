// What a row or a column looks like. These are reasons to ask; `arrange` acts only on what has no other reading.
import { isBlank, isFraction, isNumber, isText, isWhole, numberIn } from './grid';

const STEP_NAME =
  /^(#|id|idx|index|level_\d|unnamed: \d+|(time[ _]?)?step|frame|time(stamp)?|sec(ond)?s?|ms|date|row|position)([ _(].*)?$/i;
const ROUNDING = 0.01;

const isOne = (total: number) => Math.abs(total - 1) < ROUNDING;

export const isMostlyText = (cells: string[]) => cells.filter(isText).length > cells.filter(isNumber).length;

/** 0, 1, 2 and so on, from any start. */
export const counts = (cells: string[]) =>
  cells.every((cell, i) => isWhole(cell) && Number(cell) === Number(cells[0]) + i) &&
  (cells.length > 1 || cells[0] === '0');

/** Whether the first row is a header, or undefined if it can be read either way. */
export function isHeader(cells: string[], below: string[][]): boolean | undefined {
  if (isMostlyText(cells)) return true;
  if (below.length === 0 || cells.some(isFraction) || !cells.some(isNumber)) return false;
  const numbers = cells.filter(isNumber);
  const corner = isBlank(cells[0]) || (isText(cells[0]) && isNumber(below[0][0]));
  if (corner && counts(cells.slice(1))) return true;
  const ids = new Set(numbers).size === numbers.length && numbers.length > 2 && below[0].some(isFraction);
  return corner || ids || cells.slice(1).some(isText) || (counts(numbers) && !cells.some(isBlank)) ? undefined : false;
}

/** Makes a function that says why a column may be something other than a token's scores, if it may. */
export function columnDoubter(rows: string[][], first: number) {
  const totals = rows.map((cells) => cells.reduce((sum, cell) => sum + (numberIn(cell) || 0), 0));
  const normalised = totals.every(isOne);
  const hasFractions = rows.some((cells) => cells.some(isFraction));

  return (column: number, name?: string): string | undefined => {
    const cells = rows.map((row) => row[column]);
    if (!cells.some(isNumber)) return name && cells.some(isText) ? 'holds text' : undefined;
    if (name === '' && hasFractions && cells.every(isWhole)) return 'has no name, and holds only whole numbers';
    if (normalised) return undefined;
    if (STEP_NAME.test(name?.trim() ?? '')) return 'is named like an index or a time';
    const values = cells.map(numberIn);
    if (rows.length > 1 && totals.every((total, i) => isOne(total - values[i])))
      return 'is not needed for the rows to add up to 1';

    // An index is usually first. Elsewhere, it takes more rows to tell one from chance.
    const enough = column === first ? 2 : 4;
    const gaps = values.slice(1).map((value, i) => value - values[i]);
    const even = gaps.every((gap) => Math.abs(gap - gaps[0]) < gaps[0] / 20);
    if (gaps.every((gap) => gap > 0) && gaps.length >= (even ? enough : 2 * enough)) return 'rises from row to row';
    const numbering = counts(cells) || values.some((value) => value > 1);
    if (hasFractions && rows.length >= enough && cells.every(isWhole) && numbering) return 'holds only whole numbers';
  };
}

/** Whether each column adds up to 1, although the rows do not. */
export function looksTransposed(data: Float32Array, [height, width]: [number, number]): boolean {
  const [rows, columns] = [new Float64Array(height), new Float64Array(width)];
  for (const [index, value] of data.entries()) {
    rows[Math.floor(index / width)] += value;
    columns[index % width] += value;
  }
  return height > 1 && width > 1 && columns.every(isOne) && !rows.every(isOne);
}
