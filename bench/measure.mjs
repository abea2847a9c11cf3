// Timing and reporting shared by the benchmarks.

export const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1];

/** Calls `work` for at least `milliseconds`, and returns the mean time of a call. */
async function timeSlice(work, milliseconds) {
  const start = performance.now();
  let calls = 0;
  let elapsed = 0;
  // Batches double so that reading the clock does not count against tiny calls.
  for (let batch = 1; elapsed < milliseconds; batch = calls) {
    for (let i = 0; i < batch; i++) {
      const result = work();
      if (result instanceof Promise) await result;
    }
    calls += batch;
    elapsed = performance.now() - start;
  }
  return elapsed / calls;
}

/**
 * Median milliseconds a call for each of `{ name: function }`. The contenders take turns, after a warm-up,
 * so that a change in the machine's speed meets all of them.
 */
export async function race(contenders, { rounds = 7, slice = 30 } = {}) {
  const entries = Object.entries(contenders).map(([name, work]) => ({ name, work, times: [] }));
  for (const { work } of entries) await timeSlice(work, 4 * slice);
  for (let round = 0; round < rounds; round++) {
    for (const { work, times } of entries) times.push(await timeSlice(work, slice));
  }
  return Object.fromEntries(entries.map(({ name, times }) => [name, median(times)]));
}

export function duration(milliseconds) {
  const digits = (value) => Number(value.toPrecision(3));
  if (milliseconds >= 1000) return `${digits(milliseconds / 1000)} s`;
  return milliseconds >= 1 ? `${digits(milliseconds)} ms` : `${digits(milliseconds * 1000)} µs`;
}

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
