import type { Stepper } from 'beamkit-glue';
import { allocate, BeamkitError } from '../runtime/error.js';
import { heap, native } from '../runtime/module.js';
import { invalid, optionsOf, unchecked } from '../runtime/options.js';
import { Owner } from '../runtime/owner.js';
import { Message, Reply } from '../runtime/transfer.js';
import { feedRows } from '../scores/feed.js';
import { readHypothesis } from '../scores/hypothesis.js';
import { badScores, type Rows, type Scores, typedArrayName } from '../scores/scores.js';
import { readBeams, type StepBeams, TreeView } from './beams.js';
import { createStepper } from './create-stepper.js';
import { type CheckedOptions, readOptions, requireBelow, requireVocabulary } from './options.js';
import { StablePrefixes } from './stable-prefixes.js';
import { readStepRows, rowAt } from './step-rows.js';
import { checkPrompts, checkTokens, Packed, type Tokens } from './tokens.js';
import type { Beams, GenerateOptions, Generation } from './types.js';

const readStepOptions = optionsOf({ edited: unchecked });

function finishReasonOf(value: number): Generation['finishReason'] {
  const { eos, stop, loop } = native().FinishReason;
  return value === eos.value ? 'eos' : value === stop.value ? 'stop' : value === loop.value ? 'loop' : 'length';
}

function readGeneration(reply: Reply, hasText: boolean): Generation {
  const { tokens, score, logProb, tokenLogProbs } = readHypothesis(reply);
  const finishReason = finishReasonOf(reply.integer());
  const generation: Generation = {
    tokens,
    score,
    logProb,
    tokenLogProbs,
    finishReason,
    rows: reply.integers(tokens.length),
  };
  if (hasText) generation.text = reply.text();
  return generation;
}

/** The search turned inside out, for callers who own the loop: score `beams` and call `step` until `done`. */
export class BeamStepper extends Owner {
  /** @internal */
  declare readonly nativeType: Stepper;
  readonly #options: CheckedOptions;
  readonly #itemCount: number;
  readonly #largestAllowed: number;
  readonly #stable: StablePrefixes | undefined;
  /** Until the search is disposed of. */
  #tree: TreeView | undefined;
  #beams: StepBeams;
  #vocabSize: number | undefined;

  constructor(prompts: readonly Tokens[], options?: Omit<GenerateOptions, 'prompt'>) {
    const checked = readOptions(options);
    const packed = checkPrompts(prompts);
    const [handle, largestAllowed] = createStepper(packed, prompts.length, checked);
    super('BeamStepper', handle);
    this.#options = checked;
    this.#itemCount = prompts.length;
    this.#largestAllowed = largestAllowed;
    this.#stable = checked.onStep && new StablePrefixes(prompts.length);
    this.#tree = new TreeView(packed.phrases(), () => this.handle);
    this.#beams = readBeams(handle.rows(), this.#tree).beams;
  }

  get done(): boolean {
    return this.beams.count === 0;
  }

  /** The rows to score next; none once the search is done. */
  get beams(): Beams {
    return this.#beams;
  }

  /**
   * Takes one row of scores for each of `beams`, and one more for each token of a draft. After `invalid-scores`, the
   * same step can be tried again. `edited` is your own version of `applyRules(scores)`: the search goes by it, while
   * `logProb` still comes from `scores`.
   */
  step(scores: Scores, options?: { edited?: Scores }): void {
    const edited = options === undefined ? undefined : readStepOptions(options).edited;
    this.throwIfAborted();
    const rows = this.#readRows(scores);
    if (this.#options.draft) {
      if (edited !== undefined) throw new BeamkitError('invalid-option', 'edited and draft cannot be combined');
      this.#checkDraft(rows);
    } else {
      this.#advance(rows, edited === undefined ? undefined : readStepRows(edited, this.#beams, rows.width, 'edited'));
    }
    if (this.#stable) this.#options.onStep?.(this.#stable.progress(this.#beams, this.handle.newlyStable()));
  }

  /**
   * The rows as the rules leave them, before any renormalising. It changes nothing. As for transformers' logits
   * processors, they are log-probabilities, except that logits stay logits at a `beamWidth` of 1.
   */
  applyRules(scores: Scores): Float32Array {
    if (this.#options.draft) throw new BeamkitError('invalid-option', 'applyRules and draft cannot be combined');
    const rows = this.#readRows(scores);
    const { width } = rows;
    this.#askAllowed(width);
    const result = allocate(() => new Float32Array(rows.count * width));
    feedRows(rows, (count, first) => {
      const start = this.handle.applyRules(count, width, first) >> 2;
      result.set(heap().f32.subarray(start, start + count * width), first * width);
    });
    return result;
  }

  /**
   * Interrupts some rows of `beams`, or all of them. They become results as they stand, with `finishReason: 'stop'`,
   * even if `grammar` or `required` is not yet met. The other rows keep their order.
   */
  stop(rows?: ArrayLike<number>): void {
    const { count, draft, accepted } = this.#beams;
    const stopped = checkTokens(rows ?? Array.from({ length: count }, (_, row) => row), 'rows');
    if (stopped.largest >= count) throw invalid('Each of rows', `below ${count}, the number of beams`, stopped.largest);
    this.disposingOnError(() => this.handle.stop(new Message().tokens(stopped.values)));
    this.#beams = readBeams(this.handle.rows(), this.#tree as TreeView).beams;
    if (!this.done) Object.assign(this.#beams, { draft, accepted });
  }

  /** For each prompt, the best finished hypotheses, best first. Before `done`, those that have finished so far. */
  results(): Generation[][] {
    const stepper = this.handle;
    const hasText = this.#options.vocabulary !== undefined;
    return Array.from({ length: this.#itemCount }, (_, item) =>
      new Reply(stepper.results(item)).list((reply) => readGeneration(reply, hasText)),
    );
  }

  override dispose(): void {
    const tree = this.#tree;
    this.#tree = undefined;
    try {
      tree?.detach();
    } finally {
      super.dispose();
    }
  }

  /** @internal */
  throwIfAborted(): void {
    if (this.#options.signal?.aborted) throw this.#options.signal.reason;
  }

  /** @internal */
  get abortable(): boolean {
    return this.#options.signal !== undefined;
  }

  /** One token. Returns whether it was the draft's next. */
  #advance(rows: Rows, edited?: Rows): boolean {
    this.#askAllowed(rows.width);
    // Read only now, because `allowed` may have disposed of the search.
    const stepper = this.handle;
    stepper.beginStep();
    if (edited) feedRows(edited, (count) => stepper.pushEdited(count, rows.width));
    feedRows(rows, (count) => stepper.push(count, rows.width));
    this.#vocabSize = rows.width;
    return this.disposingOnError(() => {
      let next = readBeams(stepper.endStep(), this.#tree as TreeView);
      if (next.treeIsFull) {
        this.#tree = this.#tree?.detach();
        stepper.collectGarbage();
        next = readBeams(stepper.rows(), this.#tree as TreeView);
      }
      this.#beams = next.beams;
      return next.followsDraft;
    });
  }

  #checkDraft(rows: Rows): void {
    let accepted = 0;
    let followsDraft = this.#advance(rowAt(rows, 0));
    try {
      for (; followsDraft; accepted++) followsDraft = this.#advance(rowAt(rows, accepted + 1));
    } catch (error) {
      // The tokens so far stand. The next call scores that position again, and fails there if it must.
      if (!(error instanceof BeamkitError && error.code === 'invalid-scores')) throw error;
    } finally {
      this.#beams.accepted = accepted;
    }
    const reply = new Reply(this.handle.newDraft());
    this.#beams.draft = Int32Array.from(reply.integers(reply.integer()));
  }

  #askAllowed(width: number): void {
    const { allowed } = this.#options;
    if (typeof allowed !== 'function') return;
    const beams = this.#beams;
    for (const [row, sequence] of beams.freshSequences().entries()) {
      const given = allowed(sequence, beams.itemOf(row));
      if (beams !== this.#beams) throw new BeamkitError('invalid-option', 'allowed must not step its own search');
      const check = (): Packed => new Packed().addTokens(given, `The result of allowed for row ${row}`);
      // The module checks a typed array far faster, and the slow check then only names a fault.
      const tokens = /^(Int|Uint)/.test(typedArrayName(given)) ? (given as Int32Array) : check().values;
      const largest = this.handle.allowNext(row, new Message().tokens(tokens));
      if (largest >= width) requireBelow(check().largest, width, 'allowed');
    }
  }

  #readRows(scores: Scores): Rows {
    // Disposal is reported before anything else.
    void this.handle;
    if (this.done) throw badScores('The search is done and takes no more scores; call results()');
    const rows = readStepRows(scores, this.#beams, this.#options.vocabSize);
    if (this.#vocabSize === undefined) requireVocabulary(this.#options, this.#largestAllowed, rows.width);
    else if (rows.width !== this.#vocabSize) {
      throw badScores(
        `Step ${this.#beams.step} has rows of ${rows.width} values, but the first step had ${this.#vocabSize}`,
      );
    }
    return rows;
  }
}
