// Runs a model on the beams of each step, and keeps its cache and other state in the beams' order.
import type { Beams } from '../index.js';
import { GpuGather } from './gpu-gather.js';
import {
  type Call,
  type GenerationConfig,
  isOnGpu,
  type Model,
  type ModelInputs,
  type Tensor,
  type Tensors,
  unsupported,
} from './library.js';
import { PerInputTensors } from './per-input.js';
import { planReordering } from './reorder.js';
import { gathered } from './rows.js';

export class Decoder {
  /** The tokens that the decoder starts from, [inputs, positions], with their padding. */
  readonly promptIds: Tensor;
  readonly #model: Model;
  readonly #config: GenerationConfig;
  readonly #perInput: PerInputTensors;
  /** For each output that is to go into the cache at every step, its name there. */
  #cacheNames?: Map<string, string>;
  #inputs: ModelInputs;
  #outputs: Tensors = {};
  #beams?: Beams;

  /** Runs the encoder, if the model has one. */
  static async start(model: Model, config: GenerationConfig, call: Call): Promise<Decoder> {
    const prepared = model._prepare_model_inputs({ inputs: call.inputs, model_kwargs: call });
    const { inputs_tensor, model_input_name } = prepared;
    let inputs = prepared.model_inputs;
    if (!model.config.is_encoder_decoder) return new Decoder(model, config, inputs, inputs_tensor);
    if (!inputs.encoder_outputs) {
      inputs = await model._prepare_encoder_decoder_kwargs_for_generation({ ...prepared, generation_config: config });
    }
    const { input_ids, model_inputs } = model._prepare_decoder_input_ids_for_generation({
      batch_size: inputs.encoder_outputs.dims[0],
      model_input_name,
      model_kwargs: inputs,
      decoder_start_token_id: config.decoder_start_token_id,
      bos_token_id: config.bos_token_id,
      generation_config: config,
    });
    return new Decoder(model, config, model_inputs, input_ids);
  }

  private constructor(model: Model, config: GenerationConfig, inputs: ModelInputs, promptIds: Tensor) {
    this.#model = model;
    this.#config = config;
    this.#inputs = inputs;
    this.promptIds = promptIds;
    this.#perInput = new PerInputTensors(
      model,
      promptIds.dims[0],
      Math.max(config.num_beams, config.num_return_sequences),
    );
  }

  /** Each input's prompt without its padding, which the rules must not see. */
  prompts(): bigint[][] {
    const masks = this.#model.config.is_encoder_decoder ? undefined : this.#inputs.attention_mask?.tolist();
    if (masks?.some((mask) => !mask.at(-1))) {
      throw unsupported("A prompt is empty or padded on the right: set tokenizer.padding_side = 'left'");
    }
    return this.promptIds.tolist().map((ids, item) => ids.filter((_, i) => !masks || masks[item][i]));
  }

  async forward(beams: Beams): Promise<Tensors> {
    const ids = this.#beams ? Array.from(beams.tokens, (token) => [BigInt(token)]) : this.promptIds.tolist();
    if (this.#beams) {
      this.#adoptOutputs(ids);
      await this.#reorder(this.#beams, beams);
    }
    this.#beams = beams;
    this.#inputs = this.#model.prepare_inputs_for_generation(ids, this.#inputs, this.#config);
    this.#outputs = await this.#model.forward(this.#inputs);
    return this.#outputs;
  }

  dispose(): void {
    [...Object.values(this.#outputs), ...Object.values(this.#cache)].forEach(release);
    this.#perInput.dispose();
  }

  get #cache(): Tensors {
    return this.#inputs.past_key_values ?? {};
  }

  // Transformers.js works out the cache's names anew from every step's outputs, so it is shown only the first.
  #adoptOutputs(generated: bigint[][]): void {
    const outputs = this.#outputs;
    // It would also extend a mask that few decoders take.
    if (!this.#model.sessions.decoder_model_merged?.inputNames.includes('attention_mask')) {
      delete this.#inputs.decoder_attention_mask;
    }
    this.#inputs = this.#model._update_model_kwargs_for_generation({
      generated_input_ids: generated,
      outputs: this.#cacheNames ? {} : outputs,
      model_inputs: this.#inputs,
      is_encoder_decoder: this.#model.config.is_encoder_decoder,
    });
    const cache = this.#cache;
    if (!this.#cacheNames) {
      this.#cacheNames = new Map();
      for (const output in outputs) {
        const name = Object.keys(cache).find((name) => cache[name] === outputs[output]);
        if (!name) release(outputs[output]);
        else if (!isEncoders(name)) this.#cacheNames.set(output, name);
      }
      return;
    }
    for (const output in outputs) {
      const name = this.#cacheNames.get(output);
      release(name ? cache[name] : outputs[output]);
      if (name) cache[name] = outputs[output];
    }
  }

  async #reorder(previous: Beams, next: Beams): Promise<void> {
    const sameItems = next.count === previous.count && next.items.every((item, row) => item === previous.items[row]);
    if (sameItems && next.parents.every((parent, row) => parent === row)) return;
    const forNextItems = (name: string, tensor: Tensor) => this.#perInput.rowsFor(name, tensor, next.items);

    const inputs = this.#inputs;
    if (!sameItems) {
      if (inputs.encoder_outputs) inputs.encoder_outputs = forNextItems('encoder_outputs', inputs.encoder_outputs);
      for (const name of ['attention_mask', 'decoder_attention_mask']) {
        if (inputs[name]) inputs[name] = gathered(inputs[name], previous.count, next.parents);
      }
    }

    const cache = this.#cache;
    const forNextBeams = planReordering(previous, next, this.promptIds.dims[1] + previous.step);
    const gpuGroups = new Map<string, string[]>();
    for (const [name, tensor] of Object.entries(cache)) {
      if (isEncoders(name) && sameItems) continue;
      if (tensor.ort_tensor.dims[0] % previous.count !== 0)
        throw unsupported(`The cache ${name} does not have a row for each beam`);
      if (isOnGpu(tensor)) {
        const kind = `${tensor.type} ${tensor.dims[0]}`;
        gpuGroups.set(kind, [...(gpuGroups.get(kind) ?? []), name]);
      } else {
        cache[name] = isEncoders(name) ? forNextItems(name, tensor) : forNextBeams(name, tensor);
      }
    }
    for (const names of gpuGroups.values()) {
      const before = names.map((name) => cache[name]);
      const after = await GpuGather.of(this.#model).gather(before, previous.count, next.parents);
      for (const [i, name] of names.entries()) cache[name] = after[i];
      before.forEach(release);
    }
  }
}

/** Tensors in main memory are left to the garbage collector. A released tensor is no longer on the GPU. */
function release(tensor: Tensor): void {
  if (isOnGpu(tensor)) tensor.dispose();
}

/** The keys and values of the encoder's output, which only the first step computes. */
function isEncoders(cacheName: string): boolean {
  return cacheName.includes('encoder');
}
