// Shapes a search's results as `generate` returns them.
import type { Generation } from '../index.js';
import { construct, type GenerationConfig, idTensor, type Tensor, type Tensors } from './library.js';
import type { Prompt } from './prompt.js';
import { gathered } from './rows.js';

const ATTENTIONS = ['cross_attentions', 'decoder_attentions'];

/** Callers find an input's rows by position, so a short list is filled up with its last hypothesis. */
export function outputRows(results: Generation[][], { num_return_sequences: count }: GenerationConfig): Generation[] {
  return results.flatMap((list) => Array.from({ length: count }, (_, i) => list[Math.min(i, list.length - 1)]));
}

export class Output {
  readonly #config: GenerationConfig;
  readonly #prompt: Prompt;
  readonly #scores: Tensor[] = [];
  /** For each kind, [step][layer] tensors with a row for each beam of that step. */
  readonly #attentions = new Map<string, Tensor[][]>();

  constructor(config: GenerationConfig, prompt: Prompt) {
    this.#config = config;
    this.#prompt = prompt;
  }

  get needsScores(): boolean {
    return Boolean(this.#config.return_dict_in_generate && this.#config.output_scores);
  }

  get needsAttentions(): boolean {
    return Boolean(this.#config.return_dict_in_generate && this.#config.output_attentions);
  }

  addScores(scores: Tensor): void {
    if (this.needsScores) this.#scores.push(scores);
  }

  addAttentions(outputs: Tensors): void {
    if (!this.needsAttentions) return;
    for (const kind of ATTENTIONS) {
      const layers = Object.keys(outputs).filter((name) => name.startsWith(kind));
      if (layers.length === 0) continue;
      const steps = this.#attentions.get(kind) ?? [];
      const hidden = steps.length === 0 ? this.#prompt.hidden : 0;
      steps.push(layers.map((name) => (hidden ? outputs[name].slice(null, null, [hidden, null]) : outputs[name])));
      this.#attentions.set(kind, steps);
    }
  }

  /** Makes lists as long as the longest, by default with the padding token. */
  padded(lists: number[][], filler = this.#config.pad_token_id ?? [this.#config.eos_token_id].flat()[0]): number[][] {
    const length = lists.reduce((longest, list) => Math.max(longest, list.length), 0);
    return lists.map((list) => Array.from({ length }, (_, i) => list[i] ?? (filler as number) ?? 0));
  }

  build(results: Generation[][], cache?: Tensors): unknown {
    const { ids, shown } = this.#prompt;
    const rows = outputRows(results, this.#config);
    const generated = this.padded(rows.map(({ tokens }) => tokens));
    const promptOf = (row: number) => shown[Math.floor(row / this.#config.num_return_sequences)];
    const sequences = idTensor(
      ids,
      generated.map((tokens, row) => [...promptOf(row), ...tokens]),
    );
    if (!this.#config.return_dict_in_generate) return sequences;

    const scores = Float32Array.from(rows, ({ score }) => score);
    const output: Record<string, unknown> = {
      sequences,
      sequences_scores: construct(ids, 'float32', scores, [rows.length]),
      beam_indices: idTensor(
        ids,
        this.padded(
          rows.map((generation) => generation.rows),
          -1,
        ),
      ),
    };
    if (cache) output.past_key_values = cache;
    if (this.needsScores) output.scores = this.#scores;
    // Traced back, so that row i is that of sequence i at every step, as Whisper's word timestamps expect.
    for (const [kind, steps] of this.#attentions) {
      output[kind] = steps.slice(0, generated[0].length).map((layers, step) => {
        const sources = rows.map((generation) => generation.rows[step] ?? 0);
        return layers.map((layer) => gathered(layer, layer.dims[0], sources));
      });
    }
    return output;
  }
}
