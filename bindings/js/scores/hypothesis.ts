import type { Reply } from '../runtime/transfer.js';

export interface Hypothesis {
  tokens: number[];
  /** What results are ranked by: includes transitions, rules and the length penalty. */
  score: number;
  /** The sum of `tokenLogProbs`. */
  logProb: number;
  /** The model's own log-probability of each token, before any rule. */
  tokenLogProbs: number[];
}

/** @internal */
export function readHypothesis(reply: Reply): Hypothesis {
  const tokens = reply.integers(reply.integer());
  return { tokens, score: reply.number(), logProb: reply.number(), tokenLogProbs: reply.numbers(tokens.length) };
}
