// What the numbers of a table are.
import type { ScoreKind } from 'beamkit';
import { quoted } from '../ui/format';
import { ProblemError } from '../workers/protocol';

/** A table holds the scores of the steps, or what is added to them: transitions and start scores. */
export type Role = 'steps' | 'added';

export const KINDS: Record<Role, Partial<Record<ScoreKind, string>>> = {
  steps: { probs: 'Probabilities', logProbs: 'Log-probabilities', logits: 'Logits', scores: 'Additive scores' },
  added: { probs: 'Probabilities', scores: 'Additive scores' },
};

const ROUNDING = 1e-3;
const isProbability = (value: number) => value >= 0 && value <= 1 + ROUNDING;

function question(message: string, role: Role): Error {
  const answers = Object.entries(KINDS[role]).map(([kind, label]) => ({ label, change: { kind } }));
  return new ProblemError({ message, answers });
}

/** The kind that the numbers plainly are. If there is none, it throws a question. */
export function kindOf(data: Float32Array, width: number, role: Role): ScoreKind {
  const share = data.reduce((sum, value) => sum + Number(isProbability(value)), 0) / data.length;
  if (role === 'added') {
    if (share < 1 || data.every((value) => value === 0)) return 'scores';
    throw question('These numbers lie from 0 to 1. Are they probabilities, or scores to add as they are?', role);
  }
  if (share === 1) return 'probs';
  if (data.every((value) => value <= ROUNDING)) {
    const total = data.reduce((sum, value) => sum + Math.exp(value), 0);
    if (Math.abs((total * width) / data.length - 1) < 0.02) return 'logProbs';
  } else if (share < 0.5 && data.some((value) => value < 0)) return 'logits';
  throw question('Not all of these numbers lie from 0 to 1. What are they?', role);
}

/** The package checks this too, but knows nothing of the file's lines and columns. */
export function faultOf(cell: string, value: number, kind: ScoreKind): string | undefined {
  const complain = (text: string) => `${quoted(cell.trim())} ${text}. Correct it, or change “The numbers are”`;
  if (kind === 'probs' && !isProbability(value)) return complain('is not from 0 to 1');
  if (kind === 'logProbs' && value > ROUNDING) return complain('is above 0, so it is no log-probability');
}
