// Runs a model on the beams of each step.
import type { Beams } from '../index.js';
import { Cache } from './cache.js';
import { construct, decoderSession, idTensor, type ModelInputs, type Tensor, type Tensors } from './library.js';
import { PerInputTensors } from './per-input.js';
import { cachedPositions, type Prompt } from './prompt.js';
import type { Job } from './run.js';

export class Decoder {
  readonly cache: Cache;
  readonly #job: Job;
  readonly #prompt: Prompt;
  readonly #perInput: PerInputTensors;
  readonly #promptMasks?: BigInt64Array[];
  #maskRoom = new BigInt64Array(0);
  #firstInputs?: ModelInputs;

  constructor(job: Job, prompt: Prompt) {
    const { model, config } = job;
    this.#job = job;
    this.#prompt = prompt;
    this.#promptMasks = prompt.masks?.map((mask) => BigInt64Array.from(mask));
    const width = Math.max(config.num_beams, config.num_return_sequences);
    this.#perInput = new PerInputTensors(model, prompt.rows.length, width);
    this.cache = new Cache(model, this.#perInput);
  }

  /** The model's outputs, whose logits end with a position for each beam's newest token and for each of the draft. */
  async forward(beams: Beams): Promise<Tensors> {
    const { model } = this.#job;
    const draft = [...beams.draft];
    const positions = this.#prompt.positions + beams.step + draft.length;
    if (this.#firstInputs) await this.cache.follow(beams, this.#prompt.positions + beams.step - 1);
    const inputs = this.#firstInputs
      ? this.#laterInputs(beams, draft, positions)
      : this.#promptInputs(beams, positions);
    this.#firstInputs ??= inputs;
    if (decoderSession(model).inputNames.includes('num_logits_to_keep')) {
      inputs.num_logits_to_keep = construct(this.#prompt.ids, 'int64', [BigInt(1 + draft.length)], []);
    }
    const outputs = await model.forward(inputs);
    this.cache.take(outputs, beams, positions);
    return outputs;
  }

  dispose(): void {
    this.cache.dispose();
    this.#perInput.dispose();
  }

  #promptInputs(beams: Beams, positions: number): ModelInputs {
    const { model, config } = this.#job;
    const { inputs, ids, rows } = this.#prompt;
    if (model.config.is_encoder_decoder) return model.prepare_inputs_for_generation(rows, { ...inputs }, config);
    const text: Tensors = { input_ids: ids, attention_mask: this.#mask(beams, positions) };
    const prepared = model.prepare_inputs_for_generation(rows, { ...inputs, ...text }, config);
    // Not every model leaves out the tokens that a given cache holds.
    const fresh = positions - cachedPositions(inputs.past_key_values);
    prepared.input_ids = idTensor(
      ids,
      rows.map((row) => row.slice(-fresh)),
    );
    // Qwen's vision models set their image to null here, and then take that for an image.
    return Object.fromEntries(Object.entries(prepared).filter(([, value]) => value !== null)) as ModelInputs;
  }

  #laterInputs(beams: Beams, draft: number[], positions: number): ModelInputs {
    const { model } = this.#job;
    const first = this.#firstInputs as ModelInputs;
    const ids = idTensor(
      this.#prompt.ids,
      Array.from(beams.tokens, (token) => [token, ...draft]),
    );
    const inputs = { ...first, past_key_values: this.cache.tensors } as ModelInputs;
    if (model.config.is_encoder_decoder) {
      inputs.decoder_input_ids = ids;
      for (const name of ['encoder_outputs', 'attention_mask']) {
        if (first[name]) inputs[name] = this.#perInput.rowsFor(name, first[name], beams.items);
      }
      if (decoderSession(model).inputNames.includes('attention_mask')) {
        inputs.decoder_attention_mask = this.#mask(beams, positions);
      }
    } else {
      inputs.input_ids = ids;
      inputs.attention_mask = this.#mask(beams, positions);
      if (first.position_ids) inputs.position_ids = this.#positionIds(first, beams, positions, ids.dims[1]);
    }
    return inputs;
  }

  #mask({ count, items }: Beams, positions: number): Tensor {
    if (this.#maskRoom.length < count * positions) this.#maskRoom = new BigInt64Array(2 * count * positions);
    const data = this.#maskRoom.subarray(0, count * positions).fill(1n);
    if (this.#promptMasks)
      for (const [row, item] of items.entries()) data.set(this.#promptMasks[item], row * positions);
    return construct(this.#prompt.ids, 'int64', data, [count, positions]);
  }

  /** Counts on from the prompt's position ids, which some models have once for each axis of a video: [3, rows, ids]. */
  #positionIds(first: ModelInputs, { count, items }: Beams, positions: number, length: number): Tensor {
    const { data, dims } = first.position_ids;
    const promptLength = dims[dims.length - 1];
    const passed = positions - length - first.attention_mask.dims[1];
    const axes = dims.slice(0, -2);
    const ids = BigInt64Array.from({ length: (axes[0] ?? 1) * count * length }, (_, i) => {
      const last = data[(items[Math.floor(i / length) % count] + 1) * promptLength - 1];
      return BigInt(Number(last) + 1 + passed + (i % length));
    });
    return construct(first.position_ids, 'int64', ids, [...axes, count, length]);
  }
}
