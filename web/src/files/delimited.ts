// Splits CSV, TSV or space-separated text into cells.
import Papa from 'papaparse';
import { type Grid, isNumber, type Row } from './grid';

/** Of those that serve equally well, the first is taken. */
const DELIMITERS = [',', ';', '\t', '|', ' '];
/** NumPy writes its header and footer so. */
const COMMENT = /^# /;

function tidy(line: string, delimiter: string): string {
  const bare = line.replace(COMMENT, '');
  return delimiter === ' ' ? bare.trim().replace(/\s+/g, ' ') : bare;
}

/** The delimiter that leaves the most digits in numbers. Papa Parse's own guess would split at decimal commas. */
function delimiterOf(lines: string[]): string {
  const sample = lines.filter((line) => /\d|inf/i.test(line)).slice(-30);
  const digits = DELIMITERS.map((delimiter) => {
    const cells = sample.flatMap((line) =>
      Papa.parse<string[]>(tidy(line.slice(0, 2000), delimiter), { delimiter }).data.flat(),
    );
    // Spaces also free the numbers of a title, so they must do clearly better.
    return cells.filter(isNumber).join('').replace(/[\s,]/g, '').length * (delimiter === ' ' ? 0.9 : 1);
  });
  return DELIMITERS[digits.indexOf(Math.max(...digits))];
}

export function delimitedGrid(text: string): Grid {
  const lines = text.split(/\r\n?|\n/);
  const delimiter = delimiterOf(lines);
  const tidied = lines.map((line) => tidy(line, delimiter));
  const { data, errors } = Papa.parse<string[]>(tidied.join('\n'), { delimiter, newline: '\n' });

  const rows: Row[] = [];
  let line = 0;
  for (const [index, cells] of data.entries()) {
    const place = `Line ${line + 1}`;
    if (index === errors[0]?.row) throw new Error(`${place} has a quotation mark that is not closed.`);
    // Only among spaces can a sentence be mistaken for a row of names.
    const isRow =
      delimiter !== ' ' && rows.length === 0 && cells.length > 1 && cells.length === data[index + 1]?.length;
    if (cells.length > 1 || cells[0].trim()) rows.push({ place, cells, comment: COMMENT.test(lines[line]) && !isRow });
    // A quoted cell may hold line breaks.
    line += cells.join('').split('\n').length;
  }
  return { rows, stated: {} };
}
