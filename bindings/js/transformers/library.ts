// What the adapter uses of Transformers.js 4. It imports none of it: the library's CommonJS, ESM and
// CDN builds have different classes, so those are taken from the objects at hand.
import { BeamkitError } from '../index.js';

export interface TensorData extends ArrayBufferView, ArrayLike<number | bigint> {
  readonly BYTES_PER_ELEMENT: number;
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
  readonly ort_tensor: Pick<Tensor, 'type' | 'data' | 'dims' | 'location'>;
  tolist(): bigint[][];
  slice(...ranges: (null | [start: number, end: number | null])[]): Tensor;
  dispose(): void;
}

export type Tensors = Record<string, Tensor>;
export type ModelInputs = Tensors & { past_key_values?: Tensors };
export type LogitsProcessor = (sequences: bigint[][], scores: Tensor) => Tensor;
export type StoppingCriterion = (sequences: bigint[][]) => boolean[];

export interface Streamer {
  put(tokens: bigint[][]): void;
  end(): void;
}

export interface GenerationConfig {
  [name: string]: unknown;
  num_beams: number;
  num_return_sequences: number;
  signal?: AbortSignal;
}

/** The argument of `generate`: the model's inputs and settings, side by side. */
export interface Call {
  [name: string]: unknown;
  generation_config?: Record<string, unknown> | null;
  logits_processor?: Iterable<LogitsProcessor> | null;
  stopping_criteria?: StoppingCriterion | StoppingCriterion[] | null;
  streamer?: Streamer | null;
  past_key_values?: Tensors | null;
}

export interface Session {
  readonly inputNames: readonly string[];
  readonly inputMetadata: readonly { name: string; shape?: readonly (string | number)[] }[];
  run(feeds: Record<string, object>): Promise<Record<string, object>>;
  release(): Promise<void>;
}

export interface Model {
  (inputs: Tensors): Promise<Tensors>;
  readonly can_generate: boolean;
  readonly config: { [name: string]: unknown; model_type: string; is_encoder_decoder: boolean };
  readonly generation_config: Record<string, unknown> | null;
  readonly sessions: Record<string, Session>;
  readonly forward_params: string[];
  generate(call: Call): Promise<unknown>;
  forward(inputs: ModelInputs): Promise<Tensors>;
  prepare_inputs_for_generation(sequences: bigint[][], inputs: ModelInputs, config: object): ModelInputs;
  _prepare_generation_config(config: unknown, call: Call): GenerationConfig;
  _prepare_model_inputs(args: object): { inputs_tensor: Tensor; model_inputs: ModelInputs; model_input_name: string };
  _prepare_encoder_decoder_kwargs_for_generation(args: object): Promise<ModelInputs>;
  _prepare_decoder_input_ids_for_generation(args: object): { input_ids: Tensor; model_inputs: ModelInputs };
  _update_model_kwargs_for_generation(args: object): { past_key_values: Tensors };
  _encode_input(session: string, inputs: object, output: string): Promise<unknown>;
  /** Whisper's. */
  _retrieve_init_tokens(config: object): number[];
  _extract_token_timestamps(output: object, heads: unknown, frames: unknown, unit: number, skipped: number): Tensor;
}

export interface Tokenizer {
  readonly _tokenizerJSON: object;
  readonly _tokenizerConfig: Record<string, unknown>;
  readonly pad_token_id: number;
  readonly all_special_ids: number[];
  get_vocab(): Map<string, number>;
  encode(text: string, options: object): number[];
  decode(tokens: (number | bigint)[], options: object): string;
}

export interface Pipeline {
  readonly task: string;
  readonly model: Model;
  readonly tokenizer: Tokenizer;
  readonly processor: {
    (audio: Float32Array): Promise<Tensors>;
    feature_extractor: { config: { sampling_rate: number } };
  };
  _call(input: unknown, options?: Call): Promise<unknown>;
  dispose(): Promise<void>;
}

/** `new` of the class that made `like`. */
export function construct<T extends object>(like: T, ...args: unknown[]): T {
  return Reflect.construct(like.constructor, args);
}

/** Rows of equal length as a tensor of ids. */
export function idTensor(like: Tensor, rows: (number | bigint)[][]): Tensor {
  return construct(like, 'int64', BigInt64Array.from(rows.flat(), BigInt), [rows.length, rows[0].length]);
}

/** An object that is `original` but for `changes`, so that overlapping calls can each have their own. */
export const viewOf = <T extends object>(original: T, changes: object): T =>
  Object.assign(Object.create(original), changes);

export const decoderSession = ({ sessions }: Model): Session => sessions.decoder_model_merged ?? sessions.model;

export const isWhisper = (model: Model): boolean => ['whisper', 'lite-whisper'].includes(model.config.model_type);

export const isOnGpu = (tensor: Tensor): boolean => tensor.ort_tensor.location === 'gpu-buffer';

/** Tensors in main memory are left to the garbage collector. A released tensor is no longer on the GPU. */
export function release(tensor: Tensor): void {
  if (isOnGpu(tensor)) tensor.dispose();
}

/** Configs spell "off" in several ways. */
export const isSet = (value: unknown): boolean =>
  value != null && value !== false && !(Array.isArray(value) && value.length === 0);

export const unsupported = (message: string): BeamkitError => new BeamkitError('unsupported', message);
export const invalidOption = (message: string): BeamkitError => new BeamkitError('invalid-option', message);
