// Reasons to end a call early and keep the text so far.
import { BeamkitError, type BeamStepper, type GenerateOptions, type Generation, type Vocabulary } from '../index.js';
import { invalidOption, type StoppingCriterion } from './library.js';
import type { Prompt } from './prompt.js';
import type { Job } from './run.js';

/** The call's `stopping_criteria`, and one for its `max_time`. A list of Transformers.js is itself a criterion. */
export function criteriaOf({ config, call, run }: Job): StoppingCriterion[] {
  const criteria = [call.stopping_criteria ?? []].flat();
  if (criteria.some((criterion) => typeof criterion !== 'function')) {
    throw invalidOption('stopping_criteria must be a StoppingCriteria, a StoppingCriteriaList or an array of them');
  }
  const seconds = config.max_time;
  if (seconds == null) return criteria;
  if (typeof seconds !== 'number' || !(seconds >= 0)) {
    throw invalidOption(`max_time must be a number of seconds from 0, not ${seconds}`);
  }
  return [...criteria, (rows) => rows.map(() => performance.now() - run.startTime > 1000 * seconds)];
}

/** Leaves out what a stop cut off before it fitted the grammar. If that is all, the error has the `text` so far. */
export function matchingOnly(results: Generation[], grammar: GenerateOptions['grammar']): Generation[] {
  if (!grammar) return results;
  const matches = (text: string) =>
    'matches' in grammar ? grammar.matches(text) : new RegExp(`^(?:${grammar.source})$`, grammar.flags).test(text);
  const kept = results.filter(({ finishReason, text = '' }) => finishReason !== 'stop' || matches(text));
  if (kept.length > 0) return kept;
  const error = new BeamkitError('no-hypothesis', 'The search was stopped before its text fitted the grammar');
  throw Object.assign(error, { text: results[0].text });
}

/** Applies the criteria to a search after each of its steps. */
export class Stopping {
  /** Whether a criterion ended the search. */
  stopped = false;
  /** The generated length at which a criterion stopped a draft. The step itself went further. */
  cut = Infinity;
  readonly #criteria: StoppingCriterion[];
  readonly #prompt: Prompt;

  constructor(job: Job, prompt: Prompt) {
    this.#criteria = criteriaOf(job);
    this.#prompt = prompt;
  }

  /** `before` is the generated length before the step. */
  check(stepper: BeamStepper, before: number, wasDrafted: boolean): void {
    if (this.#criteria.length === 0) return;
    if (wasDrafted) this.#checkDraft(stepper, before);
    if (stepper.done) return;
    const { sequences, items } = stepper.beams;
    const rows = this.#rowsToStop(sequences.map((sequence, row) => this.#prompt.padded(sequence, items[row])));
    if (rows.length > 0) stepper.stop(rows);
    this.stopped = rows.length === sequences.length;
  }

  /** A result without the part of a draft that came after the stop. */
  shortened(generation: Generation, vocabulary?: Vocabulary): Generation {
    if (generation.tokens.length <= this.cut) return generation;
    const [tokens, tokenLogProbs, rows] = [generation.tokens, generation.tokenLogProbs, generation.rows].map((list) =>
      list.slice(0, this.cut),
    );
    const logProb = tokenLogProbs.reduce((sum, value) => sum + value, 0);
    const text = vocabulary && { text: vocabulary.decode(tokens) };
    return { ...generation, tokens, tokenLogProbs, rows, logProb, finishReason: 'stop', ...text };
  }

  // The criteria see every length, as they do without a draft.
  #checkDraft(stepper: BeamStepper, before: number): void {
    const prompt = this.#prompt;
    const tokens = stepper.done ? stepper.results()[0][0].tokens : prompt.generated(stepper.beams.sequences[0], 0);
    for (let length = before + 1; length < tokens.length; length++) {
      if (this.#rowsToStop([prompt.rows[0].concat(tokens.slice(0, length).map(BigInt))]).length === 0) continue;
      [this.cut, this.stopped] = [length, true];
      if (!stepper.done) stepper.stop();
      return;
    }
  }

  #rowsToStop(sequences: bigint[][]): number[] {
    const verdicts = this.#criteria.map((criterion) => criterion(sequences));
    return [...sequences.keys()].filter((row) => verdicts.some((verdict) => verdict[row]));
  }
}
