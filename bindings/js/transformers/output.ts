// Shapes a search's results as `generate` returns them.
import type { Generation } from '../index.js';
import { construct, type GenerationConfig, type Tensor, type Tensors } from './library.js';
import { gathered } from './rows.js';

const ATTENTIONS = ['cross_attentions', 'decoder_attentions'];

export class Output {
  readonly #config: GenerationConfig;
  readonly #promptIds: Tensor;
  readonly #scores: Tensor[] = [];
  /** For each kind, [step][layer] tensors with a row for each beam of that step. */
  readonly #attentions = new Map<string, Tensor[][]>();

  constructor(config: GenerationConfig, promptIds: Tensor) {
    this.#config = config;
    this.#promptIds = promptIds;
  }

  get needsScores(): boolean {
    return Boolean(this.#config.return_dict_in_generate && this.#config.output_scores);
  }

  addStep(outputs: Tensors, scores: Tensor): void {
    if (this.needsScores) this.#scores.push(scores);
    if (!(this.#config.return_dict_in_generate && this.#config.output_attentions)) return;
    for (const kind of ATTENTIONS) {
      const layers = Object.keys(outputs).filter((name) => name.startsWith(kind));
      if (layers.length === 0) continue;
      const steps = this.#attentions.get(kind) ?? [];
      steps.push(layers.map((name) => outputs[name]));
      this.#attentions.set(kind, steps);
    }
  }

  build(results: Generation[][]): unknown {
    const { num_return_sequences: count, pad_token_id, eos_token_id } = this.#config;
    // Callers find an input's rows by position, so a short list is filled up with its last hypothesis.
    const rows = results.flatMap((list) => Array.from({ length: count }, (_, i) => list[Math.min(i, list.length - 1)]));
    const length = rows.reduce((longest, { tokens }) => Math.max(longest, tokens.length), 0);
    const padded = (values: number[], filler: number) => Array.from({ length }, (_, i) => values[i] ?? filler);
    const matrix = (values: (number | bigint)[][]) =>
      construct(this.#promptIds, 'int64', BigInt64Array.from(values.flat(), BigInt), [rows.length, values[0].length]);

    const prompts = this.#promptIds.tolist();
    const pad = (pad_token_id ?? [eos_token_id].flat()[0]) as number;
    const sequences = matrix(rows.map(({ tokens }, i) => [...prompts[Math.floor(i / count)], ...padded(tokens, pad)]));
    if (!this.#config.return_dict_in_generate) return sequences;

    const scores = Float32Array.from(rows, ({ score }) => score);
    const output: Record<string, unknown> = {
      sequences,
      sequences_scores: construct(sequences, 'float32', scores, [rows.length]),
      beam_indices: matrix(rows.map((generation) => padded(generation.rows, -1))),
    };
    if (this.needsScores) output.scores = this.#scores;
    // Traced back, so that row i is that of sequence i at every step, as Whisper's word timestamps expect.
    for (const [kind, steps] of this.#attentions) {
      output[kind] = steps.slice(0, length).map((layers, step) => {
        const sources = rows.map((generation) => generation.rows[step] ?? 0);
        return layers.map((layer) => gathered(layer, layer.dims[0], sources));
      });
    }
    return output;
  }
}
