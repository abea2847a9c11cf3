import { CtcDecoder, memoryUsage } from 'beamkit';
import { duration, mebibytes, median, printTable, ratio } from '../measure.mjs';

const FRAMES_A_SECOND = 50;
const HOURS = 5;

/** The samples' first minute, in chunks of a second. */
function minuteOf(samples, vocabSize) {
  const data = Float32Array.from(samples.flatMap(({ scores }) => Array.from(scores.data)));
  const size = FRAMES_A_SECOND * vocabSize;
  return Array.from({ length: 60 }, (_, second) => data.subarray(second * size, (second + 1) * size));
}

/** Streams the same minute 60 times, so that every minute is equal work. */
function streamAnHour(decoder, minute) {
  const stream = decoder.stream();
  let heap = 0;
  const times = Array.from({ length: 60 }, () => {
    const start = performance.now();
    for (const chunk of minute) stream.push(chunk);
    const elapsed = performance.now() - start;
    heap = Math.max(heap, memoryUsage().used);
    return elapsed;
  });
  stream.finish();
  stream.dispose();
  return { first: times[0], last: times.at(-1), heap };
}

export function measureStream(title, { options, samples, languageModel }) {
  const decoder = new CtcDecoder({ ...options, languageModel });
  const minute = minuteOf(samples, options.labels.length);
  const before = memoryUsage().used;
  const hours = Array.from({ length: HOURS }, () => streamAnHour(decoder, minute));
  const [first, last, heap] = ['first', 'last', 'heap'].map((key) => median(hours.map((hour) => hour[key])));
  decoder.dispose();
  printTable(title, [
    {
      'First minute': duration(first),
      'Last minute': duration(last),
      'Last against first': ratio(last / first),
      'Heap in use before': mebibytes(before),
      'At its peak': mebibytes(heap),
      'Reserved, with loading': mebibytes(memoryUsage().reserved),
    },
  ]);
}
