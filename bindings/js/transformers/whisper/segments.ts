// Whisper hears a window of 30 seconds, and writes segments of text between pairs of timestamp tokens.
import { construct, type Tensor } from '../library.js';

/** A window's length, in steps of the timestamp tokens. */
export const TIMESTAMPS = 1500;
export const SECONDS_A_TIMESTAMP = 0.02;
export const FRAMES_A_TIMESTAMP = 2;

/**
 * Where the last finished segment ends, if another starts after it that is not finished: the number of tokens up to
 * there, and the time in timestamp steps.
 */
export function endOfSegments(tokens: number[], firstTimestamp: number): { tokens: number; time: number } | undefined {
  const isTime = (i: number) => tokens[i] >= firstTimestamp;
  if (isTime(tokens.length - 1) && !isTime(tokens.length - 2)) return undefined;
  const nextStart = tokens.findLastIndex((_, i) => isTime(i) && isTime(i - 1));
  return nextStart < 0 ? undefined : { tokens: nextStart, time: tokens[nextStart - 1] - firstTimestamp };
}

/** The window of [1, bands, frames] features that starts at a frame, filled up with zeros. */
export function featuresFrom(features: Tensor, start: number): Tensor {
  const [, bands, frames] = features.dims;
  const length = TIMESTAMPS * FRAMES_A_TIMESTAMP;
  if (start === 0 && frames === length) return features;
  const { data } = features;
  const window = construct(data, bands * length);
  for (let band = 0; band < bands; band++) {
    window.set(data.subarray(band * frames + start, band * frames + Math.min(start + length, frames)), band * length);
  }
  return construct(features, features.type, window, [1, bands, length]);
}
