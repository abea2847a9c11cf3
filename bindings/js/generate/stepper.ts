import type { Stepper } from 'beamkit-glue';
import { BeamkitError } from '../runtime/error.js';
import { Owner } from '../runtime/owner.js';
import { Message, Reply } from '../runtime/transfer.js';
import { feedRows } from '../scores/feed.js';
import { readHypothesis } from '../scores/hypothesis.js';
import { badScores, type Rows, readRows, type Scores } from '../scores/scores.js';
import { History, type StepBeams } from './beams.js';
import { createStepper } from './create-stepper.js';
import { type CheckedOptions, readOptions, requireBelow, requireVocabulary } from './options.js';
import { checkPrompts, Packed, type Tokens } from './tokens.js';
import type { Beams, GenerateOptions, Generation } from './types.js';

function readGeneration(reply: Reply): Generation {
  const { tokens, score, logProb, tokenLogProbs } = readHypothesis(reply);
  const finishReason = reply.integer() ? 'eos' : 'length';
  return { tokens, score, logProb, tokenLogProbs, finishReason, rows: reply.integers(tokens.length) };
}

/** The search turned inside out, for callers who own the loop: score `beams` and call `step` until `done`. */
export class BeamStepper extends Owner {
  /** @internal */
  declare readonly nativeType: Stepper;
  readonly #options: CheckedOptions;
  readonly #largestAllowed: number;
  readonly #history: History;
  readonly #stable: number[][];
  #beams: StepBeams;
  #vocabSize: number | undefined;

  constructor(prompts: readonly Tokens[], options?: Omit<GenerateOptions, 'prompt'>) {
    const checked = readOptions(options);
    const packed = checkPrompts(prompts);
    const [handle, largestAllowed] = createStepper(packed, prompts.length, checked);
    super('BeamStepper', handle);
    this.#options = checked;
    this.#largestAllowed = largestAllowed;
    this.#history = new History(packed);
    this.#stable = prompts.map(() => []);
    this.#beams = this.#history.next(handle.rows());
  }

  get done(): boolean {
    return this.beams.count === 0;
  }

  /** The rows to score next; none once the search is done. */
  get beams(): Beams {
    return this.#beams;
  }

  /** Takes one row of scores for each of `beams`. After `invalid-scores`, the same step can be tried again. */
  step(scores: Scores): void {
    const stepper = this.handle;
    if (this.done) throw badScores('The search is done and takes no more scores; call results()');
    this.throwIfAborted();
    const allowedNext = this.#askAllowed();
    const rows = this.#readRows(scores);
    if (allowedNext) {
      requireBelow(allowedNext.largest, rows.width, 'allowed');
      this.handle.allowNext(new Message().phrases(allowedNext.values));
    }
    // Read again, because `allowed` may have disposed of the search.
    this.handle.beginStep();
    feedRows(rows, (count) => stepper.push(count, rows.width));
    this.#beams = this.#history.next(this.disposingOnError(() => stepper.endStep()));
    this.#vocabSize = rows.width;
    this.#options.onStep?.({ beams: this.#beams, stable: this.#readStable() });
  }

  /** For each prompt, the best finished hypotheses, best first. Before `done`, those that have finished so far. */
  results(): Generation[][] {
    const stepper = this.handle;
    return this.#stable.map((_, item) => new Reply(stepper.results(item)).list(readGeneration));
  }

  /** @internal */
  throwIfAborted(): void {
    if (this.#options.signal?.aborted) throw this.#options.signal.reason;
  }

  #askAllowed(): Packed | undefined {
    const { allowed } = this.#options;
    if (typeof allowed !== 'function') return undefined;
    const beams = this.#beams;
    const packed = new Packed();
    for (const [row, [sequence, item]] of beams.traces().entries()) {
      packed.addTokens(allowed(sequence, item), 'The result of allowed for row ', row);
    }
    if (beams !== this.#beams) throw new BeamkitError('invalid-option', 'allowed must not step its own search');
    return packed;
  }

  #readRows(scores: Scores): Rows {
    if (typeof (scores as unknown as PromiseLike<unknown> | null)?.then === 'function') {
      throw badScores('The scores are a Promise; await it, or use generate() for an async scorer');
    }
    const { count, step } = this.#beams;
    const { vocabSize } = this.#options;
    const rows = readRows(scores, vocabSize, 'last-position');
    if (rows.count !== count) {
      throw badScores(`Step ${step} needs ${count} rows of scores, one for each beam, not ${rows.count}`);
    }
    if (this.#vocabSize === undefined) requireVocabulary(this.#options, this.#largestAllowed, rows.width);
    else if (rows.width !== this.#vocabSize) {
      throw badScores(`Step ${step} has rows of ${rows.width} values, but the first step had ${this.#vocabSize}`);
    }
    return rows;
  }

  #readStable(): number[][] {
    return this.#stable.map((tokens, item) => {
      const reply = new Reply(this.handle.newlyStable(item, tokens.length));
      for (let left = reply.integer(); left > 0; left--) tokens.push(reply.integer());
      return tokens.slice();
    });
  }
}
