// The search of one window of Whisper's audio, after its prompt and with the times of its tokens.
import { construct, invalidOption, isSet, type Tensor, type Tensors } from '../library.js';
import { preparePrompt } from '../prompt.js';
import type { Job } from '../run.js';
import type { Found } from '../search.js';
import { searchWithFallback } from './fallback.js';
import { SECONDS_A_TIMESTAMP } from './segments.js';

/** Half of the decoder's 448 positions, less the token that marks a prompt. */
const MAX_PROMPT_TOKENS = 223;

export interface Window {
  features: Tensor;
  /** The tokens that came before, and for each input those that start the transcript. */
  previous: number[];
  starts: number[][];
  /** How many of the encoder's frames words are aligned to. */
  frames: unknown;
}

interface Transcribed extends Found {
  /** When each token of the best hypothesis starts, if `return_token_timestamps` asks. */
  seconds: number[];
}

export function idsIn(value: unknown, name: string): number[] {
  const list = (value as Tensor).dims ? (value as Tensor).data : (value as ArrayLike<unknown>);
  const ids = typeof list === 'object' && 'length' in list ? Array.from(list).flat().map(Number) : [Number.NaN];
  if (ids.every((id) => Number.isInteger(id) && id >= 0)) return ids;
  throw invalidOption(`${name} must be token ids, as from tokenizer.encode(text, { add_special_tokens: false })`);
}

/** The text of `prompt_ids`. Special tokens come after the text's, and `tokenizer.encode` adds some by default. */
export function promptTokens({ config }: Job): number[] {
  return isSet(config.prompt_ids) ? idsIn(config.prompt_ids, 'prompt_ids').filter((id) => id < endToken(config)) : [];
}

export const endToken = (config: Job['config']): number => [config.eos_token_id as number].flat()[0];

/** Searches one window of 30 seconds. Undefined if it holds no speech. */
export async function transcribeWindow(
  job: Job,
  { features, previous, starts, frames }: Window,
): Promise<Transcribed | undefined> {
  const { model, config, run } = job;
  const startOfPrevious = (config.prev_sot_token_id ?? (config.no_timestamps_token_id as number) - 2) as number;
  const context = previous.length > 0 ? [startOfPrevious, ...previous.slice(-MAX_PROMPT_TOKENS)] : [];
  const rows = starts.map((start) => [...context, ...start]);
  const { input_features: _, ...rest } = job.call;
  const call = { ...rest, inputs: features, decoder_input_ids: rows.length > 1 ? rows : rows[0] };
  const prompt = await preparePrompt({ ...job, call });
  prompt.hidden = context.length;
  const found = await searchWithFallback(job, prompt);
  if (!found) return undefined;
  const [[best]] = found.results;
  run.stopped = found.interrupted || best.finishReason === 'stop';
  if (!config.return_token_timestamps) return { ...found, seconds: [] };

  const output = found.output as Tensors;
  const skipped = starts[0].length;
  // Aligning needs a token that the model has read, and it never reads the last.
  output.token_timestamps =
    best.tokens.length > 1
      ? model._extract_token_timestamps(output, config.alignment_heads, frames, SECONDS_A_TIMESTAMP, skipped)
      : construct(features, 'float32', new Float32Array(skipped + 1), [1, skipped + 1]);
  return { ...found, seconds: Array.from(output.token_timestamps.data, Number).slice(skipped) };
}
