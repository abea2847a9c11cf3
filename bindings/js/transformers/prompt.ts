// What a search starts from: the decoder's first tokens, and the model's other inputs.
import { BeamkitError } from '../index.js';
import {
  idTensor,
  invalidOption,
  type Model,
  type ModelInputs,
  type Tensor,
  type Tensors,
  unsupported,
} from './library.js';
import type { Job } from './run.js';
import { thoughtClosing } from './text.js';

const TEXT_INPUTS = ['input_ids', 'attention_mask', 'position_ids', 'past_key_values'];

export class Prompt {
  /** Each input's tokens, with and without the padding, which the rules must not see. */
  readonly rows: bigint[][];
  readonly unpadded: number[][];
  /** How many tokens at the start are context that the output leaves out. */
  hidden = 0;

  /** `masks` has a decoder-only model's attention mask, which also covers tokens that are only in a given cache. */
  constructor(
    readonly inputs: ModelInputs,
    readonly ids: Tensor,
    readonly masks?: bigint[][],
  ) {
    this.rows = ids.tolist();
    this.unpadded = this.rows.map((row, item) => {
      const mask = masks?.[item].slice(-row.length);
      return row.filter((_, i) => !mask || mask[i]).map(Number);
    });
  }

  /** The decoder's positions that the prompt takes up. */
  get positions(): number {
    return (this.masks ?? this.rows)[0].length;
  }

  /** Each input's tokens as the output has them. */
  get shown(): bigint[][] {
    return this.rows.map((row) => row.slice(this.hidden));
  }

  /** The generated part of one of the core's sequences. */
  generated(sequence: number[], item: number): number[] {
    return sequence.slice(this.unpadded[item].length);
  }

  /** One of the core's sequences as transformers gives it to callbacks. */
  padded(sequence: number[], item: number): bigint[] {
    return this.rows[item].concat(this.generated(sequence, item).map(BigInt));
  }
}

/** The number of positions that a model's decoder has. */
export function positionCount({ config }: Model): number {
  const nested = (config.text_config ?? config.decoder) as Record<string, unknown> | undefined;
  const { max_target_positions, max_position_embeddings, n_positions } = nested ?? config;
  // T5 states n_positions, but its positions are relative and have no end.
  const stated = config.is_encoder_decoder && !nested ? undefined : n_positions;
  return (max_target_positions ?? max_position_embeddings ?? stated ?? Infinity) as number;
}

/** How many tokens can follow a prompt of `positions` tokens. */
export function roomAfter(model: Model, positions: number): number {
  const count = positionCount(model);
  if (positions <= count) return Math.max(1, count - positions);
  throw new BeamkitError('limit', `The prompt has ${positions} tokens, above the model's limit of ${count}`);
}

/** How many positions a cache from an earlier turn holds. */
export function cachedPositions(cache: Tensors | null | undefined): number {
  const name = Object.keys(cache ?? {}).find((name) => /^past_key_values\..*value$/.test(name));
  return cache && name ? (cache[name].dims.at(-2) as number) : 0;
}

function decoderOnlyPrompt(job: Job, inputs: ModelInputs, ids: Tensor): Prompt {
  const other = Object.keys(inputs).find((name) => inputs[name] && !TEXT_INPUTS.includes(name));
  if (other) throw unsupported(`A beam search on this model takes only text, not ${other}`);
  const cached = cachedPositions(inputs.past_key_values);
  const rows = ids.tolist();
  const masks = inputs.attention_mask?.tolist() ?? rows.map((row) => Array(cached + row.length).fill(1n));
  if (masks.some((mask) => !mask.at(-1))) {
    throw unsupported("A prompt is empty or padded on the right: set tokenizer.padding_side = 'left'");
  }
  if (cached >= masks[0].length) {
    throw invalidOption(
      `past_key_values holds ${cached} tokens, so it is not the start of this prompt of ${masks[0].length}`,
    );
  }
  if (!job.config.grammar) return new Prompt(inputs, ids, masks);

  const closings = rows.map((row) => thoughtClosing(job, row));
  const longest = Math.max(...closings.map(({ length }) => length));
  const pad = BigInt([job.config.pad_token_id ?? job.config.eos_token_id].flat()[0] as number);
  const padding = (item: number) => Array<bigint>(longest - closings[item].length).fill(0n);
  const closed = rows.map((row, item) => [...padding(item).fill(pad), ...row, ...closings[item]]);
  const closedMasks = masks.map((mask, item) => [...padding(item), ...mask, ...closings[item].map(() => 1n)]);
  return new Prompt(inputs, idTensor(ids, closed), closedMasks);
}

/** Runs the encoder, if the model has one. */
export async function preparePrompt(job: Job): Promise<Prompt> {
  const { model, config, call } = job;
  const prepared = model._prepare_model_inputs({ inputs: call.inputs, model_kwargs: call });
  let inputs = prepared.model_inputs;
  // An empty cache is there to be filled.
  if (Object.keys(inputs.past_key_values ?? {}).length === 0) delete inputs.past_key_values;
  if (!model.config.is_encoder_decoder) return decoderOnlyPrompt(job, inputs, prepared.inputs_tensor);

  if (call.past_key_values) throw unsupported('A beam search takes past_key_values only for a decoder-only model');
  if (!inputs.encoder_outputs) {
    inputs = await model._prepare_encoder_decoder_kwargs_for_generation({ ...prepared, generation_config: config });
  }
  const { input_ids, model_inputs } = model._prepare_decoder_input_ids_for_generation({
    batch_size: inputs.encoder_outputs.dims[0],
    model_input_name: prepared.model_input_name,
    model_kwargs: inputs,
    decoder_start_token_id: config.decoder_start_token_id,
    bos_token_id: config.bos_token_id,
    generation_config: config,
  });
  return new Prompt(model_inputs, input_ids);
}
