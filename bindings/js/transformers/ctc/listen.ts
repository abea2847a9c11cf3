// From a speech pipeline's input to its model's logits, and the time of each frame.
import type { TensorLike } from '../../index.js';
import { type Call, construct, invalidOption, type Pipeline, type TensorData, viewOf } from '../library.js';
import { positionsOf } from '../rows.js';

export interface Heard {
  /** The frames of all chunks, without those of their overlaps. */
  scores: TensorLike;
  /** The second at which each frame starts, and then that at which the last ends. */
  times: number[];
}

/** The samples of a URL or an array. Only the pipeline's own call can load them, so it runs with a deaf model. */
export async function samplesOf(pipe: Pipeline, call: Pipeline['_call'], audio: unknown): Promise<Float32Array> {
  let loaded: unknown;
  const keep = (samples: unknown) => {
    loaded = samples;
  };
  const deaf = viewOf(pipe, {
    processor: Object.assign(keep, { feature_extractor: pipe.processor.feature_extractor }),
    model: Object.assign(() => ({ logits: [[]] }), { config: pipe.model.config }),
    tokenizer: { decode: () => '' },
  });
  await call.call(deaf, audio);
  return loaded as Float32Array;
}

/** In samples: how much of the audio each chunk is there for, and how much it hears on either side of that. */
function chunking({ chunk_length_s: length, stride_length_s }: Call, rate: number): [step: number, stride: number] {
  if (!length) return [Infinity, 0];
  const stride = stride_length_s ?? (length as number) / 6;
  if (typeof length !== 'number' || typeof stride !== 'number' || !(stride >= 0 && length - 2 * stride >= 0.1)) {
    throw invalidOption('chunk_length_s must be a number of seconds, at least 0.1 more than twice stride_length_s');
  }
  return [Math.round((length - 2 * stride) * rate), Math.round(stride * rate)];
}

function concatenated(parts: TensorLike[], frames: number): TensorLike {
  const [{ type, dims, data: first }] = parts;
  const data = construct(first as TensorData, frames * dims[1]);
  let offset = 0;
  for (const part of parts) {
    data.set(part.data as TensorData, offset);
    offset += part.data.length;
  }
  return { type, data, dims: [frames, dims[1]] };
}

export async function listen(pipe: Pipeline, samples: Float32Array, options: Call): Promise<Heard> {
  const rate = pipe.processor.feature_extractor.config.sampling_rate;
  const { conv_stride, add_adapter } = pipe.model.config;
  const statedFrame = add_adapter ? undefined : (conv_stride as number[] | undefined)?.reduce((a, b) => a * b);
  const [step, stride] = chunking(options, rate);
  const parts: TensorLike[] = [];
  const times: number[] = [];
  let end = 0;
  for (let start = 0, isLast = false; !isLast; start += step) {
    (options.signal as AbortSignal | undefined)?.throwIfAborted();
    const from = Math.max(0, start - stride);
    // A last chunk that is too short for a frame would fail in the model.
    isLast = start + step + Math.max(stride, rate / 10) >= samples.length;
    const chunk = isLast && from === 0 ? samples : samples.subarray(from, isLast ? undefined : start + step + stride);
    const { logits } = await pipe.model(await pipe.processor(chunk));
    const frame = statedFrame ?? chunk.length / logits.dims[1];
    const first = Math.round((start - from) / frame);
    const last = Math.min(isLast ? Infinity : Math.round((start + step - from) / frame), logits.dims[1]);
    parts.push(positionsOf(logits, first, last - first));
    for (let i = first; i < last; i++) times.push((from + i * frame) / rate);
    end = (from + last * frame) / rate;
  }
  return { scores: concatenated(parts, times.length), times: [...times, end] };
}
