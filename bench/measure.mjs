// Timing and reporting shared by the benchmarks.

export { duration, median, race } from '../web/src/speed/timing.mjs';

export const ratio = (value) => `${value.toFixed(value < 10 ? 2 : 0)}×`;
export const mebibytes = (bytes) => `${(bytes / 2 ** 20).toFixed(1)} MiB`;

/** Prints objects with the same keys as a Markdown table. */
export function printTable(title, rows) {
  const line = (cells) => console.log(`| ${cells.join(' | ')} |`);
  const columns = Object.keys(rows[0]);
  console.log(`\n### ${title}\n`);
  line(columns);
  line(columns.map(() => '---'));
  for (const row of rows) line(columns.map((column) => row[column]));
}
