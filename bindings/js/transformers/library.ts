// What the adapter uses of Transformers.js 4.3. It imports none of it: the library's CommonJS, ESM and
// CDN builds have different classes, so those are taken from the objects at hand.
import { BeamkitError } from '../index.js';

export interface TensorData extends ArrayBufferView, ArrayLike<number | bigint> {
  subarray(start: number, end: number): this;
  slice(start: number, end: number): this;
  set(values: this, offset: number): void;
  copyWithin(target: number, start: number, end: number): this;
}

export interface Tensor {
  readonly type: string;
  readonly data: TensorData;
  readonly dims: number[];
  readonly location: string;
  /** The same without the Proxy around a Tensor, which makes every access slow. */
  readonly ort_tensor: Pick<Tensor, 'data' | 'dims' | 'location'>;
  tolist(): bigint[][];
  to(type: string): Tensor;
  dispose(): void;
}

export type Tensors = Record<string, Tensor>;
export type ModelInputs = Tensors & { past_key_values?: Tensors };
export type LogitsProcessor = (sequences: bigint[][], scores: Tensor) => Tensor;

export interface Streamer {
  put(tokens: bigint[][]): void;
  end(): void;
}

export interface GenerationConfig {
  [name: string]: unknown;
  num_beams: number;
  num_return_sequences: number;
}

/** The argument of `generate`: the model's inputs and settings, side by side. */
export interface Call {
  [name: string]: unknown;
  generation_config?: Record<string, unknown> | null;
  logits_processor?: Iterable<LogitsProcessor> | null;
  stopping_criteria?: object | null;
  streamer?: Streamer | null;
}

export interface Session {
  readonly inputNames: readonly string[];
  readonly inputMetadata: readonly { name: string; shape?: readonly (string | number)[] }[];
  run(feeds: Record<string, object>): Promise<Record<string, object>>;
  release(): Promise<void>;
}

export interface Model {
  readonly can_generate: boolean;
  readonly config: { [name: string]: unknown; model_type: string; is_encoder_decoder: boolean };
  readonly generation_config: Record<string, unknown> | null;
  readonly sessions: Record<string, Session>;
  generate(call: Call): Promise<unknown>;
  forward(inputs: ModelInputs): Promise<Tensors>;
  prepare_inputs_for_generation(sequences: bigint[][], inputs: ModelInputs, config: object): ModelInputs;
  _prepare_generation_config(config: unknown, call: Call): GenerationConfig;
  _prepare_model_inputs(args: object): { inputs_tensor: Tensor; model_inputs: ModelInputs; model_input_name: string };
  _prepare_encoder_decoder_kwargs_for_generation(args: object): Promise<ModelInputs>;
  _prepare_decoder_input_ids_for_generation(args: object): { input_ids: Tensor; model_inputs: ModelInputs };
  _get_logits_processor(config: object, promptLength: number): Iterable<LogitsProcessor>;
  _update_model_kwargs_for_generation(args: object): ModelInputs;
  _encode_input(session: string, inputs: object, output: string): Promise<unknown>;
}

export interface Pipeline {
  (input: unknown, options: object): Promise<unknown>;
  readonly task: string;
  readonly model: Model;
  readonly tokenizer: { decode(tokens: number[], options: object): string };
}

/** `new` of the class that made `like`. */
export function construct<T extends object>(like: T, ...args: unknown[]): T {
  return Reflect.construct(like.constructor, args);
}

export const isOnGpu = (tensor: Tensor): boolean => tensor.ort_tensor.location === 'gpu-buffer';

export const unsupported = (message: string): BeamkitError => new BeamkitError('unsupported', message);
