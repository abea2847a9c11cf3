import type { MatrixJob } from 'beamkit-glue';
import { MAX_RESULT_TOKENS } from '../runtime/limits.js';
import { native } from '../runtime/module.js';
import { checkNBest, DEFAULT_BEAM_WIDTH, invalid, overLimit } from '../runtime/options.js';
import { Reply } from '../runtime/transfer.js';
import { feedRows } from '../scores/feed.js';
import { type Hypothesis, readHypothesis } from '../scores/hypothesis.js';
import { badScores, isList, nativeKind, readRows, type Scores } from '../scores/scores.js';
import {
  type BeamOptions,
  type MatrixOptions,
  readBeamOptions,
  readExactOptions,
  readGreedyOptions,
} from './options.js';

type Options = ReturnType<typeof readBeamOptions>;

const CHAIN_PARTS = ['transitions', 'startScores', 'endScores'] as const;

function pushChain(job: MatrixJob, options: Options, vocabSize: number): void {
  for (const name of CHAIN_PARTS) {
    const given = options[name];
    if (given === undefined) continue;
    const square = name === 'transitions';
    if (!square && !isList(given)) throw invalid(name, 'an array of numbers', given);
    const rows = readRows(square ? given : [given], vocabSize, 'steps', 'the vocabulary size is', name);
    if (square && rows.count !== vocabSize) {
      throw badScores(`transitions must be ${vocabSize} × ${vocabSize}, not ${rows.count} × ${rows.width}`);
    }
    feedRows(rows, (count) => job.pushChain(native().ChainPart[name], count));
  }
}

function search(scores: Scores, options: Options, beamWidth: number, nBest: number, exact: boolean): Hypothesis[] {
  const rows = readRows(scores, options.vocabSize);
  const resultTokens = nBest * rows.count;
  if (resultTokens > MAX_RESULT_TOKENS) throw overLimit('nBest × steps', MAX_RESULT_TOKENS, resultTokens);
  const selection = native().Selection[options.selection ?? 'auto'];
  const job = native().MatrixJob.create(
    nativeKind(options.input),
    rows.count,
    rows.width,
    beamWidth,
    nBest,
    selection,
    exact,
  );
  try {
    const chained =
      options.transitions !== undefined || options.startScores !== undefined || options.endScores !== undefined;
    if (chained && rows.width > 0) pushChain(job, options, rows.width);
    feedRows(rows, (count) => job.push(count));
    return new Reply(job.finish()).list(readHypothesis);
  } finally {
    job.delete();
  }
}

/** The best token at each step, given the one before. */
export function greedySearch(scores: Scores, options?: MatrixOptions): Hypothesis {
  return search(scores, readGreedyOptions(options), 1, 1, false)[0];
}

/**
 * The `nBest` sequences that a beam finds, best first. Equal candidates rank by the better parent, then by the lower
 * token. Without transitions the steps are independent, and the result is the exact n-best.
 */
export function beamSearch(scores: Scores, options?: BeamOptions): Hypothesis[] {
  const checked = readBeamOptions(options);
  const { beamWidth = DEFAULT_BEAM_WIDTH, nBest = beamWidth } = checked;
  return search(scores, checked, beamWidth, checkNBest(nBest, beamWidth), false);
}

/** The `nBest` (default 1) globally best sequences, by list Viterbi. */
export function exactSearch(scores: Scores, options?: MatrixOptions & { nBest?: number }): Hypothesis[] {
  const checked = readExactOptions(options);
  const { nBest = 1 } = checked;
  return search(scores, checked, nBest, nBest, true);
}
