// The cache of the best hypothesis, for a chat's next turn to start from.
import type { BeamStepper } from '../index.js';
import { type Cache, replace } from './cache.js';
import { release, type Tensors } from './library.js';
import type { Prompt } from './prompt.js';
import type { Job } from './run.js';

export class NextTurn {
  readonly #job: Job;
  readonly #prompt: Prompt;
  #kept?: Tensors;

  /** Undefined where nobody could receive a cache. The inputs of a batch end at different lengths, so it has none. */
  static of(job: Job, prompt: Prompt): NextTurn | undefined {
    const { model, config, call } = job;
    const isWanted = call.past_key_values || config.return_dict_in_generate;
    return isWanted && !model.config.is_encoder_decoder && prompt.rows.length === 1
      ? new NextTurn(job, prompt)
      : undefined;
  }

  private constructor(job: Job, prompt: Prompt) {
    this.#job = job;
    this.#prompt = prompt;
  }

  /** Copies the best hypothesis's row if it finished in this step, since the next step gives that row away. */
  async afterStep(stepper: BeamStepper, cache: Cache, before: number, cut: number): Promise<void> {
    const [best] = stepper.results()[0];
    if (!best || best.tokens.length <= before) return;
    // As in transformers, the last token was never given to the model.
    const positions = this.#prompt.positions + Math.min(best.tokens.length, cut) - 1;
    const copy = await cache.copyOf(best.rows.at(-1) as number, positions);
    this.dispose();
    this.#kept = copy;
  }

  /** Like Transformers.js, this updates a cache that the caller gave. */
  handOver(): Tensors | undefined {
    const [kept, given] = [this.#kept, this.#job.call.past_key_values];
    this.#kept = undefined;
    if (kept && given) replace(given, kept);
    return given ?? kept;
  }

  dispose(): void {
    Object.values(this.#kept ?? {}).forEach(release);
  }
}
