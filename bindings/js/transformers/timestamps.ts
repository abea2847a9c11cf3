// Whisper's timestamp rules. The processor of Transformers.js is replaced because it lets time run
// backwards and ignores `max_initial_timestamp_index`, unlike Python's, and takes a softmax of every row.
import type { GenerationConfig, LogitsProcessor } from './library.js';

/** Whether the timestamps together are more likely than the best other token. */
function favoursTimestamp(row: Float32Array, firstTimestamp: number): boolean {
  let peak = -Infinity;
  for (let token = firstTimestamp; token < row.length; token++) peak = Math.max(peak, row[token]);
  if (peak === -Infinity) return false;
  let sum = 0;
  for (let token = firstTimestamp; token < row.length; token++) sum += Math.exp(row[token] - peak);
  const together = peak + Math.log(sum);
  for (let token = 0; token < firstTimestamp; token++) if (row[token] >= together) return false;
  return true;
}

export function timestampProcessor(config: GenerationConfig, promptLength: number): LogitsProcessor {
  const noTimestamps = config.no_timestamps_token_id as number;
  const firstTimestamp = noTimestamps + 1;
  const [eos] = [config.eos_token_id as number | number[]].flat();
  const latestStart = firstTimestamp + ((config.max_initial_timestamp_index as number | null) ?? Infinity);

  function apply(row: Float32Array, generated: bigint[]): void {
    const ban = (start: number, end = row.length) => row.fill(-Infinity, start, end);
    const latest = generated.findLastIndex((token) => token >= firstTimestamp);
    ban(noTimestamps, firstTimestamp);
    if (generated.length === 0) {
      ban(0, firstTimestamp);
      ban(latestStart + 1);
    } else if (latest === generated.length - 1) {
      // Text follows a segment's start. The next start, which may be the same time, follows its end.
      if (latest === 0 || generated[latest - 1] >= firstTimestamp) {
        ban(firstTimestamp);
      } else {
        ban(0, eos);
        ban(firstTimestamp, Number(generated[latest]));
      }
    } else if (latest >= 0) {
      ban(firstTimestamp, Number(generated[latest]) + 1);
    }
    if (favoursTimestamp(row, firstTimestamp)) ban(0, firstTimestamp);
  }

  return (sequences, scores) => {
    const [, vocabulary] = scores.dims;
    const data = scores.data as unknown as Float32Array;
    for (const [row, sequence] of sequences.entries()) {
      apply(data.subarray(row * vocabulary, (row + 1) * vocabulary), sequence.slice(promptLength));
    }
    return scores;
  };
}
