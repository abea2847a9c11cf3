// Timing, for the demo and the benchmarks.

/** @param {number[]} values */
export const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1];

/**
 * Calls `work` for at least `milliseconds`, and returns the mean time of a call.
 * @param {() => unknown} work @param {number} milliseconds
 */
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
 * @param {Record<string, () => unknown>} contenders
 * @returns {Promise<Record<string, number>>}
 */
export async function race(contenders, { rounds = 7, slice = 30 } = {}) {
  const entries = Object.entries(contenders).map(([name, work]) => ({ name, work, times: [] }));
  for (const { work } of entries) await timeSlice(work, 4 * slice);
  for (let round = 0; round < rounds; round++) {
    for (const { work, times } of entries) times.push(await timeSlice(work, slice));
  }
  return Object.fromEntries(entries.map(({ name, times }) => [name, median(times)]));
}

/** @param {number} milliseconds */
export function duration(milliseconds) {
  const digits = (value) => Number(value.toPrecision(3));
  if (milliseconds >= 1000) return `${digits(milliseconds / 1000)} s`;
  return milliseconds >= 1 ? `${digits(milliseconds)} ms` : `${digits(milliseconds * 1000)} µs`;
}
